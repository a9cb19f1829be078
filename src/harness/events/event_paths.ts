// Paths as a session wrote them, which may have been on another machine and another system.
import { posix } from "node:path";

const DRIVE = /^[A-Za-z]:[\\/]/;
/** An empty, `.` or `..` step. */
const UNTIDY = /\/\.{0,2}(?:\/|$)|^\./;

/** `path` from the folder `start`, with forward slashes. It never looks at the disk. */
export function absolutePath(start: string, path: string): string {
  if (path === "." && start !== "") return absolutePath("", start);
  if ((start[1] === ":" && DRIVE.test(start)) || (path[1] === ":" && DRIVE.test(path))) {
    const whole = (DRIVE.test(path) ? path : `${start}/${path}`).replaceAll("\\", "/");
    return whole[0].toUpperCase() + withoutLastSlash(posix.normalize(whole.slice(1)));
  }
  const whole = path.startsWith("/") || start === "" ? path : `${start}/${path}`;
  return UNTIDY.test(whole) ? withoutLastSlash(posix.normalize(whole)) : whole;
}

/** True if `path` is `folder` or is below it. Both come from `absolutePath`. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}

/** `.` for the root itself. A path outside it stays as it is. */
export function pathFromRoot(root: string, path: string): string {
  const top = absolutePath("", root);
  return top !== "" && isWithin(top, path) ? path.slice(top.length + 1) || "." : path;
}

function withoutLastSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}
