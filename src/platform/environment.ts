/** What git exports to its hooks. Left in place, they aim every child's git at the wrong repo. */
const REPO_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|GRAFT_FILE|SHALLOW_FILE|IMPLICIT_WORK_TREE|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|CONFIG_PARAMETERS|INTERNAL_SUPER_PREFIX)$/;

/** This process's environment without the variables that tie git to one repo. */
export function childEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(Deno.env.toObject()).filter(([name]) => !REPO_VARIABLES.test(name)),
  );
}
