// What `render` wrote: files, blocks and settings entries.
import type { Project } from "../config/project.ts";
import { KINDS } from "../core/kinds.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
import { overrideKey } from "../render/artifacts.ts";
import type { Drift } from "../render/file_plan.ts";
import type { Part } from "../render/pieces.ts";
import { planRender } from "../render/plan.ts";
import type { Draft } from "./draft.ts";

/** A fingerprint that no text has, so that the part counts as edited. */
const NO_MATCH = "0";

/**
 * Plans a render with every component off. Text that a person wrote or edited stays where it is,
 * without its markers. An edited hook or CI job of stone's cannot work alone, so it is saved and goes.
 */
export function removeGenerated(draft: Draft, project: Project): void {
  const { config, catalogue } = project;
  const definitionOf = (id: string): Project["catalogue"][number] | undefined =>
    catalogue.find((definition) => definition.id === id);
  const callsStone = (id: string): boolean => {
    const definition = definitionOf(id);
    return definition?.source === "framework" && KINDS[definition.kind].mechanical === true;
  };
  const isUsers = ({ id, path, type, place }: Part): boolean => {
    if (callsStone(id)) return false;
    const key = overrideKey(id, path, type === "block" ? place : id);
    if (config.overrides[id]?.[key] !== undefined) return true;
    const definition = definitionOf(id);
    const isOwn = definition?.source === "repo" || definition?.body !== undefined;
    // Any other block is an adapter's, such as an import.
    return isOwn && (type !== "block" || place === id);
  };
  const claim = (part: Part): Part | [] => {
    if (!isUsers(part)) return part;
    if (draft.read(part.path) !== undefined) {
      draft.keep(part.path, `it holds your own text of ${part.id}`);
    }
    return part.type === "file" || part.type === "block" ? { ...part, fingerprint: NO_MATCH } : [];
  };
  const decide = ({ ids, path }: Drift): Drift["settled"] => {
    if (ids.every(callsStone)) {
      draft.save(path, `in which you edited ${ids.join(", ")}`);
      return "discard";
    }
    draft.keep(path, `it holds your edit of ${ids.join(", ")}`);
    return "keep";
  };
  const allOff: Project = { ...project, config: { ...config, components: { "*": "off" } } };
  for (const { path, after } of planRender(allOff, decide, claim).changes) {
    if (path !== MANIFEST_PATH) draft.write(path, after);
  }
}
