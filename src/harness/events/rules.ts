// Applies the rules of sessions.yaml to a row.
import { type Data, isRecord } from "../../platform/data.ts";
import { type Product, PRODUCTS, type Rule, type Value } from "./format_schema.ts";
import { compileTests, compileValue, type Getter } from "./values.ts";

/** Where rules keep what they learn, and put what they make. */
export interface RuleTarget {
  readonly facts: Data;
  readonly shows: Set<string>;
  make(product: Product, fields: Data): void;
}

export type RowRules = (row: unknown, target: RuleTarget) => void;

/** Every rule that fits a row applies, in order. No row can make it throw. */
export function compileRules(rules: readonly Rule[]): RowRules {
  const compiled = rules.map(compileRule);
  return (row, target) => {
    for (let index = 0; index < compiled.length; index++) compiled[index](row, target);
  };
}

function compileRule(rule: Rule): RowRules {
  const where = rule.where && compileTests(rule.where);
  const unless = (rule.unless ?? []).map(compileTests);
  const act = compileActions(rule);
  const apply: RowRules = (item, target) => {
    if (where && !where(item, target.facts)) return;
    for (const test of unless) if (test(item, target.facts)) return;
    act(item, target);
  };
  if (rule.each === undefined) return apply;
  const each = compileValue(rule.each);
  return (row, target) => {
    const found = each(row, target.facts);
    if (found === undefined) return;
    (Array.isArray(found) ? found : [found]).forEach((item, index) => {
      target.facts.index = index;
      apply(item, target);
    });
  };
}

function compileActions(rule: Rule): RowRules {
  const set = compileFields(rule.set);
  const scoped = compileFields(rule.with);
  const shows = rule.shows ?? [];
  const inner = compileRules(rule.rules ?? []);
  const makers = Object.entries(rule.make ?? {})
    .map(([product, fields]) => compileMaker(product as Product, fields));
  return (item, target) => {
    const { facts } = target;
    for (const { name, get } of set) facts[name] = get(item, facts) ?? facts[name];
    const outer = scoped.map(({ name }) => facts[name]);
    for (const { name, get } of scoped) facts[name] = get(item, facts);
    for (const ability of shows) target.shows.add(ability);
    for (const make of makers) make(item, target);
    inner(item, target);
    for (let index = 0; index < scoped.length; index++) facts[scoped[index].name] = outer[index];
  };
}

function compileMaker(product: Product, values: Record<string, Value>): RowRules {
  const getters = compileFields(values);
  const needed: readonly string[] = PRODUCTS[product];
  return (item, target) => {
    const fields: Data = {};
    for (const { name, get } of getters) fields[name] = get(item, target.facts);
    if (needed.some((name) => fields[name] === undefined)) return;
    if (needed.some((name) => isRecord(fields[name]))) return;
    target.make(product, fields);
  };
}

function compileFields(values: Record<string, Value> = {}): { name: string; get: Getter }[] {
  return Object.entries(values).map(([name, value]) => ({ name, get: compileValue(value) }));
}
