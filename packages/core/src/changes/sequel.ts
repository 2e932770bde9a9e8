// What happened to a run after it ended. Its store is closed by then, so later runs leave small files in its folder.

import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hash } from "../base/on-demand.ts";
import { runPaths } from "../base/paths.ts";
import { RUN_ID } from "../base/run-id.ts";
import type { Drop, Landing } from "../base/script-api/runs.ts";
import type { FollowingEnd } from "../calls/earlier-run.ts";

export interface Follower {
  runId: string;
  /** What it has seen, and leaves alone. */
  remarks?: string[];
  /** The revision or the replay that it has begun since it last looked. */
  begun?: string;
  ended?: FollowingEnd;
  /** The change's latest revision at the time of this note. */
  after?: string;
}

/** Each is a file `<name>.json`. `pulled` names the repository that a queued run's branch was brought into. */
interface Notes {
  landed: Landing;
  dropped: Drop;
  pr: string;
  pulled: string;
  /** The run that last took the change's lock. */
  holder: string;
  /** The run that last followed the change's pull request, and the one that a run with `follow` has made for that. */
  follower: Follower;
  "followed-by": string;
  /** Of a follower: the run that each of its calls has started, and what that has used. */
  started: Record<string, { runId: string; cost?: number; requests?: number }>;
}

/** Each is a file of lines: runs that it has to do with, or commits that it sat on or has pushed. */
type List = "revises" | "revisions" | "uppers" | "continued" | "follows" | "bases" | "pushed";

export function readNote<Name extends keyof Notes>(runsDir: string, id: string, name: Name): Notes[Name] | undefined {
  const text = read(join(runsDir, id, `${name}.json`));
  return text && JSON.parse(text);
}

export function writeNote<Name extends keyof Notes>(
  runsDir: string,
  id: string,
  name: Name,
  value?: Notes[Name],
): void {
  const file = join(runsDir, id, `${name}.json`);
  if (value === undefined) rmSync(file, { force: true });
  else write(file, JSON.stringify(value));
}

export function readList(runsDir: string, id: string, name: List): string[] {
  const lines = (read(join(runsDir, id, name)) ?? "").split("\n");
  return lines.filter((line) => (name === "bases" || name === "pushed" ? /^\w{40,}$/ : RUN_ID).test(line));
}

export function addToList(runsDir: string, id: string, name: List, line: string): void {
  mkdirSync(join(runsDir, id), { recursive: true, mode: 0o700 });
  appendFileSync(join(runsDir, id, name), `${line}\n`, { flush: true });
}

/** The run that the revisions go back to, and those, oldest first. The same for each of them. `runId` is a whole id. */
export function sequelOf(runsDir: string, runId: string): { first: string; revisions: string[] } {
  const first = readList(runsDir, runId, "revises").find((id) => existsSync(join(runsDir, id))) ?? runId;
  return {
    first,
    revisions: readList(runsDir, first, "revisions").filter((id) => existsSync(runPaths(runsDir, id).store)),
  };
}

/** The end of a branch that we have named. */
export const RUN_BRANCH = /\/(\d{8}T\d{6}-[0-9a-f]{8})$/;

const ownerFile = (runsDir: string, repository: string, branch: string): string =>
  join(runsDir, ".branches", hash("sha1", `${repository}\0${branch}`));

/** The run that has made a branch, if one has. */
export function ownerOf(runsDir: string, repository: string, branch: string): string | undefined {
  return RUN_BRANCH.exec(branch)?.[1] ?? read(ownerFile(runsDir, repository, branch));
}

/** For a new run with a worktree, so that a change can find those that start from its branch. */
export function noteBranch(
  runsDir: string,
  runId: string,
  work: { repository: string; branch: string; base?: string },
): void {
  const { repository, branch, base = "" } = work;
  if (!RUN_BRANCH.test(branch)) write(ownerFile(runsDir, repository, branch), runId);
  const lower = ownerOf(runsDir, repository, base);
  if (lower && existsSync(join(runsDir, lower))) addToList(runsDir, lower, "uppers", runId);
}

function read(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.${process.pid}`, text, { flush: true });
  renameSync(`${file}.${process.pid}`, file);
}
