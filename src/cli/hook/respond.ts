import { type Answer, failureText } from "../../hook/answer.ts";
import { loadProtocol, type Protocol } from "../../hook/protocol.ts";
import { note, print } from "../../ui/terminal.ts";

/** Gives a harness the answer of `hook`, and returns the exit code. */
export async function respond(
  hook: (protocol: Protocol) => Promise<Answer>,
  harness: string,
): Promise<number> {
  let answer: Answer;
  try {
    answer = await hook(await loadProtocol(harness));
  } catch (error) {
    answer = { code: 2, stderr: `error: ${failureText(error)}` };
  }
  if (answer.stdout) print(answer.stdout);
  if (answer.stderr) note(answer.stderr);
  return answer.code;
}
