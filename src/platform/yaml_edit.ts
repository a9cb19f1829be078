import { type Data, isRecord, sameData } from "./data.ts";
import { writePlainYaml } from "./plain_yaml.ts";
import { parseYaml, parseYamlDocument } from "./yaml.ts";
import {
  Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Pair,
  Scalar,
  visit,
  YAMLMap,
} from "./yaml_library.ts";

const STYLE = { lineWidth: 0, flowCollectionPadding: false } as const;
/** Bare text that a YAML 1.1 reader would take for a boolean, a date or a number. */
const AMBIGUOUS = /^(?:y|n|yes|no|on|off|\d{4}-\d\d?-\d\d?.*|[-+]?\d[\d_:]*)$/i;

/** Writes data as block YAML in which text stays text. */
export function toYaml(data: unknown): string {
  const plain = writePlainYaml(data);
  if (plain !== undefined) return plain;
  const document = new Document();
  document.contents = createNode(document, data) as Document["contents"];
  return document.toString(STYLE);
}

/**
 * Changes LF `text` so that it holds `data`. Comments stay, and top-level keys whose value is
 * the same keep their bytes.
 */
export function updateYaml(text: string, data: Data, label: string): string {
  const old = parseYaml(text, label).data;
  if (sameData(old, data)) return text;
  // Text that is just as stone would write it has nothing of a person's to keep.
  if (text === writePlainYaml(old)) return toYaml(data);
  const document = parseYamlDocument(text, label);
  const top = document.contents;
  if (!isMap(top) || !isRecord(old)) return (old === null ? withNewline(text) : "") + toYaml(data);

  // A bare `off` was read as false. It is written as it was spelt.
  visit(document, {
    Scalar(_, scalar): void {
      if (typeof scalar.value === "boolean" && /^(?:yes|no|on|off)$/i.test(scalar.source!)) {
        scalar.value = scalar.source;
      }
    },
  });
  const spans = top.items.map((pair) => ({ pair, key: keyOf(pair), span: spanOf(pair) }));
  syncNode(document, top, old, data);
  const holdsData = (candidate: string): boolean =>
    sameData(parseYaml(candidate, label).data, data);
  const spliced = (): string => {
    let result = withNewline(text);
    for (const { pair, key, span: [start, end] } of spans.toReversed()) {
      if (sameData(old[key], data[key]) && data[key] !== undefined) continue;
      const rest = result.slice(end).replace(result[end - 1] === "\n" ? "" : /^[ \t]*\n/, "");
      result = result.slice(0, start) + (data[key] === undefined ? "" : pairText(pair)) + rest;
    }
    const added = top.items.filter((pair) => !spans.some((span) => span.pair === pair));
    return result + added.map(pairText).join("");
  };
  // An anchor that is shared between keys can defeat the narrower edits.
  for (const candidate of [spliced, () => document.toString(STYLE)]) {
    try {
      const result = candidate();
      if (holdsData(result)) return result;
    } catch {
      continue;
    }
  }
  return withNewline(commentsOf(parseYamlDocument(text, label)).join("\n")) + toYaml(data);
}

/** Returns `node` changed to hold `wanted`, with as many of its nodes, and so comments, as fit. */
function syncNode(document: Document, node: unknown, old: unknown, wanted: unknown): unknown {
  if (isNode(node) && sameData(old, wanted)) return node;
  if (isMap(node) && isRecord(old) && isRecord(wanted)) {
    if (node.items.length === 0) node.flow = false;
    node.items = node.items.filter((pair) =>
      keyOf(pair) === "<<" || wanted[keyOf(pair)] !== undefined
    );
    for (const [key, value] of Object.entries(wanted)) {
      const pair = node.items.find((item) => keyOf(item) === key);
      if (pair) pair.value = syncNode(document, pair.value, old[key], value);
      else if (value !== undefined && !(key in old && sameData(old[key], value))) {
        node.items.push(new Pair(createNode(document, key), createNode(document, value)));
      }
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(old) && Array.isArray(wanted)) {
    if (node.items.length === 0) node.flow = false;
    const unused = new Set(old.keys());
    const items = node.items;
    node.items = wanted.map((value) => {
      const index = [...unused].find((i) => sameItem(old[i], value)) ?? -1;
      unused.delete(index);
      return syncNode(document, items[index], old[index], value);
    });
    return node;
  }
  const fresh = createNode(document, wanted);
  if (isNode(node) && isNode(fresh)) {
    Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore });
    if (isSeq(fresh) && isScalar(node) && fresh.items.every(isScalar)) fresh.flow = true;
  }
  return fresh;
}

function createNode(document: Document, value: unknown): unknown {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar): void {
      if (typeof scalar.value === "string" && AMBIGUOUS.test(scalar.value)) {
        scalar.type = Scalar.QUOTE_DOUBLE;
      }
    },
  });
  return node;
}

function sameItem(a: unknown, b: unknown): boolean {
  return isRecord(a) && isRecord(b) && a.id !== undefined ? a.id === b.id : sameData(a, b);
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? key.source ?? String(key.value) : String(key);
}

function spanOf({ key, value }: Pair): [number, number] {
  const start = isNode(key) ? key.range : undefined;
  const end = isNode(value) ? value.range : start;
  return [start?.[0] ?? 0, end?.[2] ?? 0];
}

/** One top-level pair as text, without the comment above it, which stays where it is. */
function pairText(pair: Pair): string {
  const document = new Document();
  const map = new YAMLMap();
  map.items = [new Pair(createNode(document, keyOf(pair)), pair.value)];
  document.contents = map;
  return document.toString(STYLE);
}

function commentsOf(document: Document): string[] {
  const found: (string | null | undefined)[] = [document.commentBefore];
  visit(document, { Node: (_, node) => void found.push(node.commentBefore, node.comment) });
  return [...found, document.comment].flatMap((comment) => comment?.split("\n") ?? [])
    .map((line) => `#${line}`);
}

function withNewline(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
