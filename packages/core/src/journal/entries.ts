// What the journal's entries hold. These shapes are the store format: change one only with a migration.

import type { Snapshot } from "@workflows/git";
import type { SavedError } from "../base/errors.ts";
import type { Json, JsonObject } from "../base/json.ts";
import type { Usage } from "../base/model.ts";
import type { SavedOptions } from "../base/options/table.ts";
import type { TranscriptEntry } from "../base/transcript.ts";
import type { Questionnaire } from "./questionnaire.ts";
import type { SavedInputs } from "./saved-inputs.ts";

/** Every type of entry. `data` comes with each read, and `detail` only on request. */
export interface Entries {
  run: { data: RunHeader };
  inputs: { detail: SavedInputs };
  args: { detail: JsonObject };
  settings: { data: Settings };
  attempt: { data: { runsDir: string } };
  outcome: { data: OutcomeSummary; detail: Ending };
  worktree: { data: WorktreePlan };
  /** `marked` tells that the worktree's Git record has a mark, so one without it was removed and added again. */
  "worktree-ready": { data?: { marked: true } | null };
  /** The files as an attempt left them. */
  "worktree-left": { data: Snapshot };
  /** The files as a resume found them. */
  "worktree-found": { data: { found: Snapshot; since: string } };
  /** Where work that no call made was saved. */
  "worktree-kept": { data: { ref: string; commit: string } };
  "worktree-lost": object;
  /** `null` when none could be taken. */
  snapshot: { data: Snapshot | null };
  /** Supersedes the entries from `to` up to this one. */
  rewind: { data: { to: number; restores: Restore[] } };
  "call-started": { data: CallStart; detail: JsonObject };
  "call-running": object;
  "call-moved": { data: { cause: number } };
  "call-succeeded": { detail: Json };
  "call-failed": { data: SavedError };
  "call-cancelled": object;
  /** The turn starts over: what it was told and has said so far no longer counts. Its usage does. */
  "call-restarted": object;
  /** The call asks, for the first time or after the answer that had this `violation`. */
  question: { data: { violation?: string } };
  /** An answer that came through the inbox has the `id` of its message. */
  answer: { data?: { id: string } | null; detail: Json };
  /** One for `all` is delivered once in each run and child run. */
  steer: { data: { id: string; all?: boolean }; detail: string };
  "steer-delivered": { data: { id: string } };
  pause: { data: Pause };
  "pause-ended": object;
  transcript: { detail: TranscriptEntry };
  usage: { data: Usage };
  secret: { data: SecretMark };
  /**
   * What a script said between the outcome of the call `cause` and its next wait. A later entry with the same cause
   * replaces it. The engine's own lines have no cause.
   */
  notes: { data: { cause?: number }; detail: Note[] };
}

export type EntryType = keyof Entries;

export type Note = { phase: string | null } & (
  | { type: "log" | "warning"; text: string }
  | { type: "record"; kind: string; data: Json }
);

/** Points at the first place in the journal that holds a secret. */
export interface SecretMark {
  name: string;
  /** How many entries before the mark that place is. */
  back: number;
  /** Without it, the place is in that entry's detail. */
  inData?: { type: string; field: string };
  /** In the JSON text of the detail or the field. */
  start: number;
  end: number;
}

/** A call waits for a time to come. The times are in milliseconds since 1970. */
export interface Pause {
  until: number;
  /** When the wait that this pause is a part of began. */
  since: number;
  reason: string;
  /** Whether it is worth telling the user of: a wait for a provider, or a sleep of a minute or more. */
  long: boolean;
}

/** A worktree that a redo puts back. `call` is the `run` call of its child run, or 0. */
export interface Restore {
  call: number;
  runId: string;
  snapshot: Snapshot;
}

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
export interface Settings extends SavedOptions {
  /** The check that a resume put in the place of the one that the run started with. */
  replacedCheck?: string;
  /** The issue that the item was read from, which the pull request closes. */
  issue?: { number: number; url: string };
  /** The worktree has code that nobody has vouched for, so the agents may run no command. */
  noCommands?: boolean;
}
/** The `worktree` entry. Paths inside the runs directory are left out, so that it can move. */
export interface WorktreePlan {
  /** The user's checkout, or `null` for the clone in the run directory. */
  checkout: string | null;
  branch: string;
  /** The name that `start` was resolved from, when one was given. */
  base?: string;
  start: string;
  /** The subfolder of the checkout in which the user started the run. */
  startedIn?: string;
  /** The working folder, relative to the top of the worktree. */
  dir?: string;
  /** The checkout that a sealed repository is made from. One in the runs directory is relative to that. */
  source?: string;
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
  questionnaire?: Questionnaire & JsonObject;
  /** Of an interactive step: what it asks the user to look at. */
  request?: Json;
  /** The workflow's file and the path of that step, whose `render` can put the question. */
  renderer?: { file: string; step: string };
  /** Why the last answer was not taken. */
  violation?: string;
}

/** The detail of an `outcome` entry: how one attempt ended. */
export type Ending =
  | { status: "finished"; result: Json; report: string[]; exitCode: number }
  | { status: "failed"; error: SavedError; repeated?: Repeated }
  | { status: "waiting"; questions: Question[] }
  /**
   * `cancelledWait` marks a run that was stopped while it waited, `shutdown` one that the user did not stop, and
   * `pausedUntil` one that left its worker for the length of a pause.
   */
  | { status: "interrupted"; cancelledWait?: true; shutdown?: true; pausedUntil?: number };

/** Marks a failure that is the same as that of the attempt before. */
export interface Repeated {
  /** The call that failed, if one did. */
  call?: { id: number; kind: string; label: string };
  /** The turn from which a redo could take another course. */
  from?: number;
}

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
