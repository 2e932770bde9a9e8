import { existsSync, realpathSync } from "node:fs";
import { createGit } from "@workflows/git";
import { badUsage, positiveInteger } from "../catalog/arguments.ts";
import { projectRoot } from "../catalog/folders.ts";
import type { RunSummary } from "./list.ts";

export interface RunFilter {
  /** Only the runs of the repository that holds this folder, in whichever of its worktrees. */
  cwd?: string;
  /** States, such as `failed`, or the statuses of finished runs, such as `shipped`. A text may have several, with commas. */
  state?: string | readonly string[];
  /** The earliest start: a time ago, such as `12h`, or a date, such as `2025-03-01` or `2025-03-01 18:00`. */
  since?: string;
  /** Only this many of the newest. */
  limit?: number | string;
}

const STATES = ["running", "queued", "paused", "waiting", "failed", "interrupted", "finished", "unfinished"];
const STATUSES = ["shipped", "blocked", "stopped", "done", "partial", "landed", "approved", "changes-requested"];
const UNITS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** The runs that pass every filter, newest first. */
export async function selectRuns<T extends RunSummary>(runs: readonly T[], filter: RunFilter): Promise<T[]> {
  const states = filter.state === undefined ? undefined : readStates([filter.state].flat(), runs);
  const since = filter.since === undefined ? -Infinity : readTime(filter.since.trim());
  const limit = filter.limit === undefined ? Infinity : positiveInteger("limit", filter.limit);
  const isHere = filter.cwd === undefined ? undefined : await inRepository(filter.cwd, runs);
  return runs
    .filter((run) => Date.parse(run.startedAt) >= since && (isHere?.(run) ?? true))
    .filter((run) => !states || wordsFor(run).some((word) => states.includes(word)))
    .sort(newestFirst)
    .slice(0, limit);
}

/** An id has the time only to the second. */
export function newestFirst(a: RunSummary, b: RunSummary): number {
  return `${a.startedAt} ${a.runId}` < `${b.startedAt} ${b.runId}` ? 1 : -1;
}

function wordsFor({ state, status, queue, pausedUntil }: RunSummary): string[] {
  const held = state === "running" && ((pausedUntil && "paused") || (queue && !queue.worker && "queued"));
  return [state, status.toLowerCase(), ...(held ? [held] : [])];
}

function readStates(given: string[], runs: readonly RunSummary[]): string[] {
  const states = given.flatMap((text) => text.split(",")).map((word) => word.trim().toLowerCase());
  const known = new Set([...STATES, ...STATUSES, ...runs.flatMap(wordsFor)]);
  const unknown = states.find((state) => !known.has(state));
  if (unknown === undefined) return states;
  throw badUsage(`no run is ${JSON.stringify(unknown)}; --state takes ${[...STATES, ...STATUSES].join(", ")}`);
}

function readTime(text: string): number {
  if (/^(\d+(\.\d+)?[smhdw])+$/i.test(text)) {
    const parts = [...text.toLowerCase().matchAll(/([\d.]+)(\w)/g)];
    return parts.reduce((time, [, n, unit]) => time - 1000 * Number(n) * (UNITS[unit as string] as number), Date.now());
  }
  // A bare date would be read as UTC, and people mean their own midnight.
  const [, date, clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d\S*))?$/.exec(text) ?? [];
  const time = date ? Date.parse(`${date}T${clock}`) : Number.NaN;
  // February 31 would be read as a day in March.
  if (!Number.isNaN(time) && new Date(`${date}T00:00Z`).toISOString().startsWith(date as string)) return time;
  throw badUsage("--since must be a duration such as 30m, 12h or 7d, or a date such as 2025-03-01");
}

/** Gives the test of whether one of these runs belongs to the repository at `cwd`. */
export async function inRepository(cwd: string, runs: readonly RunSummary[]): Promise<(run: RunSummary) => boolean> {
  const placeOf = (run: RunSummary): string => run.repository ?? run.cwd;
  const here = await mainCheckout(cwd);
  const places = new Set(runs.map(placeOf));
  for (const place of places) if ((await mainCheckout(place)) !== here) places.delete(place);
  return (run) => places.has(placeOf(run));
}

async function mainCheckout(folder: string): Promise<string> {
  const root = projectRoot(folder);
  return existsSync(root) ? realpathSync((await createGit().checkoutOf(root)) ?? root) : root;
}
