// What a checkpoint holds, and how it is written and read. These shapes are the queue's format.
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Snapshot } from "@workflows/git";
import type { Entry, Store } from "@workflows/store";
import { WorkflowError } from "../../base/errors.ts";
import { megabytes } from "../../base/limits.ts";
import { queuedEnd } from "../../changes/facts.ts";
import { pauseOf, summarize } from "../../inspect/list.ts";
import { hasRole } from "../../journal/call-kinds.ts";
import { lastEntry, type SavedEntry } from "../../journal/read.ts";
import type { Query } from "./query.ts";

const CHECKPOINT_BYTES = 100 * 1024 * 1024;

/** `content` is in base64. `null` stands for a path that was removed. */
export type SavedFile = { mode: number; content: string } | { link: string } | { folder: true } | null;

export interface SavedRepository {
  /** Of a clone in a run directory. Any other repository has to be on each worker already. */
  url?: string;
  /** Of a sealed one: the repository that it was made from. */
  source?: string;
  /** The commits that packs build on. */
  bases: string[];
  /** The refs that the run made or moved. */
  refs: Record<string, string>;
}

export interface SavedWorktree {
  /** The `run` call of its child run, or 0. */
  call: number;
  repository: string;
  branch: string;
  start: string;
  /** The branch that is checked out, which a command may have switched. */
  current?: string;
  snapshot: Snapshot;
}

/** What a repository has gained, in base64. */
export interface NewObjects {
  pack?: string;
  /** The contents of the files that Git LFS keeps outside the pack. */
  lfs?: string[];
}

/** The changes on the disk since the checkpoint before, by path. A path is relative to the runs directory. */
export interface DiskChanges {
  files: Record<string, SavedFile>;
  repositories: Record<string, SavedRepository & NewObjects>;
  worktrees: Record<string, SavedWorktree | null>;
}

/** A run as of one of its checkpoints. */
export interface RunVersion {
  id: string;
  checkpoint: number;
}

export interface Checkpoint {
  /** From 1. */
  number: number;
  summary: string;
  /** The ids of the child runs that start in it. */
  children: string[];
  journal: Buffer;
  disk: Buffer | null;
}

/** The journal as it stands at this moment. */
export interface Cut {
  entries: Entry[];
  summary: string;
}

export function cutJournal(store: Store, after: number): Cut {
  const run = summarize(store, false);
  const summary = { ...run, ...pauseOf(store), end: queuedEnd(store, run) };
  return { entries: store.read({ after, details: true }), summary: JSON.stringify(summary) };
}

export async function encode(number: number, { entries, summary }: Cut, disk?: DiskChanges): Promise<Checkpoint> {
  checkSize(entries.reduce((sum, { detail }) => sum + (detail?.length ?? 0), 0));
  const pack = (value: unknown): Promise<Buffer> => promisify(gzip)(JSON.stringify(value));
  return {
    number,
    summary,
    children: childrenIn(entries),
    journal: await pack(entries),
    disk: disk ? await pack(disk) : null,
  };
}

export function childrenIn(entries: readonly Entry[]): string[] {
  return (entries as SavedEntry[]).flatMap(({ type, data }) =>
    type === "call-started" && hasRole(data, "child") ? (data.runId ?? []) : [],
  );
}

export function checkSize(bytes: number, largest?: string, limit: number = CHECKPOINT_BYTES): void {
  if (bytes <= limit) return;
  const problem = `one step left over ${megabytes(limit)} ${largest ? `(${largest})` : "of output"}`;
  const remedy = "keep large files where Git ignores them, or run it without --queue";
  // Error checkpoint-too-large: One step left too much data to save.
  throw new WorkflowError("checkpoint-too-large", `${problem}, which is the limit of a checkpoint; ${remedy}`);
}

/**
 * Saves all of a checkpoint or none, and gives false if `epoch` is no longer the run's. Safe to repeat when the answer
 * was lost. With `rest`, the run also gives up its job.
 */
export async function writeCheckpoint(
  query: Query,
  { runId, epoch }: { runId: string; epoch: number },
  { number, summary, children, journal, disk }: Checkpoint,
  { rest = false }: { rest?: boolean } = {},
): Promise<boolean> {
  // It is one statement, so that a worker that freezes holds no lock.
  const fenced = await query(
    `with fenced as (
       update workflows.runs set checkpoint = $3, summary = $4, job = case when $7 then null else job end,
         children = case when checkpoint < $3 and children is not null then children || $8::text[] else children end,
         later_costs = null
       where id = $1 and epoch = $2 and checkpoint in ($3 - 1, $3) returning id
     ), saved as (
       insert into workflows.checkpoints (run, epoch, number, journal, disk)
       select id, $2, $3, $5::bytea, $6::bytea from fenced on conflict do nothing
     )
     select id from fenced`,
    [runId, epoch, number, summary, journal, disk, rest, children],
  );
  return fenced.length > 0;
}

/** Saves what the requests since the latest checkpoint cost, when the files allow no further one. Fenced as above. */
export async function writeCosts(
  query: Query,
  { runId, epoch }: { runId: string; epoch: number },
  { entries, summary }: Cut,
): Promise<boolean> {
  const costs = JSON.stringify(entries.filter(({ type }) => type === "usage"));
  const text = "update workflows.runs set later_costs = $3, summary = $4 where id = $1 and epoch = $2 returning id";
  return (await query(text, [runId, epoch, costs, summary])).length > 0;
}

/**
 * Adds those costs to a copy of the journal, from where the next checkpoint takes them. The number of a call that was
 * lost with its worker will be given again, so its costs go to the run itself.
 */
export async function addLaterCosts(query: Query, { id, checkpoint }: RunVersion, store: Store): Promise<void> {
  const text = "select later_costs from workflows.runs where id = $1 and checkpoint = $2";
  const [row] = await query<{ later_costs: string | null }>(text, [id, checkpoint]);
  if (!row?.later_costs) return;
  const last = lastEntry(store, "call-started")?.call ?? 0;
  const costs: Entry[] = JSON.parse(row.later_costs);
  store.append(costs.map((entry) => ({ ...entry, call: entry.call > last ? 0 : entry.call })));
}

interface Range {
  after?: number;
  upTo: number;
}

export async function readJournal(query: Query, runId: string, range: Range): Promise<Entry[]> {
  const parts: Entry[][] = [];
  for await (const entries of readColumn<Entry[]>(query, runId, "journal", range)) parts.push(entries);
  return parts.flat();
}

export function readDisk(query: Query, runId: string, upTo: number): AsyncGenerator<DiskChanges> {
  return readColumn(query, runId, "disk", { upTo });
}

/** Reads a page at a time, so that memory holds a few checkpoints and not the run's whole history. */
async function* readColumn<T>(query: Query, runId: string, column: string, range: Range): AsyncGenerator<T> {
  for (let after = range.after ?? 0; after < range.upTo; after += 16) {
    const rows = await query<{ bytes: Buffer | null }>(
      `select ${column} as bytes from workflows.checkpoints where run = $1 and number > $2 and number <= $3
       order by number`,
      [runId, after, Math.min(after + 16, range.upTo)],
    );
    for (const { bytes } of rows) if (bytes) yield JSON.parse((await promisify(gunzip)(bytes)).toString());
  }
}
