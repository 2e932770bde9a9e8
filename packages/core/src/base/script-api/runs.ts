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
  /** The commits that were replayed are those after `from`, up to `head`. */
  from?: string;
  head: string;
}

export interface Drop {
  because?: string;
  /** The change that was dropped, if this one went because it comes after that. */
  with?: string;
  /** Its commits, and the ref that keeps them. */
  from?: string;
  head?: string;
  kept?: string;
}

export interface BranchWork {
  repository: string;
  /** The repository is a clone in a run's folder. */
  cloned: boolean;
  branch: string;
  /** The change's commit now, or `null` when it is gone. */
  head: string | null;
  /** That commit is on the branch of a backlog or on a base, and its own branch was removed. */
  isBranchless?: boolean;
  /** The commit that the work sits on, and the local branch that it is meant for. */
  base: string;
  baseBranch: string | null;
  dir?: string;
}

/** A workflow, as `run` takes it. */
export interface Maker {
  name: string;
  args: Record<string, unknown>;
  /** It has no implementer of its own, so work that is handed to it gets one first. */
  hasNoRounds?: boolean;
  /** The workflow that it stands in for, which made several commits and cannot take up one change again. */
  standsInFor?: string;
}

/** What is known of a change as a whole, and of each of its parts. */
interface Made extends RunEnd {
  /** The id of its first run. */
  id: string;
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
  landed?: Landing;
  dropped?: Drop;
  /** Only of a run with a worktree of its own. */
  work?: BranchWork;
  /** The commit at which the run left its worktree. */
  left?: string;
  /** The files that only its workflow's own code wrote, and that nobody has edited since. */
  ownFiles?: string[];
  /** The backlog or campaign in whose merge queue it is an item. */
  stack?: string;
  /** The issue that it closes. */
  issue?: { number: number; url: string };
}

/** The commits after `from`, up to `head`, which land as one. */
export interface Part extends Made {
  from: string;
  head: string;
  subject: string;
  /** Of an item: the check of its backlog. */
  sharedCheck?: { command: string; dir: string };
  /** These commits were added to the branch of `id`, and are no item's and no revision's. */
  isAdded?: boolean;
  /** It is only there because the change builds on it, and has been landed or merged. */
  isClosed?: boolean;
}

/** A run, as the latest of its revisions that shipped has left it. */
export interface EarlierRun extends Made {
  /** The whole id of the run that was asked for. */
  asked: string;
  workflow: string;
  /** The arguments of the run that the revisions go back to. */
  args: JsonObject;
  /** The revisions after it, none of which shipped. */
  later: RunEnd[];
  /** What lands with it, in order: the changes that it builds on, and then itself or the items on its branch. */
  parts: Part[];
  /** Only if its branch has a commit for each of several items: those that could be on it, and are not. */
  joining?: Part[];
  /** Those of its items that have landed, and so have left its branch. */
  landedItems?: Part[];
  /** Its branch is not what its parts make, since one was dropped or revised. */
  isStale: boolean;
  /** The commit under the lowest of its open parts. */
  floor?: string;
  /** The open changes that build on it, each after those that it builds on. */
  above: { name: string; runId: string }[];
  /** Another run is at work on it. */
  busy?: string;
  pr?: string;
  /** A run of `follow` is at work on that. */
  isFollowed?: boolean;
  /** What the user types for these, such as `workflows builtin:land`. */
  commands: Record<"land" | "revise" | "drop" | "follow", string>;
  /** Why it cannot be dropped, with the remedy. */
  dropRefusal?: string;
  /** How each of the changes stood that a run on this one may alter, by id. */
  stamps: Record<string, string>;
  /** For the run that a script continues: a commit with the files that its last round left uncommitted. */
  leftovers?: string;
  /** For such a run with `pr`: where the remote had the branch at the start. */
  pushed?: string;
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
  attachments?: Attachment[];
  /** What its earlier tries have shown, for its agents. */
  history?: string;
  tick?: Tick;
  /** Triage has made it `quick`. */
  isSmall?: boolean;
  /** The items that are to take its place, and of one of those, the text of the whole. */
  parts?: string[];
  partOf?: string;
  /** The commit of the base that has it already. */
  shippedAs?: string;
  /** An earlier backlog has tried it, so this one does not. Others can build on it only if it `isDone`. */
  earlier?: { runId?: string; reason: string; isDone: boolean; isOpen?: boolean; head?: string };
}

export interface Correction {
  id: string;
  kind: "revision" | "drop" | "answer" | "steer" | "finding";
  text: string;
  /** The run that has it, and the id and the subject of that run's change. */
  run: string;
  change: string;
  subject: string;
}

/** A rule for agents, with the ids of the corrections that it comes from. */
export interface Rule {
  rule: string;
  cases: string[];
}

export interface Corrections {
  /** Newest first. */
  cases: Correction[];
  /** The ids of those that `learn` has read, and the rules that it has proposed, with the reason of a drop. */
  seen: string[];
  rules: (Rule & { runId: string; dropped?: string })[];
}

/** A file that an item points to by `path`. It has its `text`, or a `copy` whose path starts from the folder of all runs. */
export interface Attachment {
  path: string;
  text?: string;
  copy?: string;
  isImage?: boolean;
}

/** How an item is ticked off in its list. `marks` are what that format finds it by. */
export interface Tick {
  file: string;
  format: string;
  marks: string[];
}
