import { dirname, join } from "node:path";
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
  return [...deno, "--config", source("deno.json"), source("main.ts")];
}

/** Starts this same stone on another thread, where main.ts gives it the work of that name. */
export function startThread(name: string): Worker {
  const entry = built() ? Deno.mainModule : new URL("../../main.ts", import.meta.url).href;
  return new Worker(entry, { type: "module", name });
}

/** The files and variables that `selfCommand` needs. The source's evals are not among them. */
export function selfFiles(): { files: string[]; env: Record<string, string> } {
  const runtime = Deno.execPath();
  if (isCompiled()) return { files: [runtime], env: {} };
  const bundle = built();
  if (bundle) return { files: [runtime, dirname(fileURLToPath(bundle))], env: {} };
  const caches = Deno.build.os === "darwin"
    ? join(Deno.env.get("HOME") ?? "", "Library/Caches")
    : Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME") ?? "", ".cache");
  const packages = Deno.env.get("DENO_DIR") ?? join(caches, "deno");
  const parts = ["main.ts", "deno.json", "deno.lock", "src", "framework", "templates", "adapters"];
  return { files: [runtime, packages, ...parts.map(source)], env: { DENO_DIR: packages } };
}

function source(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}
