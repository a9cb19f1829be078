// Whether a running process could still write into a folder without naming its path.
import { listFolder } from "./files.ts";
import { findProgram } from "./programs.ts";

/**
 * True if a process works in `folder`, or has a file in it open or mapped. Linux tells through
 * `/proc`, and other systems through `lsof`. Windows refuses to rename such a folder instead.
 */
export function isInUse(folder: string): boolean {
  if (Deno.build.os === "windows") return false;
  const isInside = (path: string): boolean => `${path}/`.includes(`${folder}/`);
  if (Deno.build.os !== "linux") return isInside(openByLsof());
  return listFolder("/proc").filter((name) => /^\d+$/.test(name))
    .some((pid) => openByProc(pid).some(isInside));
}

function openByProc(pid: string): string[] {
  // A process may end at any moment, or be another user's.
  const quietly = <T>(ask: () => T): T[] => {
    try {
      return [ask()];
    } catch {
      return [];
    }
  };
  const root = `/proc/${pid}`;
  const cwd = quietly(() => Deno.readLinkSync(`${root}/cwd`));
  if (cwd.length === 0) return [];
  const files = quietly(() => [...Deno.readDirSync(`${root}/fd`)]).flat();
  return [
    ...cwd,
    ...files.flatMap(({ name }) => quietly(() => Deno.readLinkSync(`${root}/fd/${name}`))),
    ...quietly(() => Deno.readTextFileSync(`${root}/maps`)),
  ];
}

/** Each path with a slash after it. Nothing where the system has no `lsof`. */
function openByLsof(): string {
  const lsof = findProgram("lsof", "/usr/sbin:/usr/bin:/usr/local/sbin");
  if (lsof === undefined) return "";
  const args = ["-nPw", "-Fn", "-u", String(Deno.uid())];
  const { stdout } = new Deno.Command(lsof, { args, stdin: "null", stderr: "null" }).outputSync();
  return new TextDecoder().decode(stdout).replaceAll("\n", "/\n");
}
