// A denied agent's shortest way on is to edit the rule. This holds with no protect-paths hook too.
import { CONFIG_PATH, ENFORCED_FOLDER, HOME, MANIFEST_PATH } from "../core/layout.ts";
import type { Data } from "../platform/data.ts";
import { effectsOf } from "./call_effects.ts";
import { judgedPathsOf } from "./judged_paths.ts";
import { locate } from "./locate.ts";
import type { Rulebook } from "./make_rulebook.ts";
import { toolCall } from "./payload.ts";
import type { Protocol } from "./protocol.ts";
import { SESSIONS_FOLDER } from "./session_memory.ts";

const FROM_ALL = [ENFORCED_FOLDER, `.git/${SESSIONS_FOLDER}`];
const FROM_ROLES = [CONFIG_PATH, MANIFEST_PATH, `${HOME}/adapters`, ".git/stone"];
/** With no role, only a call that names such a path is worth a second look. */
const NAMED = /stone|enforced/i;

/** Why a call that would change the rules is denied; undefined if it leaves them alone. */
export async function tampering(
  protocol: Protocol,
  payload: Data,
  { root, book, role }: { root: string; book: Rulebook; role?: string },
): Promise<string | undefined> {
  const call = toolCall(protocol, payload);
  if (!call || !(role || NAMED.test(`${call.cwd} ${call.text}`))) return undefined;
  const guarded = role ? [...FROM_ALL, ...FROM_ROLES, ...book.installedIn] : FROM_ALL;
  const hit = (await effectsOf(call)).changes.flatMap((change) => locate(change, [root]) ?? [])
    .flatMap(judgedPathsOf)
    .find(({ path }) => guarded.some((top) => `${path.toLowerCase()}/`.startsWith(`${top}/`)));
  return hit &&
    `Blocked: ${hit.path} decides which rules the hook enforces, so ${
      role ? "no role may" : "no agent may"
    } change it.\nAsk a person to make this change.`;
}
