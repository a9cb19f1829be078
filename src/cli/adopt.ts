import { adopt, forget, goneEntries, refuseUnknown } from "../adopt/adopt.ts";
import { audit, type TextFinding } from "../adopt/audit.ts";
import { discover, type Found } from "../adopt/discover.ts";
import { repoPaths } from "../adopt/places.ts";
import { loadProject, withConfigText } from "../config/project.ts";
import { CONFIG_PATH, workTreeFiles } from "../core/layout.ts";
import { requireRepoRoot } from "../git/root.ts";
import { adoptedContent } from "../manifest/adopted.ts";
import { isAdopted, readManifest } from "../manifest/manifest.ts";
import { usageError } from "../platform/errors.ts";
import { writeAtomic } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";
import { plural } from "../platform/text.ts";
import { adoptedCost, type ContextCost } from "../render/inventory.ts";
import { isInteractive, note, paint, print, printJson, table } from "../ui/terminal.ts";
import { type Command, command, jsonOption } from "./_command.ts";
import { noteProblems, problemText } from "./_problems.ts";

interface Flags {
  yes?: boolean;
  owner?: string;
  dryRun?: boolean;
  forget?: boolean;
  prune?: boolean;
  json?: boolean;
}

type Priced = Found & { tokens: ContextCost };

export default function (): Command {
  return command(
    "adopt",
    "Track the repo's own rules, skills, agents and hooks, without changing them",
    [
      "stone adopt --dry-run",
      "stone adopt --yes --owner web-team",
      "stone adopt rule.agents-testing",
    ],
  )
    .argument("[id...]", "Adopt only these, and ask nothing")
    .option("-y, --yes", "Adopt everything that is found")
    .option("--owner <name>", "Their owner; by default owners.default")
    .option("--dry-run", "Show what is found, and write nothing")
    .option("--forget", "Stop tracking the named ones, or all with --yes; their text stays")
    .option("--prune", "Stop tracking the ones whose text is gone")
    .addOption(jsonOption())
    .action((ids: string[], flags: Flags) =>
      flags.forget || flags.prune ? runForget(ids, flags) : runAdopt(ids, flags)
    );
}

async function runAdopt(ids: string[], { yes, owner, dryRun, json }: Flags): Promise<void> {
  const asks = !yes && !dryRun && ids.length === 0;
  if (asks && (json || !isInteractive())) {
    throw usageError(
      "Cannot ask what to adopt without a terminal",
      "Pass --yes for everything, name the ids, or look first with --dry-run",
    );
  }
  if (owner?.trim() === "") throw usageError("The owner cannot be empty", "Name one after --owner");
  const root = requireRepoRoot();
  const disk = workTreeFiles(root);
  const newConfig = disk.read(CONFIG_PATH) === undefined
    ? await detectedConfig(root, owner)
    : undefined;
  const project = loadProject(
    root,
    newConfig === undefined ? disk : withConfigText(disk, newConfig),
  );
  const paths = repoPaths(root);
  const { found, warnings } = discover(project, readManifest(root), paths);
  refuseUnknown(ids, found.map(({ id }) => id), "rule, skill, agent or hook");
  const priced = found.map((item): Priced => ({
    ...item,
    tokens: adoptedCost(item, adoptedContent(root, item)),
  }));
  const findings = await audit(project, found, paths);
  if (!json) {
    noteProblems(warnings);
    printFound(priced, findings);
  }

  const fresh = priced.filter(({ entry }) => !entry);
  const chosen = asks
    ? await choose(fresh)
    : fresh.filter(({ id }) => ids.length === 0 || ids.includes(id));
  let scaffolds: string[] = [];
  if (!dryRun) {
    if (newConfig !== undefined) await writeConfig(root, newConfig);
    scaffolds = adopt(project, found, chosen, owner ?? project.config.owners.default);
  }
  if (json) {
    const components = priced.map((item) => {
      const { id, kind, purpose, files, locator, tokens, entry } = item;
      const state = entry ? "tracked" : !dryRun && chosen.includes(item) ? "adopted" : "found";
      return { id, kind, purpose, files, section: locator?.section, tokens, state };
    });
    return printJson({ components, findings, scaffolds, warnings });
  }
  if (dryRun) return print(`\nstone adopt: ${chosen.length} to adopt. Nothing was written.`);
  if (newConfig !== undefined) {
    note(
      `\nWrote ${CONFIG_PATH} from what was detected; \`stone setup\` adds the shipped components.`,
    );
  }
  print(
    `\nstone adopt: ${chosen.length} adopted, ${
      priced.length - fresh.length
    } tracked already. Your files are unchanged.`,
  );
  const [costliest] = chosen.toSorted((a, b) => b.tokens.always - a.tokens.always);
  if (costliest) {
    print(
      `Next: write scenarios in evals/${
        costliest.id.replaceAll(".", "-")
      }/scenarios.yaml, then run \`stone eval ${costliest.id}\`.`,
    );
  }
}

