// What happened to a run after it ended. Its store is closed by then, so later runs leave small files in its folder.

import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPaths } from "../base/paths.ts";
import { RUN_ID } from "../base/run-id.ts";
import type { Landing } from "../base/script-api/runs.ts";

export interface Sequel {
  /** The run that the revisions go back to. */
  first: string;
  /** Oldest first, in any state. */
  revisions: string[];
  landed?: Landing;
}

/** The same for a run, a child run and each of their revisions. `runId` is a whole id. */
export function sequelOf(runsDir: string, runId: string): Sequel {
  const idsIn = (owner: string, file: string): string[] =>
    (read(join(runsDir, owner, file)) ?? "").split("\n").filter((id) => RUN_ID.test(id));
  const first = idsIn(runId, "revises").find((id) => existsSync(join(runsDir, id))) ?? runId;
  const revisions = idsIn(first, "revisions").filter((id) => existsSync(runPaths(runsDir, id).store));
  const landed = read(join(runsDir, first, "landed.json"));
  return { first, revisions, ...(landed && { landed: JSON.parse(landed) }) };
}

export function noteRevision(runsDir: string, first: string, revision: string): void {
  writeFileSync(join(runsDir, revision, "revises"), `${first}\n`, { flush: true });
  appendFileSync(join(runsDir, first, "revisions"), `${revision}\n`, { flush: true });
}

export function noteLanding(runsDir: string, first: string, landing: Landing): void {
  const file = join(runsDir, first, "landed.json");
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(landing), { flush: true });
  renameSync(`${file}.${process.pid}`, file);
}

function read(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}
