import { assetData } from "./assets.ts";
import { COMPONENTS_FOLDER, type RepoFiles } from "./layout.ts";

/** Whose limits apply to an agent that has none of its own. */
export const DEFAULT_ROLE = "implementer";

export type ProtectedArea = "settings" | "instructions" | "tests" | "checks" | "specs";
export type Area =
  | ProtectedArea
  | "everything"
  | "tasks"
  | "tickets"
  | "plans"
  | "personas"
  | "reports";

export interface Grant {
  writes: Area[];
  never?: ProtectedArea[];
}

/** An entry of `framework/roles.yaml`, which explains the keys. */
export interface Role extends Grant {
  job: string;
  instead: string;
  exceptions?: (Grant & { without?: Area; branch?: string })[];
}

let shipped: Map<string, Role> | undefined;

/** The roles of `framework/roles.yaml`, by name. The map is shared, so do not change it. */
export function shippedRoles(): Map<string, Role> {
  return shipped ??= new Map(
    Object.entries(assetData("framework/roles.yaml") as Record<string, Role>),
  );
}

/** Role name to the file in the repo that defines or overrides it. */
export function ownRoleFiles(files: RepoFiles): Map<string, string> {
  return new Map(
    files.list(COMPONENTS_FOLDER).flatMap((file) => {
      const name = /^role\.(.+)\.md$/i.exec(file)?.[1].replaceAll(".", "-");
      return name ? [[name, `${COMPONENTS_FOLDER}/${file}`] as const] : [];
    }),
  );
}

/** The shipped roles and the repo's own. */
export function roleNames(files: RepoFiles): string[] {
  return [...new Set([...shippedRoles().keys(), ...ownRoleFiles(files).keys()])];
}
