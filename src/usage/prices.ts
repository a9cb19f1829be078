import { assetData } from "../core/assets.ts";

/** USD for a million tokens. A kind of cached token that has no price costs as much as input. */
export interface Price {
  input: number;
  output?: number;
  cache_read?: number;
  cache_write?: number;
}

export interface PriceList {
  /** Undefined for a model that neither the config nor the shipped list names. */
  of(model: string): Price | undefined;
  /** A phrase that says where the price of a model comes from. */
  sourceOf(model: string): string;
}

interface Shipped {
  source: string;
  date: string;
  models: Record<string, Price>;
}

/** The config's prices, then the shipped ones. No model is priced by its likeness to another. */
export function priceList(configured: Readonly<Record<string, Price>>): PriceList {
  const shipped = assetData("framework/prices.yaml") as Shipped;
  const [own, listed] = [configured, shipped.models].map((all) => new Map(Object.entries(all)));
  const find = (prices: ReadonlyMap<string, Price>, model: string): Price | undefined =>
    prices.get(model) ?? prices.get(plainName(model));
  const known = new Map<string, Price | undefined>();
  return {
    of(model) {
      if (!known.has(model)) known.set(model, find(own, model) ?? find(listed, model));
      return known.get(model);
    },
    sourceOf: (model) =>
      find(own, model) ? "eval.prices" : `${shipped.source}, as of ${shipped.date}`,
  };
}

/** Without the provider before it and the release date after it. */
function plainName(model: string): string {
  return model.replace(/^.*\//, "").replace(/-(?:\d{8}|\d{4}-\d\d-\d\d)$/, "");
}
