/** RFC 4180 text. A spreadsheet would run text that starts like a formula, so that gets a `'`. */
export function csvText(rows: readonly (readonly (string | number)[])[]): string {
  return rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("");
}

function cellOf(value: string | number): string {
  if (typeof value === "number") return String(value);
  // Where the list separator is a semicolon, a new cell starts after one.
  const text = value.replace(/(?<=^|[;\t])(?=[ "]*[=+\-@])|^(?=[\t\r])/g, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