function runForget(ids: string[], { yes, prune, dryRun, json }: Flags): void {
  const root = requireRepoRoot();
  const entries = readManifest(root).components.filter(isAdopted);
  const all = entries.map(({ id }) => id);
  refuseUnknown(ids, all, "adopted component");
  if (!prune && !yes && ids.length === 0) {
    throw usageError("Cannot tell what to forget", "Name the ids, or pass --yes for all");
  }
  const chosen = (prune ? goneEntries(root, entries) : all).filter((id) =>
    ids.length === 0 || ids.includes(id)
  );
  if (!dryRun && chosen.length > 0) forget(root, chosen);
  if (json) return printJson({ forgotten: chosen });
  for (const id of chosen) print(`${dryRun ? "would forget" : "forgot"} ${id}`);
  print(
    `stone adopt: ${chosen.length} ${
      dryRun ? "to forget" : "forgotten"
    }. Your files are unchanged.`,
  );
}

async function detectedConfig(root: string, owner: string | undefined): Promise<string> {
  const { configTextFor, startSetup } = await import("../setup/setup.ts");
  const start = startSetup(root);
  return configTextFor(start, { ...start.answers, owner: owner ?? start.answers.owner });
}

/** With the schemas that the config and the scaffolds point editors at. */
async function writeConfig(root: string, text: string): Promise<void> {
  const { schemaChanges } = await import("../setup/editor_schemas.ts");
  for (const { path, after } of schemaChanges(workTreeFiles(root))) {
    writeAtomic(resolveInside(root, path), after!);
  }
  writeAtomic(resolveInside(root, CONFIG_PATH), text);
}

function printFound(priced: readonly Priced[], findings: readonly TextFinding[]): void {
  if (priced.length === 0) {
    return print("Found no instruction file, skill, agent or hook of the repo's own.");
  }
  const rows = priced.map(({ id, files, tokens, entry }) => [
    id,
    String(tokens.always || "-"),
    String(tokens.on_use || "-"),
    (files.find((path) => path.endsWith("SKILL.md")) ?? files.join(", ")) +
    (entry ? paint("dim", " (tracked)") : ""),
  ]);
  print(table(["Component", "Always", "On use", "Where"], rows, [1, 2]));
  const always = priced.reduce((sum, { tokens }) => sum + tokens.always, 0);
  print(
    `\nAlways and On use are estimated tokens: about ${always} are always loaded, over all harnesses.`,
  );
  if (findings.length > 0) print(`\n${plural(findings.length, "thing")} to look at:`);
  for (const finding of findings) print(problemText(finding));
}

async function choose(fresh: readonly Priced[]): Promise<Priced[]> {
  if (fresh.length === 0) return [];
  const { answer, multiselect } = await import("../ui/prompts.ts");
  const ids = await answer<string[]>(multiselect({
    message: "Which ones should get an owner, a review date and an eval?",
    options: fresh.map(({ id, purpose }) => ({ value: id, label: id, hint: purpose })),
    initialValues: fresh.map(({ id }) => id),
    required: false,
  }));
  return fresh.filter(({ id }) => ids.includes(id));
}
