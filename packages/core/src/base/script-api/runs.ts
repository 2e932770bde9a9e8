// What a script learns of other runs, and the values of the arguments that are looked up before it starts.
import type { JsonObject } from "../json.ts";
import type { Doubt, Result } from "../result.ts";

/** How a run ended, or where it stands. `status` is that of its result. */
export interface RunEnd {
  runId: string;
  state: "running" | "waiting" | "failed" | "interrupted" | "finished";
  status: string | null;
  /** Whatever its script returned. */
  result: (Result & JsonObject) | null;
}

export interface Landing {
  /** The base branch, and its commit that has the change. */
  branch: string;
  commit: string;
  /** The commit of the run's own branch that was replayed. */
  head: string;
}

export interface BranchWork {
  repository: string;
  /** The repository is a clone in a run's folder. */
  cloned: boolean;
  branch: string;
  /** The branch's commit now, or `null` when it is gone. */
  head: string | null;
  /** The commit that the work sits on, and the local branch that it was started from. */
  base: string;
  baseBranch: string | null;
  dir?: string;
}

/** A workflow, as `run` takes it. */
export interface Maker {
  name: string;
  args: Record<string, unknown>;
}

/** A run, as the latest of its revisions that shipped has left it. */
export interface EarlierRun extends RunEnd {
  /** The whole id of the run that was asked for. */
  asked: string;
  workflow: string;
  /** The arguments of the run that the revisions go back to, and its work item. */
  args: JsonObject;
  item: string;
  /** The workflow whose stages guard the change. */
  maker: Maker;
  succeeded: boolean;
  check?: string;
  doubts: Doubt[];
  /** Why it may not land, with the remedy. */
  refusal?: { reason: string; unlessForced: boolean };
  /** The changes that it builds on, each before those that build on it. */
  after: { name: string; runId: string }[];
  /** The revisions after it, none of which shipped. */
  later: RunEnd[];
  landed?: Landing;
  /** Only of a run with a worktree of its own. */
  work?: BranchWork;
  /** The commit at which the run left its worktree. */
  left?: string;
  /** For the run that a script continues: a commit with the files that its last round left uncommitted. */
  leftovers?: string;
}

/** The value of an argument of the type `change`. */
export interface ReviewTarget {
  name: string;
  base: string;
  head: string;
  pullRequest?: { url: string; title: string; body: string; author: string };
  /** Somebody else's code. `commit` is `head` with the `withheld` files, which steer runs and agents, as in `base`. */
  untrusted?: { commit: string; withheld: string[]; mayCheck: boolean };
}

/** The value of an argument of the type `workflow`. `item` names the argument in which that takes its work item. */
export interface ItemWorkflow {
  name: string;
  item: string;
}

/** One of the `items` that an argument of the type `backlog` brings. Its settings take the place of the run's. */
export interface BacklogItem {
  name: string;
  subject: string;
  text: string;
  after: string[];
  /** The same in every run that has this item. */
  id: string;
  check?: string;
  rounds?: number;
  dir?: string;
  quick?: boolean;
  trailers?: Record<string, string>;
  issue?: { number: number; url: string };
  /** The commit of the base that has it already. */
  shippedAs?: string;
}
