import type { QueueOptions } from "pg-boss";
import { WorkflowError } from "../../base/errors.ts";
import type { Query } from "../replica/query.ts";

export const JOBS_SCHEMA = "workflows_jobs";
export const QUEUE = "runs";

/** The least that pg-boss allows. */
export const LEASE_SECONDS = 10;
const DAY = 86_400;

export const JOB_OPTIONS: QueueOptions = {
  heartbeatSeconds: LEASE_SECONDS,
  // The most that pg-boss allows. It is the heartbeat that notices a dead worker.
  expireInSeconds: 14 * DAY,
  retentionSeconds: 365 * DAY,
  // Each takeover is a retry. The limit is for a run that kills every worker that it gets.
  retryLimit: 10,
};

/** Only ever append to this. */
const MIGRATIONS = [
  `create table workflows.pool (single boolean primary key default true check (single), runs_dir text not null);
   create table workflows.runs (
     id text primary key,
     -- What the latest checkpoint says of the run, as JSON.
     summary text not null,
     checkpoint integer not null default 0,
     -- Rises whenever the right to write the run changes hands.
     epoch integer not null default 0,
     -- The job that is to run it, and that job's retry count at the latest claim. No job means that it rests.
     job uuid,
     claimed_retry integer,
     worker text,
     stop_requested boolean not null default false
   );
   create table workflows.checkpoints (
     run text not null references workflows.runs on delete cascade,
     number integer not null,
     epoch integer not null,
     saved_at timestamptz not null default now(),
     -- Gzipped JSON. Each holds only what is new since the checkpoint before.
     journal bytea not null,
     disk bytea,
     primary key (run, number)
   )`,
  `alter table workflows.runs
     -- The usage entries after the latest checkpoint, as JSON.
     add later_costs text,
     -- The ids of its child runs, or null until they have been read from its journal.
     add children text[];
   -- What is on its way to the worker that has a run. A row goes once a checkpoint holds it.
   create table workflows.messages (
     number bigint generated always as identity primary key,
     run text not null references workflows.runs on delete cascade,
     id text not null unique,
     message text not null
   )`,
  // The journals have entries of store format 2 from here on, which an earlier release would misread.
  "select 1",
];

/** Runs inside a transaction. */
export async function migrate(query: Query): Promise<void> {
  await query("select pg_advisory_xact_lock(hashtext('workflows schema'))");
  const [found] = await query<{ name: string | null }>("select to_regclass('workflows.format') as name");
  if (!found?.name) {
    await query("create schema if not exists workflows; create table workflows.format as select 0 as version");
  }
  const [{ version } = { version: 0 }] = await query<{ version: number }>("select version from workflows.format");
  if (version > MIGRATIONS.length) {
    throw new WorkflowError("queue-newer", "the queue was set up by a later version of workflows; upgrade this one");
  }
  for (const migration of MIGRATIONS.slice(version)) await query(migration);
  if (version < MIGRATIONS.length) await query("update workflows.format set version = $1", [MIGRATIONS.length]);
}
