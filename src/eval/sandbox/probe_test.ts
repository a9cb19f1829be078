import assert from "node:assert/strict";
import { explainFault } from "./probe.ts";

Deno.test("a failure of bubblewrap names the kernel setting behind it", () => {
  const ubuntu = explainFault("failed", (file) => /apparmor|clone/.test(file) ? "1" : "9");
  assert.match(
    `${ubuntu.reason}. ${ubuntu.hint}`,
    /Ubuntu .* 24\.04\. Give bwrap an AppArmor profile/,
  );
  assert.match(explainFault("failed", () => undefined).hint, /most containers/);
});
