// The binary starts here for the behaviour hook, which runs twice for each tool call.
import { checkBehaviour, recordBehaviour } from "../../hook/behaviour.ts";
import { respond } from "./respond.ts";

/** As `runHook`, for `behaviour` and `behaviour-after`. */
export function runBehaviourHook(name: string, harness: string): Promise<number> {
  return respond(name === "behaviour" ? checkBehaviour : recordBehaviour, harness);
}
