// Which of the user's variables get into a sandbox.
import { isSecretName } from "../../harness/launch/secrets.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { sandboxData } from "./data.ts";

/** Those that toolchains need, and those that `named` lists. `*` in a name stands for any text. */
export function admittedVariables(
  inherited: Record<string, string>,
  named: readonly string[],
): Record<string, string> {
  const { variables, moved } = sandboxData();
  const usual = namePattern(Object.values(variables).flat(), "i");
  const asked = namePattern(named);
  const isUsual = (name: string): boolean =>
    usual.test(name) && !Object.hasOwn(moved, name) && !isSecretName(name) && !/auth/i.test(name);
  return Object.fromEntries(
    Object.entries(inherited).filter(([name]) => asked.test(name) || isUsual(name)),
  );
}

function namePattern(names: readonly string[], flags?: string): RegExp {
  const choices = names.map((name) => name.split(/\*+/).map(escapeRegExp).join(".*"));
  return new RegExp(`^(?:${choices.join("|")})$`, flags);
}
