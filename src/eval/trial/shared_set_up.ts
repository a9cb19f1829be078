// Runs a set-up once, and gives what it wrote to every trial that starts from the same files.
import { canonicalJson } from "../../platform/data.ts";
import { isSystemError, messageOf } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import { formatBytes } from "../../platform/limits.ts";
import type { Executor } from "../executor.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { type Layer, layerOf, layOver, plainLayout } from "../workspace/layer.ts";
import type { Layout } from "../workspace/slot.ts";
import { differences } from "../workspace/snapshot/tree.ts";
import type { Sharing, Template } from "../workspace/template.ts";
import { workshopOf } from "../workspace/workshop.ts";
import { furnish } from "./folder.ts";
import { outsideInstall } from "./outside_install.ts";
import { runSetup } from "./set_up.ts";

/** Set-ups are stored until the store is this large, or `STORE_FACTOR` times as after the first. */
const STORE_BYTES = 4 * 1024 ** 3;
const STORE_FACTOR = 3;

/** What a trial's folder is made from. */
export interface Start {
  template: Template;
  scenario: Scenario;
  executor: Executor;
}

interface Shared {
  /** A text in place of a layer says why the set-up cannot be shared. */
  layers: Map<string, Promise<Layer | string>>;
  storeLimit?: number;
}

const sessions = new WeakMap<Session, Shared>();

/**
 * The trial's folder as it is after the set-up. Undefined where the trial has to run that itself,
 * which the user is told unless the scenario asks for it.
 */
export async function sharedLayout(start: Start, session: Session): Promise<Layout | undefined> {
  const { template: { sharing }, scenario: { setup, setup_each_trial } } = start;
  if (!sharing || setup_each_trial) return undefined;
  const layout = await layoutOrObstacle(start, sharing, session);
  if (typeof layout !== "string") return layout;
  session.notice(`The set-up "${brief(setup!, 60)}" runs in each trial, since ${layout}`);
  return undefined;
}

async function layoutOrObstacle(
  start: Start,
  sharing: Sharing,
  session: Session,
): Promise<Layout | string> {
  const { template, scenario: { setup }, executor } = start;
  const bare = sharing.bare();
  if (!bare) return "the components that are measured cannot all be taken out at once";
  const named = [...differences(bare.tree, template.tree)].find(({ path }) =>
    setup!.includes(path)
  );
  if (named) return `it names ${named.path}, which differs between trials`;
  if (!sessions.has(session)) sessions.set(session, { layers: new Map() });
  const shared = sessions.get(session)!;
  const layerFor = (source: unknown): Promise<Layer | string> => {
    const key = canonicalJson([source, setup, executor.name]);
    if (!shared.layers.has(key)) {
      shared.layers.set(key, makeLayer({ ...start, template: bare }, session, shared));
    }
    return shared.layers.get(key)!;
  };
  if (sharing.installKey) {
    const install = await layerFor(sharing.installKey);
    if (typeof install === "string") return install;
    const layout = layOver(install, template);
    if (typeof layout !== "string") return layout;
  }
  const layer = await layerFor([sharing.source, bare.head]);
  return typeof layer === "string" ? layer : layOver(layer, template);
}

async function makeLayer(
  { template, scenario, executor }: Start,
  session: Session,
  shared: Shared,
): Promise<Layer | string> {
  const workshop = workshopOf(session);
  if (workshop.store.size > (shared.storeLimit ?? Infinity)) {
    return `other set-ups fill the ${formatBytes(shared.storeLimit!)} that are kept for them`;
  }
  const { slot, base } = await workshop.enter(plainLayout(template, workshop));
  let then: "reuse" | "remove" = "reuse";
  try {
    const { workTrees } = template;
    const trial = furnish({
      folder: slot.folder,
      base,
      workTrees,
      executor,
      signal: session.signal,
    });
    await runSetup(trial, scenario);
    const outside = await outsideInstall(trial);
    if (outside) {
      return `it installs the workspace outside the trial (${outside}). Trials that run at the same time then run each other's code: install into a virtual environment in the workspace`;
    }
    const layer = layerOf(slot, template, workshop);
    shared.storeLimit ??= Math.max(STORE_BYTES, STORE_FACTOR * workshop.store.size);
    return layer;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    then = "remove";
    return `what it wrote cannot be stored: ${messageOf(error)}`;
  } finally {
    workshop.leave(slot, then);
  }
}
