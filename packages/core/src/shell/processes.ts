import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Marker, type ProcessRow, type ProcessTable, systemTable } from "./process-table.ts";

/** Every process of a run inherits this variable, so it can be found after it has left its process group. */
export const RUN_MARKER = "WORKFLOWS_RUN_ID";

/** The time between SIGTERM and SIGKILL, in which Git removes its lock files. */
export const GRACE_MS = 1000;
const POLL_MS = 20;

/** The start times of processes, by their ids. */
export type Sightings = Map<number, string>;

/** What tells a set of processes from all others. Their descendants belong to it too. */
export interface Family {
  groups?: Iterable<number>;
  seen?: Sightings;
  marker?: Marker;
}

export function runMarker(runId: string): Marker {
  return { name: RUN_MARKER, accepts: (value) => value === runId };
}

/** False when no such process is left. A negative `pid` is a process group. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Ends what a run has left: the processes with its marker, and those in the file that its shell kept as `record`. */
export async function endProcesses(runId: string, record?: string, table: ProcessTable = systemTable): Promise<void> {
  await endFamily({ marker: runMarker(runId), seen: record ? readRecord(record) : undefined }, table);
  if (record) rmSync(record, { force: true });
}

export async function endFamily({ groups = [], seen = new Map(), marker }: Family, table: ProcessTable): Promise<void> {
  const ownGroups = [...groups];
  // A process whose parent we end is known by nothing else.
  const marked: Sightings = new Map();
  function find(): number[] {
    const carriers = new Set(marker === undefined ? [] : table.marked(marker));
    if (carriers.size + marked.size + seen.size + ownGroups.length === 0) return [];
    const rows = table.rows();
    const isMarked = ({ pid, started }: ProcessRow): boolean => carriers.has(pid) || marked.get(pid) === started;
    const found = membersOf(rows, { groups: ownGroups, seen }, isMarked);
    for (const { pid, started } of found) marked.set(pid, started);
    return found.map(({ pid }) => pid);
  }

  let left = find().filter((pid) => signalProcess(pid, "SIGTERM"));
  // A process may start another on its way out. One that hangs in the kernel outlives even SIGKILL, so we give up on it.
  for (const start = performance.now(); left.length > 0 && performance.now() - start < 10 * GRACE_MS; ) {
    await sleep(POLL_MS);
    const signal = performance.now() - start < GRACE_MS ? 0 : "SIGKILL";
    left = find().filter((pid) => signalProcess(pid, signal));
  }
}

/**
 * A process that was seen vouches for its group, since each command gets a new one. One that is only `marked` does not:
 * a typed step's children share the group of the terminal's job.
 */
export function membersOf(
  rows: readonly ProcessRow[],
  { groups = [], seen }: Omit<Family, "marker">,
  isMarked: (row: ProcessRow) => boolean = () => false,
): ProcessRow[] {
  const others = rows.filter(({ pid }) => pid !== process.pid);
  const known = others.filter(({ pid, started }) => seen?.get(pid) === started);
  const own = new Set([...groups, ...known.map(({ group }) => group)]);
  const members = new Set(others.filter((row) => own.has(row.group) || isMarked(row)));
  const children = Map.groupBy(others, ({ parent }) => parent);
  for (const { pid } of members) for (const child of children.get(pid) ?? []) members.add(child);
  return [...members];
}

function readRecord(file: string): Sightings {
  try {
    return new Map(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    return new Map(); // There is none, or a power cut has emptied it and ended its processes too.
  }
}
