// What the journal's entries hold. These shapes are the store format: change one only with a migration.
import type { SavedError } from "../errors.ts";
import type { Json, JsonObject } from "../json.ts";

export type EntryType =
  | "run"
  | "inputs"
  | "args"
  | "settings"
  | "attempt"
  | "outcome"
  | "worktree"
  | "worktree-ready"
  | "worktree-lost"
  | "snapshot"
  | "rewind"
  | "call-started"
  | "call-running"
  | "call-moved"
  | "call-succeeded"
  | "call-failed"
  | "call-cancelled"
  | "answer"
  | "transcript"
  | "usage";

/** The `run` entry, always the first. */
export interface RunHeader {
  runId: string;
  workflow: string;
  kind: "script" | "typed";
  title: string;
  /** Where the run was started. */
  cwd: string;
}

/** The `settings` entry. The newest counts. */
export interface Settings {
  /** Overrides the model of every profile. */
  model?: string;
  /** Models by profile name. */
  models?: Record<string, string>;
  /** The model of a typed step that names none. */
  defaultModel?: string;
  /** In US dollars. */
  budget?: number;
  concurrency?: number;
  /** The value of a workflow's `check` argument when none is given. */
  check?: string;
  setup?: string;
  pr?: boolean;
}

/** The `worktree` entry. Paths inside the runs directory are left out, so that it can move. */
export interface WorktreePlan {
  /** The user's checkout, or `null` for the clone in the run directory. */
  checkout: string | null;
  branch: string;
  /** The name that `start` was resolved from, when one was given. */
  base?: string;
  start: string;
}

/** The `call-started` entry. Its detail holds the arguments. */
export interface CallStart {
  /** The `run` call whose child made this call, or 0. */
  parent: number;
  key: string;
  /** The call whose outcome the script got last before it made this one, or 0. */
  cause: number;
  kind: string;
  label: string;
  phase: string | null;
  /** Of an `ask`: the turn before it in its conversation. */
  previous?: number;
  /** Of a `run`: the child's id. */
  runId?: string;
}

export interface Question {
  /** The number of the call that asks. */
  id: number;
  question: string;
  schema?: Json;
  questionnaire?: JsonObject;
  /** Why the last answer was not taken. */
  violation?: string;
}

/** The detail of an `outcome` entry: how one attempt ended. */
export type Ending =
  | { status: "finished"; result: Json; report: string[]; exitCode: number }
  | { status: "failed"; error: SavedError }
  | { status: "waiting"; questions: Question[] }
  /** `cancelledWait` marks a run that was stopped while it waited. */
  | { status: "interrupted"; cancelledWait?: true };

/** The data of an `outcome` entry: what a listing needs. */
export interface OutcomeSummary {
  status: Ending["status"];
  resultStatus?: string;
  /** The totals of all `usage` entries before it. */
  totals: Totals;
}

export interface Totals {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** What the requests with a known price cost, in US dollars. */
  cost: number;
  /** The models that were used and have no known price. */
  unpriced: string[];
}
