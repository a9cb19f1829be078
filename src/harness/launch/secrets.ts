// Keeps keys out of what a run stores.
import { isRecord } from "../../platform/data.ts";

const SECRET_NAME = /key|token|secret|passw|credential|authorization|headers|^(?:access|refresh)$/i;
/** A shorter value would be found in ordinary text. */
const MIN_LENGTH = 8;
const MARK = "[redacted]";

/** Keys that are known by their form, wherever they came from. */
const KEY_FORMS = new RegExp(
  [
    /(?<=^|[^\w-]|\\[nrt])(?:sk-|gh[opsur]_|github_pat_|AIza|ya29\.|xox[abp]-)[\w-]{20,}/,
    /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /(?<=:\/\/[\w.%-]{1,100}:)[^\s/@"']{1,200}(?=@)/,
  ].map(({ source }) => source).join("|"),
  "g",
);

/** True for the name of a variable or setting that holds a secret, and not the name of one. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !/^env_/.test(name);
}

/** The texts below a key with the name of a secret, in the environment or in a file's data. */
export function secretsIn(value: unknown, secret: boolean = false): string[] {
  if (typeof value === "string") {
    const plain = /^(?:[\d.]*$|~?\/[\w.-]+\/|[A-Z]:\\)/.test(value);
    const parts = secret && !plain ? [value.trim(), ...value.match(/[^\s:,]{16,}/g) ?? []] : [];
    return parts.filter(({ length }) => length >= MIN_LENGTH);
  }
  if (Array.isArray(value)) return value.flatMap((item) => secretsIn(item, secret));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, item]) =>
    secretsIn(item, secret || isSecretName(name))
  );
}

/** Replaces each secret, also where it is escaped inside JSON. */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const forms = [
    ...new Set(secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])),
  ]
    .sort((a, b) => b.length - a.length);
  return (text) =>
    forms.reduce((rest, form) => rest.replaceAll(form, MARK), text).replace(KEY_FORMS, MARK);
}
