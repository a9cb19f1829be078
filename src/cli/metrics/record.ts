import { loadProfile, profileIds } from "../../config/profiles.ts";
import { loadWorkflow, modeOf } from "../../config/workflow.ts";
import { currentItem } from "../../metrics/current_item.ts";
import { itemKey, type NewRecord, readRecords, writeRecord } from "../../metrics/records.ts";
import { now } from "../../platform/clock.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { suggestion } from "../../platform/suggest.ts";
import { isAssumed, readPlan } from "../../specs/checks.ts";
import { type Persona, readPersonas } from "../../specs/personas.ts";
import { listPlans } from "../../specs/plan_files.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { currentRepo, printAssumed, type Repo } from "../spec/_repo.ts";

interface Flags {
  item?: string;
  at?: Date;
  note?: string;
  json?: boolean;
}

/** The repo, and the item that a record is for. */
type ItemInRepo = Repo & { subject: Pick<NewRecord, "item" | "branch"> };

export function add(
  kind: string,
  flags: Flags,
  fields: Partial<NewRecord>,
  { root, subject }: ItemInRepo = targetOf(flags),
  assumed?: Persona[],
): void {
  const at = (flags.at ?? now()).toISOString();
  const record = { ...subject, kind, at, ...fields, note: flags.note };
  const path = writeRecord(root, record);
  if (flags.json) return printJson({ path, record, assumed_personas: assumed });
  printAssumed(assumed ?? []);
  print(`Recorded for ${subject.item}. Commit ${path}`);
}

export function item(flags: Flags & { profile?: string; mode?: string; driver?: string[] }): void {
  const target = targetOf(flags);
  const { root, files, config, subject } = target;
  const workflow = loadWorkflow();
  const earlier = readRecords(root, [])
    .findLast((record) => record.kind === "item" && itemKey(record.item) === itemKey(subject.item));
  const named = flags.profile ?? earlier?.profile ??
    (config.profiles.length === 1 ? config.profiles[0] : undefined);
  if (named === undefined) {
    throw usageError(
      "Cannot tell the item's profile",
      `Pass --profile ${config.profiles.join("|")}`,
    );
  }
  const profile = oneOf("profile", named, profileIds(files));
  const mode = flags.mode ?? (earlier?.profile === profile ? earlier.mode : undefined) ??
    modeOf(config, loadProfile(files, profile)!);
  const drivers = flags.driver?.map((pair) => {
    const [stage, driver = ""] = pair.split("=");
    return [
      oneOf("stage", stage, Object.keys(workflow.stages)),
      oneOf("driver", driver, ["agent", "human", "mixed"]),
    ];
  });
  add("item", flags, {
    profile,
    mode: oneOf("mode", mode, Object.keys(workflow.modes)),
    drivers: drivers && Object.fromEntries(drivers),
  }, target);
}

export function gate(
  name: string,
  flags: Flags & { minutes?: number; rejected?: boolean; tooLarge?: boolean },
): void {
  const gate = gateNamed(name);
  if (flags.tooLarge && gate !== "G2") {
    throw usageError(
      `Cannot use --too-large at ${gate}`,
      "A delta is judged at G2. Use --rejected",
    );
  }
  const target = targetOf(flags);
  const result = flags.tooLarge ? "too-large" : flags.rejected ? "rejected" : "passed";
  const fields = { gate, result, minutes: flags.minutes };
  if (gate !== "G2") return add("gate", flags, fields, target);

  const { files, config, subject } = target;
  const found = listPlans(files, config).find(({ id }) => itemKey(id) === itemKey(subject.item));
  const file = readPersonas(files, config);
  const namesOne = found && readPlan(files, found, file, [])[0]?.serves.length > 0;
  // With no plan here it may be on another branch, so whether it has a delta is left open.
  const delta = flags.tooLarge || (found && found.delta !== undefined);
  add("gate", flags, { ...fields, delta }, target, namesOne ? file.personas.filter(isAssumed) : []);
}

export function time(minutes: number, flags: Flags & { gate?: string }): void {
  add("time", flags, { minutes, gate: flags.gate && gateNamed(flags.gate) });
}

export async function cost(
  flags: Flags & { usd?: number; tokens?: number; from?: string; harness?: string },
): Promise<void> {
  const { usd, tokens, from, harness } = flags;
  if (from === undefined) {
    if (usd !== undefined || tokens !== undefined) return add("cost", flags, { usd, tokens });
    throw usageError(
      "Cannot record a cost with no figure",
      "Pass --usd, --tokens or --from <file>",
    );
  }
  const target = targetOf(flags);
  const { importCost } = await import("../../metrics/usage.ts");
  const harnesses = (harness ? [harness] : target.config.harness).map((id) => id.toLowerCase());
  const path = from === "-" ? "/dev/stdin" : from;
  add("cost", flags, { ...importCost(target.files, harnesses, path, from) }, target);
}

function targetOf({ item }: Flags): ItemInRepo {
  const repo = currentRepo();
  if (item !== undefined && (item.length > 200 || /\p{Cc}/u.test(item))) {
    throw new StoneError("Cannot use that --item: it must be one line of at most 200 characters");
  }
  return { ...repo, subject: item === undefined ? currentItem(repo.root, repo.config) : { item } };
}

function gateNamed(name: string): string {
  return oneOf("gate", name, Object.keys(loadWorkflow().gates));
}

function oneOf(noun: string, given: string, known: readonly string[]): string {
  const found = known.find((name) => name.toLowerCase() === given.trim().toLowerCase());
  if (found !== undefined) return found;
  const hint = noun === "gate" ? `Use one of: ${known.join(", ")}` : suggestion(given, known);
  throw usageError(`There is no ${noun} "${given}"`, hint);
}
