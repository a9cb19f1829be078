import { remarks } from "../../metrics/remarks.ts";
import { buildMetrics, type MetricsOptions, type MetricsReport } from "../../metrics/report.ts";
import { sessionUsage } from "../../metrics/session_usage.ts";
import {
  comparisonName,
  comparisonTable,
  groupName,
  groupTable,
  itemsCsv,
  itemsTable,
  type Table,
} from "../../metrics/tables.ts";
import { hasErrors, usageError } from "../../platform/errors.ts";
import { writeAtomic } from "../../platform/files.ts";
import { plural } from "../../platform/text.ts";
import { note, paint, print, printJson, table, write } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import { currentRepo } from "../spec/_repo.ts";

interface Flags extends MetricsOptions {
  items?: boolean;
  csv?: string | true;
  html?: string;
  json?: boolean;
}

const RECENT_ITEMS = 10;

export async function report(flags: Flags): Promise<void> {
  const { csv, html, json, since, until } = flags;
  if (csv === true && json) {
    throw usageError("Cannot print both CSV and JSON", "Name a file after --csv");
  }
  if (since && until && since > until) {
    throw usageError("Cannot use a --since that is after --until", "Swap the two dates");
  }
  const { root, config } = currentRepo();
  const metrics = await buildMetrics(root, config, flags, sessionUsage(root, config.eval.prices));
  noteProblems(metrics.findings);
  if (hasErrors(metrics.findings)) exitWith(1);
  if (html) save(html, (await import("../../metrics/page.ts")).metricsPage(metrics));
  if (typeof csv === "string") save(csv, itemsCsv(metrics.items));
  if (json) printJson(metrics);
  else if (csv === true) write(Deno.stdout, itemsCsv(metrics.items));
  else printReport(metrics, flags);
}

function save(path: string, text: string): void {
  writeAtomic(path, text);
  note(`wrote ${path}`);
}

function printReport(metrics: MetricsReport, flags: Flags): void {
  const everyItem = flags.items === true;
  const { items, groups, comparisons, split, ref } = metrics;
  const section = (title: string, content: Table): void => {
    if (content[1].length > 0) print(`${paint("cyan", title)}\n${table(...content)}\n`);
  };
  const shown = everyItem ? items : items.slice(-RECENT_ITEMS);
  if (items.length > 0) {
    section(
      shown.length < items.length ? `The last ${shown.length} items (--items lists all)` : "Items",
      // The drivers are too wide for a first look.
      itemsTable(shown, everyItem),
    );
  }
  for (const group of groups) section(groupName(group), groupTable(group));
  for (const each of comparisons) section(comparisonName(each, split), comparisonTable(each));
  for (const remark of remarks(metrics)) print(paint("dim", remark));
  const filtered = flags.since || flags.until || flags.profile || flags.mode;
  const which = filtered ? ", of those that the flags select" : "";
  print(`stone metrics: ${plural(items.length, "item")} merged into ${ref}${which}.`);
}
