// A model on a server of the user's own is named `<model>@<address>`. That whole name is what a
// result records, so nothing that goes by the model can mix it up with a hosted one.
import { type Data, mapStrings, tryJson, valueAt } from "../../platform/data.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { fillVariables } from "../variables.ts";
import type { LaunchConfig } from "./config.ts";
import { keptSettings } from "./home.ts";

/** Holds the server's key, if it has one. llama.cpp's server reads the same variable. */
export const SERVER_KEY_VARIABLE = "LLAMA_API_KEY";

const OWN_NETWORK =
  /^(?:(?:127|10)(?:\.\d+){3}|(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2}|0\.0\.0\.0|\[::1\]|[\w-]+|.*\.(?:localhost|local|lan)|host\.docker\.internal)$/;

export interface LocalModel {
  /** As the server lists it. */
  name: string;
  /** With no `/v1` at its end. */
  endpoint: string;
}

/** Undefined for the name of a hosted model. Refuses an address that could hold a secret. */
export function localModel(model: string): LocalModel | undefined {
  const [, name, address] = /^(.*?)@(https?:\/\/.*)$/is.exec(model) ?? [];
  if (address === undefined) {
    if (!/^https?:\/\/|@(?:localhost|\d+(?:\.\d+){3}|[\w.-]+:\d+)(?:[:/]|$)/i.test(model)) {
      return undefined;
    }
  } else if (name && URL.canParse(address)) {
    const url = new URL(address);
    if (!url.username && !url.password && !url.search && !url.hash) {
      return { name, endpoint: endpointOf(url) };
    }
    throw usageError(
      `Cannot use the address of "${name}": results record it, so it may hold no user, password or query`,
      `Write ${name}@${endpointOf(url)}, and put the server's key in ${SERVER_KEY_VARIABLE}`,
    );
  }
  throw usageError(
    "Cannot read the name of a model on your own server",
    "Write it as <model>@<address>, such as qwen3@http://127.0.0.1:8080",
  );
}

export function localName({ name, endpoint }: LocalModel): string {
  return `${name}@${endpoint}`;
}

/**
 * How the harness starts on that model, and the name that it is given. It gets nothing of the
 * user's login, and its own idea of the cost neither counts nor ends a trial.
 */
export function localLaunch(
  config: LaunchConfig,
  local: NonNullable<LaunchConfig["local"]>,
  { name, endpoint }: LocalModel,
): { config: LaunchConfig; model: string } {
  const values = { name, endpoint, key: Deno.env.get(SERVER_KEY_VARIABLE) || "none" };
  const fill = (text: string): string => fillVariables(text, values);
  const command = (words: string[]): string[] =>
    words.filter((word, index) => !/\$\{?budget/.test(word) && words[index + 1] !== "$budget")
      .flatMap((word) => word === "$local" ? local.args.map(fill) : word);
  const { cost_usd: _, ...output } = config.output;
  const files = Object.entries(config.home)
    .flatMap(([path, { settings }]) => Object.keys(settings).map((file) => `${path}/${file}`));
  // Without that file the harness would use its hosted model, under the name of the local one.
  const stray = Object.keys(local.sets).find((file) => !files.includes(file));
  if (stray) {
    throw new StoneError(
      `Cannot use a local model: "home" in eval.yaml lacks the file "${stray}"`,
      {
        hint: 'List it under "settings" there, or take it out of "local.sets"',
      },
    );
  }
  const home = Object.entries(config.home).map(([path, folder]) => {
    const settings = Object.fromEntries(Object.keys(folder.settings).map((file) => [file, []]));
    const sets = { ...folder.sets };
    for (const file of Object.keys(settings)) {
      sets[file] = { ...sets[file], ...filled(local.sets[`${path}/${file}`] ?? {}, fill) as Data };
    }
    return [path, { ...folder, login: [], settings, sets }];
  });
  const run = Object.entries(config.run)
    .map(([launch, words]) => [launch, Array.isArray(words) ? command(words) : words]);
  return {
    model: fill(local.model),
    config: {
      ...config,
      run: Object.fromEntries(run),
      env: { ...config.env, all: { ...config.env.all, ...mapStrings(local.env, fill) as object } },
      home: Object.fromEntries(home),
      output,
    },
  };
}

/** Where the user's own settings send the harness for `model`, if that is on their own network. */
export function ownEndpoint({ local, home }: LaunchConfig, model: string): string | undefined {
  if (!local) return undefined;
  const settings = keptSettings(home);
  const read = (place: string): unknown => {
    const [source, path] = place.split(" ");
    if (path === undefined) return Deno.env.get(source);
    return valueAt(settings[source] ?? tryJson(Deno.env.get(source) ?? ""), path);
  };
  const provider = local.provider ? String(read(local.provider)) : model.split("/")[0];
  const address = local.addresses.map((place) => read(fillVariables(place, { provider })))
    .find((value) => typeof value === "string" && URL.canParse(value));
  const url = address === undefined ? undefined : new URL(address as string);
  return url && /^https?:$/.test(url.protocol) && OWN_NETWORK.test(url.hostname)
    ? endpointOf(url)
    : undefined;
}

function endpointOf({ origin, pathname }: URL): string {
  return origin + pathname.replace(/(?:\/v1)?\/*$/, "");
}

/** Fills keys too, since a harness may list its models by name. */
function filled(value: unknown, fill: (text: string) => string): unknown {
  if (typeof value === "string") return fill(value);
  if (Array.isArray(value)) return value.map((item) => filled(item, fill));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [fill(key), filled(item, fill)]),
  );
}
