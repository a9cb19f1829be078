// Plans whole files and managed blocks. Pure.
import {
  findBlock,
  isUnterminated,
  markersFor,
  putBlock,
  removeBlock,
} from "../markdown/blocks.ts";
import { StoneError } from "../platform/errors.ts";
import { toLf, withLineEndsOf } from "../platform/text.ts";
import { bumpedPins, isWorkflow, withPins } from "./action_pins.ts";
import { overrideKey } from "./artifacts.ts";
import { type FileInput, type FileOutcome, idsOf } from "./file_plan.ts";
import { fingerprint } from "./fingerprint.ts";
import type { Part, Piece } from "./pieces.ts";

/** `release`: the text is no longer generated and stays as the user's own. */
type Action = "leave" | "write" | "remove" | "release";

export function planWholeFile(input: FileInput): FileOutcome {
  const { text, wanted, recorded } = input;
  const found = text === undefined ? undefined : toLf(text);
  const bumped = found !== undefined && planBumpedWorkflow(input, found);
  if (bumped) return bumped;
  const action = chooseAction(input, wanted, recorded, found);
  if (action === "remove") return { text: undefined, owned: [] };
  return {
    text: action === "write" ? withLineEndsOf(text ?? "", leading(wanted)!.content) : text,
    owned: wanted,
  };
}

/** The plan for a workflow whose only edits are moved pins, which it keeps. Else undefined. */
function planBumpedWorkflow(input: FileInput, found: string): FileOutcome | undefined {
  const { path, text = "", wanted, recorded } = input;
  const content = leading(wanted)?.content ?? "";
  if (!isWorkflow(path) || found === content) return undefined;
  const wasWritten = (candidate: string): boolean =>
    recorded.some((part) => part.fingerprint === fingerprint(path, candidate));
  if (wasWritten(found)) return undefined;
  const pins = bumpedPins(found, content, wasWritten) ??
    bumpedPins(
      found,
      content,
      (candidate) => fingerprint(path, candidate) === wanted[0]?.fingerprint,
    );
  if (!pins) return undefined;
  if (wanted.length === 0) return { text: undefined, owned: [] };
  const kept = withPins(content, pins);
  const isCurrent = fingerprint(path, kept) === fingerprint(path, found);
  return { text: isCurrent ? text : withLineEndsOf(text, kept), owned: wanted };
}

export function planBlocks(input: FileInput): FileOutcome {
  const { path, wanted, recorded } = input;
  const shared = { ...input.shared, ...(input.text === undefined && { created: true }) };
  let text = input.text ?? "";
  for (const name of new Set([...wanted, ...recorded].map(({ place }) => place))) {
    const markers = markersFor(path, name);
    const block = findBlock(text, markers, path);
    const pieces = wanted.filter(({ place }) => place === name);
    const action = chooseAction(
      input,
      pieces,
      recorded.filter(({ place }) => place === name),
      block?.content,
    );
    if (action === "write") {
      if (!block && isUnterminated(text)) shared.unterminated = true;
      text = putBlock(text, markers, leading(pieces)!.content, path);
    } else if (block && action === "release") {
      text = text.slice(0, block.start) + withLineEndsOf(text, block.content) +
        text.slice(block.end);
    } else if (block && action === "remove") {
      const wasLast = block.end === text.length;
      text = removeBlock(text, markers, path);
      if (wasLast && shared.unterminated && wanted.length === 0 && !text.includes("stone:end ")) {
        text = text.replace(/(?:\r\n|\r|\n)$/, "");
      }
    }
  }
  // Throws if a block's own text holds a marker.
  for (const { place } of wanted) findBlock(text, markersFor(path, place), path);
  if (wanted.length > 0) return { text, owned: wanted, shared };
  return { text: shared.created && text === "" ? undefined : text, owned: [] };
}

function chooseAction(
  input: FileInput,
  wanted: Piece[],
  recorded: Part[],
  found: string | undefined,
): Action {
  const piece = leading(wanted);
  const generate = piece ? "write" : "remove";
  if (found === undefined) return generate;
  if (found === piece?.content) return "leave";
  const { path } = piece ?? recorded[0];
  const mark = fingerprint(path, found);
  if (piece && mark === fingerprint(path, piece.content)) return "leave";
  if (recorded.some((part) => part.fingerprint === mark)) return generate;
  const settled = input.report({
    ids: idsOf(piece ? wanted : recorded),
    path,
    cause: recorded.length > 0 || piece?.type === "block" ? "edited" : "foreign",
    generated: piece?.content ?? "",
    found,
    overrides: wanted.map((
      { id, type, path, place },
    ) => [id, overrideKey(id, path, type === "block" ? place : id), found]),
  });
  if (settled === "discard") return generate;
  return settled === "keep" && !piece ? "release" : "leave";
}

/** Of the pieces that share one place, the one to write. A kept edit wins. */
function leading(pieces: Piece[]): Piece | undefined {
  const piece = pieces.find(({ artifact }) => artifact.overridden) ?? pieces[0];
  const rival = pieces.find(({ content }) => content !== piece.content);
  if (rival && !piece.artifact.overridden) {
    throw new StoneError(
      `Cannot render "${piece.path}": ${piece.id} and ${rival.id} want different text there`,
      {
        hint: `Rename one of them, or switch one off; a symlink may join it to "${rival.path}"`,
      },
    );
  }
  return piece;
}
