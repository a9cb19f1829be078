import { fileURLToPath } from "node:url";

/** Set by the build: `binary` once compiled, else the URL of the bundle's entry. */
const built = (): string | undefined => (globalThis as { stoneEntry?: string }).stoneEntry;

/** True if this stone is a compiled program, and not a script that Deno runs. */
export function isCompiled(): boolean {
  return built() === "binary";
}

/** The command line that starts this same stone, whatever is on PATH. */
export function selfCommand(): string[] {
  if (isCompiled()) return [Deno.execPath()];
  const deno = [Deno.execPath(), "run", "--quiet", "-A"];
  const bundle = built();
  if (bundle) return [...deno, "--no-config", fileURLToPath(bundle)];
  const source = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));
  return [...deno, "--config", source("deno.json"), source("main.ts")];
}
