import { join } from "node:path";
import { ASSET_FOLDERS, type AssetPack } from "../../src/core/assets.ts";
import { decodeText } from "../../src/platform/encoding.ts";
import { statOf, walkFiles } from "../../src/platform/files.ts";
import { parseYaml } from "../../src/platform/yaml.ts";
import { ROOT } from "./run.ts";

/** What running a fixture or an eval in the checkout leaves behind. */
const LEFTOVERS = /^(?:__pycache__|node_modules|\.pytest_cache|\.DS_Store)$/;

/** Every shipped file, as `src/core/assets.ts` expects it. */
export function assetPack(): AssetPack {
  const pack: AssetPack = { text: {}, json: {}, executable: [] };
  const paths = ASSET_FOLDERS.flatMap((folder) =>
    walkFiles(join(ROOT, folder), (name) => LEFTOVERS.test(name)).map((rest) => `${folder}/${rest}`)
  ).filter((path) => !path.startsWith("evals/results/"));
  for (const path of paths) {
    const { text } = decodeText(Deno.readFileSync(join(ROOT, path)), path);
    pack.text[path] = text;
    if (/^(?:framework|adapters)\/.*\.yaml$/.test(path) && !path.includes("/templates/")) {
      pack.json[path] = JSON.stringify(parseYaml(text, path).data);
    }
    if ((statOf(join(ROOT, path))?.mode ?? 0) & 0o100) pack.executable.push(path);
  }
  return pack;
}
