import { commandsOf } from "../manifest/adopted.ts";
import { isRecord, valueAt } from "../platform/data.ts";
import { parseJson, toPointer } from "../platform/json_edit.ts";
import { slugify } from "../platform/text.ts";
import { jsonFingerprint } from "../render/pieces.ts";
import type { Candidate } from "./candidate.ts";
import { shorten } from "./find_text.ts";
import { hookName } from "./hook_name.ts";

/** One hook for each entry under `hooks`, apart from those whose fingerprint is in `generated`. */
export function hooksOf(path: string, text: string, generated: ReadonlySet<string>): Candidate[] {
  const hooks = valueAt(parseJson(text, path).data, ["hooks"]);
  const lists: [string[], unknown][] = isRecord(hooks)
    ? Object.entries(hooks).map(([event, list]) => [["hooks", event], list])
    : [[["hooks"], hooks]];
  return lists.flatMap(([at, list]) => {
    if (!Array.isArray(list)) return [];
    const commands = list.map(commandsOf);
    return list.flatMap((item, index): Candidate[] => {
      const runs = commands[index];
      if (runs.length === 0 || generated.has(jsonFingerprint(item))) return [];
      const event = at[1] ?? String(valueAt(item, ["trigger"]) ?? "hook");
      const nth = commands.slice(0, index + 1).filter((other) =>
        other.some((command) =>
          runs.includes(command)
        )
      ).length;
      const others = commands.flat().filter((command) =>
        !runs.includes(command) && !command.includes("stone hook")
      );
      const words = [event.replace(/\B[A-Z]/g, " $&"), hookName(runs[0])];
      return [{
        kind: "hook",
        name: [...new Set(words.map((text) => slugify(text) || text))].join(" "),
        purpose: shorten(`On ${event}, run ${runs.join("; ")}`),
        files: [path],
        locator: {
          list: toPointer(at),
          runs,
          nth: nth > 1 ? nth : undefined,
          others: others.length > 0 ? others : undefined,
        },
      }];
    });
  });
}
