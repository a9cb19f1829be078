import assert from "node:assert/strict";
import { join } from "node:path";
import { locatorInside, realPath } from "./paths.ts";

Deno.test("paths resolve through links and absent folders, alone or with others", () => {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    Deno.mkdirSync(join(root, "real"));
    Deno.writeTextFileSync(join(root, "real/file"), "");
    const links = { linked: "real", dangling: "new/deep", out: "..", loop: "loop/below" };
    for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, join(root, name));
    const locate = locatorInside(root);
    const cases: [path: string, real: string, exists: boolean][] = [
      ["new/a", "new/a", false],
      ["new/b/c", "new/b/c", false],
      ["linked/absent", "real/absent", false],
      ["linked/file", "real/file", true],
      ["dangling/a", "new/deep/a", false],
      ["dangling/b", "new/deep/b", false],
    ];
    for (const [path, real, exists] of cases) {
      assert.deepEqual(locate(path), { path: join(root, real), exists });
      assert.equal(realPath(join(root, path)), join(root, real));
    }
    assert.equal(realPath(`${root}/new/../linked/file`), join(root, "real/file"));
    for (const path of ["out/a/b", "out/a/c", `${root}-beside/a`]) {
      assert.throws(() => locate(path), /leads outside/);
    }
    assert.throws(() => locate("loop/a"), /form a loop/);
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});
