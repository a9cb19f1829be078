import { fieldText, readFields } from "./fields.ts";
import type { LoadedItem } from "./item.ts";
import type { Sighting } from "./places.ts";
import type { Session } from "./session.ts";

/** A rule as its front matter scopes it. */
export function scoped({ tree, name }: Session, { place, item }: Sighting): LoadedItem {
  if (place.scope.length === 0 || item.when === "never") return item;
  const { values, fault, mendable } = readFields(tree.text(item.path), item.path);
  if (fault && !mendable && place.bad_yaml === "ignored") return item;
  const row = place.scope.find(({ key, is }) => {
    const value = fieldText(values, key);
    return is.length > 0 ? is.includes(value) : value !== "";
  });
  if (!row) return item;
  const field = `"${row.key}: ${fieldText(values, row.key)}"`;
  const why = {
    "always": `${name} loads it in every session, because of ${field}.`,
    "on-path": `${name} loads it when the agent works on a matching file, because of ${field}.`,
    "on-use": `${name} loads it when it is asked for.`,
    "never": `${name} does not load it, because of ${field}.`,
  };
  // In a nested folder, even a rule for all files waits for work in that folder.
  if (row.when === "always" && item.when === "on-path") return item;
  const listing = row.when === "on-use" && place.listed
    ? fieldText(values, "description") || undefined
    : undefined;
  return { ...item, when: row.when, why: why[row.when], listing };
}
