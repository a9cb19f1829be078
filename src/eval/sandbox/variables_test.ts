import assert from "node:assert/strict";
import { admittedVariables } from "./variables.ts";

Deno.test("a toolchain's variables get in, and a secret only if it is named", () => {
  const admitted = ["PATH", "https_proxy", "npm_config_registry", "PIP_INDEX_URL", "APP_TOKEN"];
  const refused = [
    "GH_TOKEN",
    "SSH_AUTH_SOCK",
    "UV_PUBLISH_TOKEN",
    "npm_config__auth",
    "UV_CACHE_DIR",
    "MY_APP_X",
  ];
  const all = Object.fromEntries([...admitted, ...refused].map((name) => [name, "x"]));
  assert.deepEqual(Object.keys(admittedVariables(all, ["APP_*"])), admitted);
});
