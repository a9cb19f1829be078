/** The lazy imports of the hooks that a usual call does not reach, as their source names them. */
export const IMPORTS = {
  "./make_policy.ts": () => import("../../src/hook/make_policy.ts"),
  "./make_rulebook.ts": () => import("../../src/hook/make_rulebook.ts"),
  "./open_step.ts": () => import("../../src/hook/open_step.ts"),
  "./protocol_schema.ts": () => import("../../src/hook/protocol_schema.ts"),
  "../core/assets.ts": () => import("../../src/core/assets.ts"),
  "../platform/suggest.ts": () => import("../../src/platform/suggest.ts"),
  "../platform/yaml.ts": () => import("../../src/platform/yaml.ts"),
  "re2js": () => import("re2js"),
  "unbash": () => import("unbash"),
};
