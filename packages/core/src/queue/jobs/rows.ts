import { errorCode, WorkflowError } from "../../base/errors.ts";
import type { QueuedEnd, RunSummary } from "../../inspect/list.ts";
import { childrenIn, type RunVersion, readJournal } from "../replica/checkpoints.ts";
import type { Query } from "../replica/query.ts";
import type { Database, Transaction } from "./database.ts";
import { JOBS_SCHEMA, LEASE_SECONDS, QUEUE } from "./schema.ts";

export interface RunRow {
  id: string;
  summary: string;
  checkpoint: number;
  epoch: number;
  job: string | null;
  /** A worker has it, or will take it. */
  live: boolean;
  /** A worker has taken its present job. That one may have died since. */
  claimed: boolean;
  /** Who has it now. */
  worker: string | null;
  /** Why its latest start failed, while it waits for the next one. */
  obstacle: string | null;
}

export interface QueuedRun extends RunSummary {
  /** `obstacle` is why a worker could not start the run, which waits for another try. */
  queue: { worker: string | null; obstacle?: string; end?: QueuedEnd };
}

export interface JobData {
  runId: string;
  /** How many starts in a row have failed, and why the last one did. */
  failedStarts?: { count: number; reason: string };
}

export interface JobOptions extends Omit<JobData, "runId"> {
  priority?: number;
  /** In seconds. */
  startAfter?: number;
}

const SELECT = `
  select run.id, summary, checkpoint, epoch, run.job,
    coalesce(job.state in ('created', 'retry', 'active'), false) as live,
    coalesce(job.state in ('retry', 'active') and claimed_retry is not null, false) as claimed,
    case when job.state = 'active' and job.heartbeat_on > now() - interval '${LEASE_SECONDS} seconds'
      then run.worker end as worker,
    case when job.state = 'created' then job.data #>> '{failedStarts,reason}' end as obstacle
  from workflows.runs run left join ${JOBS_SCHEMA}.job job on job.name = '${QUEUE}' and job.id = run.job`;

export function allRows(query: Query): Promise<RunRow[]> {
  return query(`${SELECT} order by run.id collate "C" desc`);
}

/** `given` is a whole run id, its last 8 characters, or a prefix that only one run has. */
export function findRow(query: Query, given: string): Promise<RunRow> {
  return findWhere(query, given, matches("run.id"));
}

/** As `findRow`, but an id that names no run may name one of a run's children. */
export async function findCaller(query: Query, given: string): Promise<RunRow> {
  try {
    return await findRow(query, given);
  } catch (error) {
    if (errorCode(error) !== "no-run") throw error;
  }
  // The first schema kept no list of them.
  for (const { id, checkpoint } of await query<RunVersion>(
    "select id, checkpoint from workflows.runs where children is null",
  )) {
    const children = childrenIn(await readJournal(query, id, { upTo: checkpoint }));
    await query("update workflows.runs set children = $3 where id = $1 and checkpoint = $2", [
      id,
      checkpoint,
      children,
    ]);
  }
  return findWhere(query, given, `exists (select from unnest(children) child where ${matches("child")})`);
}

function matches(id: string): string {
  return `$1 <> '' and (starts_with(lower(${id}), $1) or right(${id}, 8) = $1)`;
}

async function findWhere(query: Query, given: string, where: string): Promise<RunRow> {
  const text = `${SELECT} where ${where} order by run.id desc limit 10`;
  const rows = await query<RunRow>(text, [given.trim().toLowerCase()]);
  if (!rows[0]) throw noRun(given);
  if (rows.length === 1) return rows[0];
  const ids = rows.map(({ id }) => id).join(", ");
  throw new WorkflowError("ambiguous-run", `${given} matches several queued runs; give one, such as ${ids}`);
}

export async function readRow(query: Query, runId: string): Promise<RunRow> {
  const [row] = await query<RunRow>(`${SELECT} where run.id = $1`, [runId]);
  if (row) return row;
  throw noRun(runId);
}

export function summaryOf({ summary, live, worker, obstacle }: RunRow): QueuedRun {
  const { pausedUntil, pauseReason, end, ...saved } = JSON.parse(summary);
  const running = live && { state: "running", status: "unfinished", endedAt: undefined };
  const paused = live && Date.parse(pausedUntil) > Date.now() && { pausedUntil, pauseReason };
  return {
    ...saved,
    ...running,
    ...paused,
    queue: { worker, ...(obstacle && { obstacle }), ...(!live && end && { end }) },
  };
}

/** Gives the run a new job. An older one that still comes up finds that it is not the run's, and ends. */
export async function sendJob(
  { boss }: Database,
  { query, db }: Transaction,
  runId: string,
  { failedStarts, ...options }: JobOptions = {},
): Promise<void> {
  const job = await boss.send(QUEUE, { runId, failedStarts } satisfies JobData, { ...options, db });
  await query("update workflows.runs set job = $2, claimed_retry = null, worker = null where id = $1", [runId, job]);
}

function noRun(given: string): WorkflowError {
  return new WorkflowError("no-run", `no run ${given} in the queue`);
}
