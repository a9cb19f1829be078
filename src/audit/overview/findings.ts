// What is wrong with a component, as far as files and past sessions show it.
import type { TextFinding } from "../../adopt/findings.ts";
import { plural } from "../../platform/text.ts";
import type { ComponentUsage } from "../../usage/report.ts";
import { isIdle, type Priced } from "./holdings.ts";

export interface Finding {
  type: "unused" | "disobeyed" | "duplicate" | "dead" | "cut-off" | "never-loaded";
  /** With no final period. */
  message: string;
  path: string;
  line?: number;
}

/** The findings on one component. `summaries` has each check's sentence, by the check's name. */
export function findingsOn(
  component: Priced,
  usage: ComponentUsage | undefined,
  inText: readonly TextFinding[],
  summaries: ReadonlyMap<string, string>,
): Finding[] {
  const here = (type: Finding["type"], message: string): Finding => (
    { type, message: message.replace(/\.$/, ""), path: component.path, line: component.line }
  );
  const loadings = Object.values(component.loading);
  const broken = usage?.checks.filter(({ occasions, followed }) => followed < occasions) ?? [];
  return [
    ...broken.map(({ name, occasions, followed, draft }) =>
      here(
        "disobeyed",
        `${summaries.get(name) ?? name}: broken on ${occasions - followed} of ${
          plural(occasions, "occasion")
        }${draft ? ", by a drafted check" : ""}`,
      )
    ),
    ...usage?.state === "unused"
      ? [here("unused", `It was offered in ${plural(usage.observed, "session")}, and never used`)]
      : [],
    ...inText.map(({ check, message, path, line }): Finding => (
      { type: check === "duplicate" ? "duplicate" : "dead", message, path, line }
    )),
    ...loadings.filter(({ cut }) => cut).map(({ why }) => here("cut-off", why)),
    ...isIdle(component) ? [here("never-loaded", whyIdle(component))] : [],
  ];
}

/** One harness's reason: that of one which finds it and passes it over, if any does. */
function whyIdle({ loading }: Priced): string {
  const all = Object.values(loading);
  return (all.find(({ path }) => path !== undefined) ?? all[0]).why;
}
