import { adoptedContent } from "../manifest/adopted.ts";
import { isAdopted, readManifest } from "../manifest/manifest.ts";
import { planRestore } from "../manifest/removal.ts";
import { sameData } from "../platform/data.ts";
import { usageError } from "../platform/errors.ts";
import { type Archive, storePath } from "./archive.ts";
import { stoneCommand } from "./commands.ts";

/**
 * Refuses a restore whose text came back some other way and was adopted again. Two ids would share
 * that text, and the removal of either would take the other's.
 */
export function refuseSecondId(root: string, { entry, removal }: Archive): void {
  if (!removal || planRestore(root, removal, storePath(entry.id)).length > 0) return;
  const content = adoptedContent(root, entry);
  const second = readManifest(root).components.find((other) =>
    other.id !== entry.id && isAdopted(other) && sameData(other.files, entry.files) &&
    // Equal sections and equal hook entries are told apart by their place.
    (other.locator?.nth ?? 1) === (entry.locator?.nth ?? 1) &&
    other.locator?.list === entry.locator?.list && other.locator?.key === entry.locator?.key &&
    sameData(adoptedContent(root, other), content)
  );
  if (!second || content.length === 0) return;
  throw usageError(
    `Cannot restore "${entry.id}": its text is back, and tracked as "${second.id}"`,
    `To have the first id and its history, run \`${
      stoneCommand("adopt", "--forget", second.id)
    }\`, then restore it again`,
  );
}
