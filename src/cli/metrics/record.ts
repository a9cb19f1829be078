import {
  chooseItem,
  type CostFacts,
  costFields,
  type GateFacts,
  gateFields,
  gateNamed,
  type ItemFacts,
  itemFields,
  type ItemInRepo,
  type RecordFields,
} from "../../metrics/recording.ts";
import { writeRecord } from "../../metrics/records.ts";
import { takeWaitingRecords } from "../../metrics/ticket_ready.ts";
import { now } from "../../platform/clock.ts";
import { usageError } from "../../platform/errors.ts";
import type { Persona } from "../../specs/personas.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { currentRepo, printAssumed } from "../spec/_repo.ts";

interface Flags {
  item?: string;
  at?: Date;
  note?: string;
  json?: boolean;
}

/** Writes a record whose fields are the flags' own values. */
export function add(kind: string, flags: Flags, fields: RecordFields): void {
  save(itemOf(flags), kind, flags, fields);
}

export function item(flags: Flags & ItemFacts): void {
  const subject = itemOf(flags);
  save(subject, "item", flags, itemFields(subject, flags));
}

export function gate(name: string, flags: Flags & GateFacts): void {
  const gate = gateNamed(name, flags);
  const subject = itemOf(flags);
  const { fields, assumed } = gateFields(subject, gate, flags);
  save(subject, "gate", flags, fields, assumed);
}

export function time(minutes: number, flags: Flags & { gate?: string }): void {
  add("time", flags, { minutes, gate: flags.gate && gateNamed(flags.gate) });
}

export async function cost(flags: Flags & CostFacts): Promise<void> {
  if ((flags.from ?? flags.usd ?? flags.tokens) === undefined) {
    throw usageError(
      "Cannot record a cost with no figure",
      "Pass --usd, --tokens or --from <file>",
    );
  }
  const subject = itemOf(flags);
  save(subject, "cost", flags, await costFields(subject, flags));
}

function itemOf({ item }: Flags): ItemInRepo {
  return chooseItem(currentRepo(), item);
}

function save(
  { root, item, branch }: ItemInRepo,
  kind: string,
  { at = now(), note, json }: Flags,
  fields: RecordFields,
  assumed?: Persona[],
): void {
  const record = { item, branch, kind, at: at.toISOString(), ...fields, note };
  const path = writeRecord(root, record);
  const taken = takeWaitingRecords(root, item);
  if (json) return printJson({ path, record, also_written: taken, assumed_personas: assumed });
  printAssumed(assumed ?? []);
  print(`Recorded for ${item}. Commit ${path}`);
  for (const other of taken) print(`The gate found its ticket ready (G1). Commit ${other} too`);
}
