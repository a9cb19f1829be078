// Serves a folder of releases on loopback, and can spoil a download.
import { join } from "node:path";
import { addArchive, finishRelease, programName } from "../../scripts/build/release_folder.ts";
import { isFile, removeTree } from "../../src/platform/files.ts";

export class ReleaseServer {
  readonly folder = Deno.makeTempDirSync({ prefix: "stone-releases-" });
  readonly url: string;
  /** Applied to each archive that is sent. */
  spoil?: "cut" | "alter";
  readonly #server: Deno.HttpServer<Deno.NetAddr>;

  constructor() {
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    this.#server = Deno.serve(options, (request) => this.#answer(new URL(request.url).pathname));
    this.url = `http://127.0.0.1:${this.#server.addr.port}`;
  }

  /** Publishes a shell script in the place of stone. By default it only names its version. */
  async publish(
    version: string,
    { targets = [Deno.build.target], script = `echo ${version}` }: {
      targets?: string[];
      script?: string;
    } = {},
  ): Promise<void> {
    for (const target of targets) {
      const program = join(this.folder, programName(target));
      Deno.writeTextFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      await addArchive(this.folder, version, target, program);
    }
    await finishRelease(this.folder, version, this.url);
  }

  #answer(path: string): Response {
    // The two addresses of a GitHub release.
    const file = join(
      this.folder,
      path.replace(/^\/releases\/(?:latest\/download|download(?=\/v))/, ""),
    );
    if (!isFile(file)) return new Response(null, { status: 404 });
    const bytes = Deno.readFileSync(file);
    const spoil = path.includes("/stone-") ? this.spoil : undefined;
    // This byte is part of a time stamp in both kinds of archive, so it still unpacks.
    if (spoil === "alter") bytes[path.endsWith(".zip") ? 10 : 4] ^= 1;
    return new Response(spoil === "cut" ? bytes.subarray(0, bytes.length / 2) : bytes);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#server.shutdown();
    removeTree(this.folder);
  }
}
