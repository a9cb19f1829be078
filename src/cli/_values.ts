// Parsers for the values of flags.
import { InvalidArgumentError } from "./_command.ts";

export function filledText(value: string): string {
  if (value.trim() !== "") return value.trim();
  throw new InvalidArgumentError("Expected some text.");
}
