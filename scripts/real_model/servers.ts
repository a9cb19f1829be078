// Ollama and llama.cpp on loopback, each with one thread and the same weights.
import { join } from "node:path";
import { run } from "../build/run.ts";
import { install } from "../tools.ts";
import { MODEL } from "./weights.ts";

const CONTEXT = 2048;
const TEMPERATURE = 0.3;
const START_MS = 15 * 60_000;

// The model's own chat format, less each system message but the first. In a later one Claude Code
// describes the machine: 300 tokens that name the trial's folder, so that no cache holds them.
// The reply is opened with "A:", or the model imitates the tags around the harness's instructions.
const GO_TEMPLATE = `{{ range $i, $m := .Messages }}{{ if or (eq $i 0) (ne .Role "system") }}` +
  "<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}{{ end }}<|im_start|>assistant\nA:";
const JINJA_TEMPLATE = "{% for m in messages %}{% if loop.first or m.role != 'system' %}" +
  "{{ '<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n' }}{% endif %}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\nA:' }}{% endif %}";

export interface Server extends AsyncDisposable {
  /** As `--model` takes it. */
  model: string;
}

/** `home` is an empty folder for its store. */
export async function startOllama(gguf: string, home: string): Promise<Server> {
  const ollama = await install("ollama");
  const port = freePort();
  const env = { HOME: home, OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1" };
  const modelfile = join(home, "Modelfile");
  Deno.writeTextFileSync(
    modelfile,
    `FROM ${gguf}\nTEMPLATE """${GO_TEMPLATE}"""\nPARAMETER stop <|im_end|>\n` +
      `PARAMETER num_thread 1\nPARAMETER num_ctx ${CONTEXT}\nPARAMETER temperature ${TEMPERATURE}\n`,
  );
  const create = () => run([ollama, "create", MODEL, "-f", modelfile], { env, clearEnv: true });
  return await serve([ollama, "serve"], port, { ...env, OLLAMA_LOAD_TIMEOUT: "15m" }, create);
}

export async function startLlamaCpp(gguf: string, home: string): Promise<Server> {
  const port = freePort();
  const template = join(home, "chat.jinja");
  Deno.writeTextFileSync(template, JINJA_TEMPLATE);
  const options = {
    "--model": gguf,
    "--alias": MODEL,
    "--port": port,
    "--threads": 1,
    "--parallel": 1,
    "--ctx-size": CONTEXT,
    "--temp": TEMPERATURE,
    "--chat-template-file": template,
  };
  const args = Object.entries(options).flat().map(String);
  return await serve([await install("llama-server"), ...args], port, { HOME: home });
}

async function serve(
  [program, ...args]: string[],
  port: number,
  env: Record<string, string>,
  prepare?: () => Promise<unknown>,
): Promise<Server> {
  const url = `http://127.0.0.1:${port}`;
  const options = {
    args,
    env,
    clearEnv: true,
    stdin: "null",
    stdout: "null",
    stderr: "null",
  } as const;
  const child = new Deno.Command(program, options).spawn();
  let ended = false;
  const status = child.status.then(() => ended = true);
  const stop = async (): Promise<void> => {
    if (!ended) child.kill();
    await status;
  };
  try {
    for (const deadline = Date.now() + START_MS; !await answers(url);) {
      if (ended || Date.now() > deadline) throw new Error(`Cannot start "${program}"`);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    await prepare?.();
  } catch (error) {
    await stop();
    throw error;
  }
  return { model: `${MODEL}@${url}`, [Symbol.asyncDispose]: stop };
}

function answers(url: string): Promise<boolean> {
  return fetch(`${url}/v1/models`)
    .then((response) => response.text().then(() => response.ok), () => false);
}

function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}
