// What a trial was asked and what its agent did, kept beside its transcript as one event a line.
import { workTreeFiles } from "../core/layout.ts";
import type { AgentEvent } from "../harness/events/event.ts";
import { loadSessionFormat } from "../harness/events/formats.ts";
import { jsonRows } from "../harness/events/json_rows.ts";
import { TrialEvents } from "../harness/events/trial_events.ts";
import { type Data, isRecord } from "../platform/data.ts";
import { unlessRefused } from "../platform/errors.ts";
import { type Trial, trialFile } from "./trials.ts";

/** The name of the file of events that goes with a transcript. */
export function eventsFileName(transcript: string): string {
  return transcript.replace(/out$/, "events");
}

/** The content of that file. It starts with the task, which not every harness prints. */
export function conversationText(prompt: string, events: readonly AgentEvent[] = []): string {
  const done = events.filter(({ type }) => !["prompt", "offered", "usage"].includes(type));
  return [{ type: "prompt", text: prompt }, ...done]
    .map((event) => `${JSON.stringify({ ...event, key: undefined })}\n`).join("");
}

/**
 * The events of a stored trial, whose fields may be of any type, since files travel. A trial of an
 * earlier release has no file of events, so they are read from what its harness printed.
 */
export function conversationOf(trial: Trial): Data[] {
  const { usage: { transcript }, harness } = trial.row;
  const rowsOf = (name: string | undefined): Data[] => {
    const path = trialFile(trial, name);
    return path ? [...jsonRows(path)].filter(isRecord) : [];
  };
  if (transcript?.endsWith("out") && trialFile(trial, eventsFileName(transcript))) {
    return rowsOf(eventsFileName(transcript));
  }
  const format = /^[\w-]+$/.test(harness) &&
    unlessRefused(() => loadSessionFormat(workTreeFiles(trial.folder), harness));
  if (!format) return [];
  const reader = new TrialEvents(format, "");
  for (const row of rowsOf(transcript)) reader.push(row);
  return reader.finish({}).events.map((event) => ({ ...event }));
}
