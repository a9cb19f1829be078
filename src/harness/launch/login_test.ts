import assert from "node:assert/strict";
import { join } from "node:path";
import { removeFile } from "../../platform/files.ts";
import { copyLogin, type Login, withLogin } from "./login.ts";

const HOUR = 3_600_000;
const SHORT = { seconds: 60 };
const stored = (expires: number): string => JSON.stringify({ oauth: { expires } });
const tick = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20));

function loginOf(expires: number): Login & Disposable {
  const home = Deno.makeTempDirSync();
  const source = join(home, "users.json");
  Deno.writeTextFileSync(source, stored(expires));
  Deno.symlinkSync(source, join(home, "auth.json"));
  const remove = (): void => Deno.removeSync(home, { recursive: true });
  return { source, home, path: "auth.json", expires: "oauth.expires", [Symbol.dispose]: remove };
}

/** The most of three trials that ran at a time. */
async function atOnce(login: Login, seconds: number): Promise<number> {
  let running = 0;
  let most = 0;
  await Promise.all([1, 2, 3].map(() =>
    withLogin(login, { seconds }, async () => {
      most = Math.max(most, ++running);
      await tick();
      running--;
      return {};
    })
  ));
  return most;
}

Deno.test("trials run one at a time only where the login can fall due during one", async () => {
  using login = loginOf(Date.now() + HOUR);
  assert.deepEqual([await atOnce(login, 1800), await atOnce(login, 3600)], [3, 1]);
});

Deno.test("an expired login that the harness works without holds up only the first trial", async () => {
  using login = loginOf(Date.now() - HOUR);
  await withLogin(login, SHORT, () => Promise.resolve({}));
  assert.equal(await atOnce(login, 60), 3);
});

Deno.test("a login that is renewed by a rename reaches the user's file, and frees the others, in mid-trial", async () => {
  using login = loginOf(Date.now() - HOUR);
  const renewed = stored(Date.now() + HOUR);
  await withLogin(login, SHORT, async () => {
    const read = () => Promise.resolve({ failure: Deno.readTextFileSync(login.source) });
    const second = withLogin(login, SHORT, read);
    await tick();
    Deno.writeTextFileSync(join(login.home, "new"), renewed);
    Deno.renameSync(join(login.home, "new"), join(login.home, login.path));
    assert.equal((await second).failure, renewed);
    return {};
  });
});

Deno.test("a trial's copy gets a login that was renewed elsewhere, and is gone at its end", async () => {
  using login = loginOf(Date.now() + HOUR);
  const path = join(login.home, login.path);
  const renewed = stored(Date.now() + 2 * HOUR);
  await withLogin(login, SHORT, async () => {
    copyLogin({ source: login.source, path });
    Deno.writeTextFileSync(login.source, renewed);
    assert.notEqual(Deno.readTextFileSync(path), renewed);
    while (Deno.readTextFileSync(path) !== renewed) await tick();
    return {};
  });
  assert.throws(() => Deno.lstatSync(path), Deno.errors.NotFound);
});

Deno.test("an older login, other text or a link does not replace the user's login", async () => {
  using login = loginOf(Date.now() + HOUR);
  const before = Deno.readTextFileSync(login.source);
  const path = join(login.home, login.path);
  Deno.writeTextFileSync(join(login.home, "other"), stored(Date.now() + 2 * HOUR));
  for (const text of [stored(Date.now()), "{", undefined]) {
    await withLogin(login, SHORT, () => {
      removeFile(path);
      if (text) Deno.writeTextFileSync(path, text);
      else Deno.symlinkSync(join(login.home, "other"), path);
      return Promise.resolve({});
    });
    assert.equal(Deno.readTextFileSync(login.source), before);
  }
});
