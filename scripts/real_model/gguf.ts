// Rewrites a SmolLM2 checkpoint as GGUF, the format that llama.cpp reads. The converter of
// llama.cpp is not in its conda package, and needs PyTorch. No weight is changed.
import { join } from "node:path";

const ALIGNMENT = 32;
const VALUE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 } as const;
const TENSOR = { f32: 0, bf16: 30 } as const;
const TOKEN = { normal: 1, control: 3 } as const;

const NAMES: Record<string, string> = {
  "embed_tokens": "token_embd",
  "norm": "output_norm",
  "input_layernorm": "attn_norm",
  "post_attention_layernorm": "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

interface Tensor {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

type Bytes = Uint8Array[];

/** `folder` holds the checkpoint's model.safetensors, its config and its tokenizer. */
export function convertToGguf(folder: string, target: string): void {
  const config = readJson(folder, "config.json");
  const headSize = config.hidden_size / config.num_attention_heads;
  using source = Deno.openSync(join(folder, "model.safetensors"));
  const indexSize = Number(new DataView(readAt(source, 0, 8).buffer).getBigUint64(0, true));
  const { __metadata__, ...index } = JSON.parse(
    new TextDecoder().decode(readAt(source, 8, indexSize)),
  );
  const tensors = Object.entries(index as Record<string, Tensor>);
  const facts = Object.entries(factsOf(folder));
  const header = [new TextEncoder().encode("GGUF"), u32(3), u64(tensors.length), u64(facts.length)]
    .concat(facts.flatMap(([key, value]) => string(key).concat(value)));
  let offset = 0;
  for (const [name, { dtype, shape }] of tensors) {
    if (dtype !== "BF16") throw new Error(`Cannot convert "${name}": it is ${dtype}, not BF16`);
    const isNorm = shape.length === 1;
    header.push(...string(ggufName(name)), u32(shape.length), ...shape.toReversed().map(u64));
    header.push(u32(isNorm ? TENSOR.f32 : TENSOR.bf16), u64(offset));
    offset += aligned(shape.reduce((a, b) => a * b) * (isNorm ? 4 : 2));
  }
  using output = Deno.createSync(target);
  writeAligned(output, header);
  for (const [name, { shape, data_offsets: [start, end] }] of tensors) {
    const data = readAt(source, 8 + indexSize + start, end - start);
    if (shape.length === 1) writeAligned(output, [widened(data)]);
    else if (/[qk]_proj/.test(name)) writeAligned(output, paired(data, shape[0], headSize));
    else writeAligned(output, [data]);
  }
}

function factsOf(folder: string): Record<string, Bytes> {
  const config = readJson(folder, "config.json");
  const { model, added_tokens } = readJson(folder, "tokenizer.json");
  const tokens: string[] = [];
  for (const [token, id] of Object.entries<number>(model.vocab)) tokens[id] = token;
  const special = new Set(added_tokens.map(({ id }: { id: number }) => id));
  const kinds = tokens.map((_, id) => [u32(special.has(id) ? TOKEN.control : TOKEN.normal)]);
  const text = (value: string): Bytes => [u32(VALUE.string), ...string(value)];
  const whole = (value: number): Bytes => [u32(VALUE.u32), u32(value)];
  const real = (value: number): Bytes => [u32(VALUE.f32), bytesOf(Float32Array.of(value))];
  const list = (type: number, items: Bytes[]): Bytes =>
    [u32(VALUE.array), u32(type), u64(items.length)].concat(items.flat());
  return {
    "general.architecture": text("llama"),
    "llama.block_count": whole(config.num_hidden_layers),
    "llama.context_length": whole(config.max_position_embeddings),
    "llama.embedding_length": whole(config.hidden_size),
    "llama.feed_forward_length": whole(config.intermediate_size),
    "llama.attention.head_count": whole(config.num_attention_heads),
    "llama.attention.head_count_kv": whole(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
    "llama.rope.freq_base": real(config.rope_theta),
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text("smollm"),
    "tokenizer.ggml.tokens": list(VALUE.string, tokens.map(string)),
    "tokenizer.ggml.token_type": list(VALUE.i32, kinds),
    "tokenizer.ggml.merges": list(VALUE.string, model.merges.map(string)),
    "tokenizer.ggml.bos_token_id": whole(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": whole(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": [u32(VALUE.bool), Uint8Array.of(0)],
    "tokenizer.chat_template": text(readJson(folder, "tokenizer_config.json").chat_template),
  };
}

function ggufName(name: string): string {
  const [, layer, part] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  if (!NAMES[part]) throw new Error(`Cannot convert "${name}": the tensor is unknown`);
  return `${layer === undefined ? "" : `blk.${layer}.`}${NAMES[part]}.weight`;
}

/** The checkpoint rotates row i of a head with row i + half. llama.cpp rotates neighbours. */
function paired(data: Uint8Array, rows: number, headSize: number): Bytes {
  const width = data.length / rows;
  return Array.from({ length: rows }, (_, row) => {
    const place = row % headSize;
    const from = row - place + Math.floor(place / 2) + (place % 2) * headSize / 2;
    return data.subarray(from * width, (from + 1) * width);
  });
}

/** A BF16 is the upper half of an F32. */
function widened(data: Uint8Array): Uint8Array {
  return bytesOf(Uint32Array.from(new Uint16Array(data.buffer), (half) => half << 16));
}

function readJson(folder: string, name: string): ReturnType<typeof JSON.parse> {
  return JSON.parse(Deno.readTextFileSync(join(folder, name)));
}

function readAt(file: Deno.FsFile, position: number, size: number): Uint8Array {
  const data = new Uint8Array(size);
  file.seekSync(position, Deno.SeekMode.Start);
  for (let done = 0; done < size;) {
    const count = file.readSync(data.subarray(done));
    if (count === null) throw new Error("Cannot convert the checkpoint: its file is cut off");
    done += count;
  }
  return data;
}

function writeAligned(file: Deno.FsFile, parts: Bytes): void {
  const data = new Uint8Array(aligned(parts.reduce((size, { length }) => size + length, 0)));
  let filled = 0;
  for (const part of parts) {
    data.set(part, filled);
    filled += part.length;
  }
  for (let done = 0; done < data.length;) done += file.writeSync(data.subarray(done));
}

function aligned(size: number): number {
  return Math.ceil(size / ALIGNMENT) * ALIGNMENT;
}

function string(text: string): Bytes {
  const data = new TextEncoder().encode(text);
  return [u64(data.length), data];
}

function u32(value: number): Uint8Array {
  return bytesOf(Uint32Array.of(value));
}

function u64(value: number): Uint8Array {
  return bytesOf(BigUint64Array.of(BigInt(value)));
}

function bytesOf({ buffer }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer);
}
