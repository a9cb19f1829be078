// Applies the rules of sessions.yaml to a row.
import { type Data, isRecord } from "../../platform/data.ts";
import { type Product, PRODUCTS, type Rule, type Value } from "./format_schema.ts";
import { compileTests, compileValue, type Getter, type Predicate } from "./values.ts";

/** Where rules keep what they learn, and put what they make. */
export interface RuleTarget {
  readonly facts: Data;
  readonly shows: Set<string>;
  make(product: Product, fields: Data): void;
}

export type RowRules = (row: unknown, target: RuleTarget) => void;

/** Every rule that fits a row applies, in order. No row can make it throw. */
export function compileRules(rules: readonly Rule[]): RowRules {
  return inOrder(rules.map(compileRule));
}

/** Each key of a rule wraps what comes after it, so that a rule pays only for the keys it has. */
function compileRule(rule: Rule): RowRules {
  const { each, where, unless = [], set = {}, shows = [], make = {}, rules = [] } = rule;
  let apply = inOrder([
    ...shows.map((ability): RowRules => (_, target) => target.shows.add(ability)),
    ...Object.entries(make).map(([product, fields]) => maker(product as Product, fields)),
    ...rules.map(compileRule),
  ]);
  for (const field of compileFields(rule.with).reverse()) apply = withFact(field, apply);
  apply = inOrder([...compileFields(set).map(setter), apply]);
  for (const tests of unless) apply = onlyIf(compileTests(tests), false, apply);
  if (where) apply = onlyIf(compileTests(where), true, apply);
  return each === undefined ? apply : forEach(compileValue(each), apply);
}

function inOrder(steps: readonly RowRules[]): RowRules {
  if (steps.length === 1) return steps[0];
  return (item, target) => {
    for (let index = 0; index < steps.length; index++) steps[index](item, target);
  };
}

function forEach(get: Getter, apply: RowRules): RowRules {
  return (row, target) => {
    const found = get(row, target.facts);
    const items = Array.isArray(found) ? found : found === undefined ? [] : [found];
    for (let index = 0; index < items.length; index++) {
      target.facts.index = index;
      apply(items[index], target);
    }
  };
}

function onlyIf(test: Predicate, wanted: boolean, apply: RowRules): RowRules {
  return (item, target) => {
    if (test(item, target.facts) === wanted) apply(item, target);
  };
}

function setter({ name, get }: Field): RowRules {
  return (item, { facts }) => {
    const value = get(item, facts);
    if (value !== undefined) facts[name] = value;
  };
}

function withFact({ name, get }: Field, apply: RowRules): RowRules {
  return (item, target) => {
    const outer = target.facts[name];
    target.facts[name] = get(item, target.facts);
    apply(item, target);
    target.facts[name] = outer;
  };
}

function maker(product: Product, values: Record<string, Value>): RowRules {
  const names: readonly string[] = PRODUCTS[product];
  const getters = compileFields(values)
    .map((field) => ({ ...field, needed: names.includes(field.name) }));
  return (item, target) => {
    const fields: Data = {};
    for (let index = 0; index < getters.length; index++) {
      const { name, get, needed } = getters[index];
      const value = get(item, target.facts);
      if (needed && (value === undefined || isRecord(value))) return;
      fields[name] = value;
    }
    target.make(product, fields);
  };
}

interface Field {
  name: string;
  get: Getter;
}

function compileFields(values: Record<string, Value> = {}): Field[] {
  return Object.entries(values).map(([name, value]) => ({ name, get: compileValue(value) }));
}
