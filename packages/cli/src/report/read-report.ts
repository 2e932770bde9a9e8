import {
  type Brief,
  type LogEntry,
  type RunsOptions,
  readBrief,
  readLog,
  readStanding,
  type ShownRun,
  type Standing,
  secretMask,
  showRun,
} from "@workflows/core";
import { plain } from "../output/print.ts";
import { allCalls, type Clock, clockOf, withoutBookkeeping } from "./clock.ts";
import { type Ship, shipsOf } from "./ships.ts";

/** All that the views of a run draw on. Its texts are fit to be shown. */
export interface Report {
  run: ShownRun;
  standing: Standing;
  /** Of its change, if it has one. */
  brief?: Brief;
  entries: LogEntry[];
  clock: Clock;
  /** The run itself, if it uses the stages. */
  ship?: Ship;
  /** The child runs that do. */
  children: Ship[];
  /** Hides the secrets in a text that comes from elsewhere, such as a patch. */
  mask(text: string): string;
}

export async function readReport(id: string, options: RunsOptions): Promise<Report> {
  // Prompts and replies are most of a long run, so each is read only once.
  const run = withPlainTexts(showRun(id, { ...options, details: "brief" }));
  const entries = withPlainTexts(readLog(run.runId, { ...options, brief: true }).entries);
  run.calls = withoutBookkeeping(run.calls);
  const calls = new Map(allCalls(run.calls).map((call) => [call.id, call]));
  for (const entry of entries) {
    const call = calls.get(entry.call.id);
    if (call && entry.type === "prompt") call.args ??= { prompt: entry.text };
  }
  const mask = secretMask(run.parent?.runId ?? run.runId, options);
  const standing = withPlainTexts(structuredClone(await readStanding(run.runId, options)));
  const brief =
    run.worktree && withPlainTexts(structuredClone(await readBrief(run.runId, options).catch(() => undefined)));
  return { run, standing, brief, entries, clock: clockOf(run, entries, Date.now()), ...shipsOf(run), mask };
}

/** Takes the terminal's colours out of every text in it. In place, since a copy would double the memory of a long run. */
export function withPlainTexts<T>(value: T): T {
  if (typeof value === "string") return (/[^\P{Cc}\n\t]/u.test(value) ? plain(value) : value) as T;
  if (typeof value === "object") for (const key in value) value[key] = withPlainTexts(value[key]);
  return value;
}
