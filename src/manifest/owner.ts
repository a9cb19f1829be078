/** One spelling for an owner: they match in any case, and with or without an `@`. */
export function ownerKey(owner: string): string {
  return owner.trim().replace(/^@/, "").toLowerCase();
}
