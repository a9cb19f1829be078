import { allowance, type Answer, denial, failureText, warning } from "./answer.ts";
import { type Change, pathFrom } from "./change.ts";
import { patchChanges } from "./patch.ts";
import {
  agentInBrokenPayload,
  parsePayload,
  payloadAgent,
  payloadFolder,
  readInput,
  senderOf,
  type ToolCall,
  toolCall,
} from "./payload.ts";
import type { Protocol } from "./protocol.ts";
import { namedRole, type Session, sessionOf } from "./session.ts";

/** Answers the hook that runs before a tool call. A call that writes nothing reads no config. */
export async function protectPaths(protocol: Protocol): Promise<Answer> {
  const input = readInput();
  let sender = protocol;
  let session: Session | undefined;
  try {
    const payload = parsePayload(input);
    sender = senderOf(protocol, payload);
    const [folder, agent] = [payloadFolder(protocol, payload), payloadAgent(protocol, payload)];
    session = sessionOf(protocol, folder, agent);
    const call = toolCall(protocol, payload);
    const changes = call ? changesOf(call) : [];
    if (changes.length === 0) return allowance(sender);
    const { judge } = await import("./judge.ts");
    const reason = judge(session, changes);
    return reason ? denial(sender, reason) : allowance(sender);
  } catch (error) {
    session ??= sessionOf(protocol, Deno.cwd(), agentInBrokenPayload(protocol, input));
    // A role fails closed. A person must stay able to work, not least to mend the config.
    const role = namedRole(session);
    return role
      ? denial(
        sender,
        `Blocked: the limits of the ${role} cannot be checked. ${failureText(error)}`,
      )
      : warning(sender, `stone did not check this call. ${failureText(error)}`);
  }
}

function changesOf({ kind, text, cwd }: ToolCall): Change[] {
  if (kind === "shell") return [];
  return kind === "patch" ? patchChanges(text, cwd) : [{ path: pathFrom(cwd, text) }];
}
