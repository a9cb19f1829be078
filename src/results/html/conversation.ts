// A trial as a conversation: the task, then what the agent said and did, in order.
import type { Data } from "../../platform/data.ts";
import { plural } from "../../platform/text.ts";
import { type Content, type Html, html } from "../../ui/html.ts";

/** The event's field that is shown, and the word before it. */
const STEPS: Record<string, { verb: string; field: string }> = {
  run: { verb: "Ran", field: "command" },
  edit: { verb: "Edited", field: "path" },
  read: { verb: "Read", field: "path" },
  skill: { verb: "Used the skill", field: "name" },
  command: { verb: "Used the command", field: "name" },
  agent: { verb: "Started the agent", field: "name" },
  tool: { verb: "Called", field: "name" },
  hook: { verb: "A hook ran:", field: "command" },
};

/** Whether the events show anything that the agent did or said. */
export function showsConduct(events: readonly Data[]): boolean {
  return events.some(({ type }) => type === "say" || Object.hasOwn(STEPS, String(type)));
}

/** Shows about `limit` characters. Of a longer conversation, the middle is left out. */
export function conversation(events: readonly Data[], limit: number): Html {
  const turns = events.flatMap((event) => turnOf(event, Math.max(300, limit / 4)) ?? []);
  const fitting = (some: readonly Html[]): number => {
    let room = limit / 2;
    return Math.max(2, some.filter(({ markup }) => (room -= markup.length) >= 0).length);
  };
  const first = fitting(turns);
  const cut = turns.length - first - fitting(turns.toReversed());
  const shown = cut > 1
    ? turns.toSpliced(first, cut, html`<li class="dim">${plural(cut, "step")} left out</li>`)
    : turns;
  return html`<ol class="talk" tabindex="0">${shown}</ol>`;
}

function turnOf(event: Data, most: number): Html | undefined {
  const textOf = (field: string): string => {
    const text = String(event[field] ?? "").trim();
    return text.length > most ? `${text.slice(0, most)}…` : text;
  };
  const type = String(event.type);
  if (type === "prompt" || type === "say") {
    const who = type === "prompt" ? "Task" : event.subagent ? "Subagent" : "Agent";
    return html`<li class="${type}"><b>${who}</b>${textOf("text")}</li>`;
  }
  if (!Object.hasOwn(STEPS, type)) return undefined;
  const { verb, field } = STEPS[type];
  const what = [event.server && textOf("server"), textOf(field)].filter(Boolean).join(": ");
  const remarks: Content = [
    Boolean(event.subagent) && html`<span class="dim"> (in a subagent)</span>`,
    Boolean(event.denied) && html`<strong class="bad"> denied</strong>`,
  ];
  return html`<li class="step">${verb} <code>${what}</code>${remarks}</li>`;
}
