import assert from "node:assert/strict";
import { basename, join } from "node:path";
import * as fc from "fast-check";
import { describeFolder, type Mess, messes, runMess } from "../../../../tests/support/mess.ts";
import { removeScratch } from "../../scratch.ts";
import { Mirror } from "./mirror.ts";
import { PART_BYTES, Store } from "./store.ts";
import { byFind, byWalk, stampNow } from "./touched.ts";
import { entryAt, type FileEntry, type Folder } from "./tree.ts";

function bench() {
  const base = Deno.realPathSync(Deno.makeTempDirSync());
  const file = Deno.openSync(join(base, "store"), { read: true, write: true, create: true });
  const store = new Store(file);
  const mirror = (name: string): Mirror => {
    Deno.mkdirSync(join(base, name));
    return new Mirror(join(base, name), join(base, `${name}.stamp`), store);
  };
  const read = (from: Mirror): Folder => from.read({ keep: (b) => store.put(b), marks: true });
  const close = (): void => {
    file.close();
    removeScratch(base);
  };
  return { base, store, mirror, read, [Symbol.dispose]: close };
}

/** So that the stamp is later than all that was written, and nothing is put back by chance. */
async function settle(mirror: Mirror): Promise<void> {
  await new Promise((done) => setTimeout(done, 12));
  mirror.accept(mirror.held);
}

const FILL = `for d in a b a/b b/a; do mkdir -p $d; echo $d | tr -d / | cut -c1 > $d/c; done
echo x > c; ln -s ../c a/a; chmod 755 b/c`;

Deno.test("a folder is equal to the tree that it shows, whatever was done in it before", async () => {
  await fc.assert(
    fc.asyncProperty(messes(), messes(), async (change: Mess, mess: Mess) => {
      using work = bench();
      const source = work.mirror("source");
      const states = [FILL, change].map((script) => {
        runMess(source.root, script);
        return { tree: work.read(source), listing: describeFolder(source.root) };
      });
      const target = work.mirror("target");
      for (const { tree, listing } of [states[0], states[0], states[1], states[0]]) {
        target.show(tree);
        assert.deepEqual(describeFolder(target.root), listing);
        await settle(target);
        runMess(target.root, mess);
      }
    }),
    { seed: 15, numRuns: 40 },
  );
});

Deno.test("what nobody touched is not written again, and equal files are stored once", async () => {
  using work = bench();
  const mirror = work.mirror("source");
  runMess(mirror.root, "mkdir a; echo same > a/one; echo same > a/two");
  const tree = work.read(mirror);
  assert.equal(work.store.size, "same\n".length);
  await settle(mirror);
  using held = Deno.openSync(join(mirror.root, "a/one"));
  runMess(mirror.root, "echo more >> a/two; touch a/three");
  mirror.show(tree);
  assert.equal(held.statSync().nlink, 1);
  assert.equal(work.read(mirror), tree);
});

Deno.test("files and links that name their folder name the new one, if they can be rewritten", () => {
  using work = bench();
  const source = work.mirror("work-aaaa");
  const texts = (root: string): Record<string, string> => ({
    script: `#!${root}/bin/python\n# file://${root} ${basename(root)}`,
    program: `\x7fELF\0${root}\0`,
    // The name lies across two pieces.
    large: `${"x".repeat(PART_BYTES - 3)}${basename(root)}y`,
  });
  const files = { ...texts(source.root), "a.pyc": `\0${source.root}`, db: `\0\0${source.root}` };
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(join(source.root, name), text);
  }
  Deno.symlinkSync(join(source.root, "script"), join(source.root, "link"));
  const tree = work.read(source);
  assert.deepEqual(Object.keys(files).filter((name) => (entryAt(tree, name) as FileEntry).rigid), [
    "db",
  ]);

  for (const name of ["work-bbbb", "work-cccc"]) {
    const root = join(work.base, name);
    Deno.renameSync(source.root, root);
    source.movedTo(root);
    source.show(tree);
    for (const [path, text] of Object.entries(texts(root))) {
      assert.ok(Deno.readTextFileSync(join(root, path)) === text, path);
    }
    assert.equal(Deno.readLinkSync(join(root, "link")), join(root, "script"));
  }
});

Deno.test("a file that was linked to a cache is a copy once it is read", () => {
  using work = bench();
  const mirror = work.mirror("source");
  runMess(mirror.root, "echo clean > ../cache; ln ../cache installed");
  work.read(mirror);
  runMess(mirror.root, "echo edited >> installed");
  assert.equal(Deno.readTextFileSync(join(work.base, "cache")), "clean\n");
});

Deno.test("with and without find, an edit that keeps the size and the date is seen", async () => {
  using work = bench();
  const { root } = work.mirror("source");
  runMess(root, "mkdir a; echo 1 > a/edited; echo 1 > a/left; touch -r a/left a/edited");
  // The walk knows whole seconds.
  await new Promise((done) => setTimeout(done, 1050));
  const stamp = stampNow(join(work.base, "stamp"));
  runMess(root, "echo 2 > a/edited; touch -r a/left a/edited");
  for (const list of [byFind, byWalk]) assert.deepEqual(list(root, stamp), ["a/edited"]);
});
