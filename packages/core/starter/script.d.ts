// The globals and the stages of a workflow script. `workflows init` copies this file; copy it again after an upgrade.

// biome-ignore-all lint/correctness/noUnusedVariables: they are global
// biome-ignore-all lint/suspicious/noExplicitAny: only a script knows its shapes

interface About extends Pick<BacklogItem, "attachments" | "history" | "tick" | "partOf"> {
  /** The titles of the other items. */
  others?: string[];
  /** Its planner may end it, since the backlog knows how to go on from there. */
  mayEnd?: boolean;
  /** No judge is worth its cost. */
  isUnscored?: boolean;
}

interface Advance {
  branch: string;
  /** The commit that the branch must still be at. */
  from: string;
  to: string;
  /** Only says whether it would move. */
  dryRun?: boolean;
  /** A commit with uncommitted files that are saved, so a checkout that has exactly those may lose them. */
  saved?: string;
}

type Advanced =
  | {
      moved: true;
    }
  /** `refused` says what stands in the way. Without it, the branch is at `tip` and no longer at `from`. */
  | {
      moved: false;
      tip: string | null;
      refused?: string;
    };

/** Waits until the budget should cover the child runs under way and one more. Gives `false` if it does not and none runs. */
declare function afford(): Promise<boolean>;

/** One turn in a new session. Gives the reply's text, or with `schema` the answer. */
declare function agent(
  prompt: string,
  options: AgentOptions & {
    schema: object;
  },
): Promise<ScriptValue>;

declare function agent(prompt: string, options?: AgentOptions): Promise<string>;

interface AgentOptions extends AskOptions {
  /** A profile in `agents/`. The default is `default`. */
  as?: string;
  /** Works in a new worktree from the current commit, which is removed if the agent leaves it untouched. */
  isolation?: "worktree";
}

interface Amendment extends Pick<Replay, "aside"> {
  commit: string;
  /** The commit whose files it gets. */
  head: string;
  /** The check that has passed on those files, which a commit of the stages then names. Any other proof goes. */
  check?: string;
  /** A commit that names no check, or this one, stays as it is. */
  onlyRenames?: boolean;
  /** New values for trailers that it has. */
  trailers?: Record<string, string>;
}

/** The stages only add to these. */
interface Appended {
  readonly memory: string[];
  readonly followUps: string[];
  readonly steers: string[];
  /** Of several on one topic the last counts, and one without a text takes the others back. */
  readonly cautions: {
    topic: string;
    text?: string;
  }[];
}

/** The values of `meta.args`, and with `worktree: true` also `start`, the start commit. */
declare const args: Readonly<Record<string, ScriptValue>>;

interface AskOptions {
  /** A JSON Schema. The model answers through the `respond` tool, and the call gives the checked answer. */
  schema?: object;
  /** The call's name in `workflows show`. It is no part of the call's identity. */
  label?: string;
  /** `<provider>/<id>`, in place of the profile's. */
  model?: string;
  thinking?: "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  /** PNG, JPEG, GIF or WebP files that go with the prompt. A relative path starts from `runDir`. */
  images?: string[];
  /** When the turn ends, so does every process that this session's agent has started. */
  endProcesses?: boolean;
}

interface Assessment extends Pick<ShipResult, "score" | "answers" | "checked" | "evidence" | "reason" | "warnings"> {
  status: "approved" | "changes-requested";
  subject: string;
  base: string;
  head: string;
  findings: Finding[];
  followUps?: string[];
  /** What was measured, in sentences. */
  facts?: string[];
  /** The URL of the review that was posted. */
  comment?: string;
  /** After `mend`: the branch that has the fixes and the findings that they answer, or the branch of a failed attempt. */
  branch?: string | null;
  fixed?: Finding[];
  attempt?: string;
  rounds?: number;
}

/** A file that an item points to by `path`. It has its `text`, or a `copy` whose path starts from the folder of all runs. */
interface Attachment {
  path: string;
  text?: string;
  copy?: string;
  isImage?: boolean;
}

/** One of the `items` that an argument of the type `backlog` brings. Its settings take the place of the run's. */
interface BacklogItem {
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
  issue?: {
    number: number;
    url: string;
  };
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
  earlier?: {
    runId?: string;
    reason: string;
    isDone: boolean;
    isOpen?: boolean;
    head?: string;
  };
}

interface BranchWork {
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

type BuiltInPrompt =
  | "plan"
  | "challenge"
  | "handoff"
  | "implement"
  | "resolve"
  | "review"
  | "judge"
  | "message"
  | "split"
  | "triage"
  | "requeue"
  | "learn";

interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted";
  /** In bytes. 0 where there is no file, and for a submodule. */
  size: number;
  sizeBefore: number;
}

interface CheckOptions {
  commit?: string;
  fresh?: boolean;
  /** With `fresh`: the folder of the repository to run in, in place of the working folder. */
  dir?: string;
  /** With `fresh`: the files that match `globs` are as in this commit. For a sealed `run` it may be any of the original. */
  testsFrom?: string;
  globs?: string[];
  retries?: number;
  timeoutMs?: number;
  logFile?: string;
  /** With `fresh`: a pass on the same files in an earlier run counts, and this one counts for later runs. */
  remember?: boolean;
  /** It runs although an earlier run has seen it pass. */
  again?: boolean;
  /** A failure on reused dependencies is not tried again from nothing. */
  trustsInstall?: boolean;
  /** It is not the run's check, so `resume --check` does not replace it. */
  verbatim?: boolean;
  /** `true` confines it, and the set-up of a fresh checkout, even if the run is not confined. */
  confine?: boolean;
}

interface CheckResult {
  command: string;
  code: number;
  /** The start and the end of both streams. */
  stdout: string;
  ms: number;
  tries: number;
  /** What the install and the set-up of a fresh checkout took. */
  installMs?: number;
  /** The part of that which went to copying an install that is kept. */
  copyMs?: number;
  setUpMs?: number;
  /** From the run's `testReport`, or from Cargo's output. */
  tests?: Tests;
  ranNoTest?: true;
  /** It failed with an error of a compiler, a linker or an import. */
  doesNotBuild?: true;
  /** It is the result of an earlier run. */
  remembered?: true;
  /** The limit that ended it. */
  timedOutAfterMs?: number;
  /** It was the install or the set-up that failed, so the check never ran. */
  setUpFailed?: true;
  /** What confinement refused it, each with the remedy. */
  refused?: string[];
  /** Of a fresh check that passed: why it may have tested another copy of the project, and the remedy. */
  otherCopy?: string;
}

/** A line for `sh -c`, or a program and its arguments, which no shell sees. */
type Command = string | readonly string[];

interface CommandOptions {
  /** The command's standard input. Large text goes here. */
  input?: string;
  /** Relative to the script's directory. */
  cwd?: string;
  env?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** The call fails when the command takes longer. */
  timeoutMs?: number;
  /** The call's name in `workflows show` and in its error. It is no part of the call's identity. */
  label?: string;
  /** `false` runs it with all of the user's rights in a confined run, and `true` confines it in any run. */
  confine?: boolean;
}

/** `rejected` is what a hook printed when it refused. */
type Committed =
  | {
      commit: string;
      tree: string;
    }
  | {
      rejected: string;
    };

declare const console: Readonly<Record<"log" | "info" | "warn" | "error" | "debug", typeof log>>;

interface Correction {
  id: string;
  kind: "revision" | "drop" | "answer" | "steer" | "finding";
  text: string;
  /** The run that has it, and the id and the subject of that run's change. */
  run: string;
  change: string;
  subject: string;
}

interface Corrections {
  /** Newest first. */
  cases: Correction[];
  /** The ids of those that `learn` has read, and the rules that it has proposed, with the reason of a drop. */
  seen: string[];
  rules: (Rule & {
    runId: string;
    dropped?: string;
  })[];
}

/** What people have corrected and reviews have found, in the `last` runs of this repository. */
declare function corrections(options?: { last?: number }): Promise<Corrections>;

/** Each round may replace these. */
interface Current {
  round: number;
  /** The commit that the change sits on, and its newest commit. */
  base: string;
  head: string;
  /** What the next implementer is to do, and the last one's reply. */
  handoff?: string;
  reply?: string;
  /** The planner has found that no implementer should start. */
  ended?: Verdict;
  /** The text of the last review. */
  review?: string;
  /** Why this round has ended early. */
  sentBack?: SentBack;
  evidence: Evidence;
  settings: Omit<ScriptSettings, "steers">;
  check?: string;
  /** What else the reviewer and the judge have to know. */
  remarks?: string;
  /** The newest commit that has passed the gate. */
  gated: string;
  /** The commits up to this one are the work's, whichever branches have them. */
  own?: string;
  /** A round that leaves this tree has changed nothing. */
  unchanged?: string;
  /** What the set-up made is gone from the worktree, and the check may need it. */
  needsSetUp?: boolean;
  /** Of a landing: the conflict that the files have. */
  conflict?: Replayed["conflict"];
  hadConflict?: boolean;
  /** The files that only the workflow's own code has written, and the commit from which such files were taken out. */
  ownFiles: string[];
  setAsideFrom?: string;
  lastSentBack?: SentBack;
  verdict?: "SHIP" | "FIX";
  /** The last reviewer, how many notes it has been told, the commit that it read, and whether it approved. */
  reviewer?: {
    session: Session;
    told: number;
  };
  reviewed?: string;
  approved?: boolean;
  judgement?: Judgement;
  editedTests?: string[];
  /** Settles when the base's check is over. No agent waits for it. */
  checkingBase?: Promise<void>;
  /** The choices that the item left open, and what the reviewers suspected and could not show. */
  assumptions: string[];
  suspicions?: string[];
  /** The judge's findings on rules, tests or edges have been sent back once. */
  wasPolished?: boolean;
  /** The mutants that are being tried. */
  mutating?: Promise<Mutants | null>;
  /** The failing tests that are excused. */
  knownFailures?: string[];
  /** How many tool calls the earlier reviewers have made, and the commands of the last. */
  reviewerCalls?: number;
  reviewerRan?: string[];
  checks: Partial<
    Record<
      "base" | "round" | "fresh",
      CheckResult & {
        commit: string;
      }
    >
  >;
}

/** A reason to read a change before it lands. One that `blocks` keeps it from landing without force. */
interface Doubt {
  kind:
    | "score"
    | "unchecked"
    | "unjudged"
    | "warning"
    | "finding"
    | "assumption"
    | "suspicion"
    | "revision"
    | "edited"
    | "after";
  text: string;
  blocks: boolean;
}

interface Drop {
  because?: string;
  /** The change that was dropped, if this one went because it comes after that. */
  with?: string;
  /** Its commits, and the ref that keeps them. */
  from?: string;
  head?: string;
  kept?: string;
}

interface Dropped {
  status: "dropped" | "restored" | "stopped";
  reason: string;
  /** With those that went along. */
  changes: {
    runId: string;
    subject: string;
    kept?: string;
  }[];
  report: string[];
}

/** A line that one side added or removed, and that the result has as it was before. */
interface DroppedLine {
  side: "change" | "base";
  path: string;
  /** With its `+` or `-`. */
  line: string;
}

/** A run, as the latest of its revisions that shipped has left it. */
interface EarlierRun extends Made {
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
  above: {
    name: string;
    runId: string;
  }[];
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

interface Evidence {
  base?: "passed" | "failed";
  fresh?: "passed" | "failed";
  oldTests?: "unchanged" | "passed" | "failed" | "weakened" | "unknown";
  newTests?: "none" | "fail-on-base" | "do-not-build" | "pass-on-base" | "unknown";
  flaky?: boolean;
  tests?: TestFacts;
  mutants?: Mutants;
  weakenings?: Weakening[];
}

/** Gives the outcome for any exit code, so a resume does not run a failing command again. */
declare function exec(
  command: Command,
  options?: CommandOptions,
): Promise<{
  code: number;
  stdout: string;
  stderr: string;
}>;

/** What a pull request asks for. Only the words of people who can write to the repository, and of trusted bots, count. */
interface Feedback {
  state: "OPEN" | "CLOSED" | "MERGED";
  /** Its last commit, and the branch that it is aimed at. */
  head: string;
  base: string;
  isConflicting: boolean;
  /** The user has begun a review and not sent it. */
  isReviewing: boolean;
  /** A check is still running. */
  isChecking: boolean;
  /** The unresolved ones that have a new comment. */
  threads: ReviewThread[];
  /** The new summaries of reviews, and the new comments in the conversation. */
  remarks: Remark[];
  /** Those that fail on the last commit, and not on the base. */
  checks: {
    id: string;
    name: string;
    url?: string;
    log: string;
  }[];
  /** The names of the checks that fail on both. */
  failingOnBase: string[];
  /** How many comments of other people were left out. */
  ignored: number;
  /** Why some checks could not be read, with the remedy. */
  unread?: string;
}

interface Finding {
  /** What else was said of the same problem. */
  also?: string[];
  /** From the top of the repository. */
  file: string;
  line: number;
  message: string;
  by: string;
  blocking: boolean;
}

/** Settled when the work begins. */
interface Fixed {
  readonly item: string;
  readonly subject: string;
  readonly start: string;
  readonly options: WorkOptions;
  readonly reopened?: Reopened;
  readonly about: About;
  readonly directory: string;
  readonly where: {
    branch?: string;
  };
  readonly patches: string;
  /** Patterns that take paths out of `protect`. */
  readonly spared: readonly string[];
}

interface Followed {
  status: "merged" | "closed" | "stopped";
  runId: string;
  url: string;
  reason: string;
  revisions: number;
  /** What the revisions have cost, in US dollars. */
  cost: number;
}

interface FollowOptions {
  /** How often to look. The default is two minutes. */
  everyMs?: number;
  /** The most revisions. The default is five. A replay counts only if agents took part. */
  revisions?: number;
}

/** Each method is a durable call, and is safe to repeat. */
declare const git: ScriptGit;

/** Where a method of `git` works. By default that is the script's worktree, or else the checkout that it runs in. */
interface GitPlace {
  /** The id of a child run with a worktree of its own. */
  run?: string;
  /** A folder in another checkout. */
  cwd?: string;
  /** Outside a worktree: the branch that must be checked out. The default is whichever is. */
  branch?: string;
}

type GitRange = GitPlace & Range;

/** Fails with this message, and goes on when the run is resumed. */
declare function hold(
  message: string,
  options?: {
    code?: string;
    remedies?: Remedy[];
  },
): Promise<void>;

/** Asks a person. The run waits, for days if need be, until it gets an answer that fits the schema. */
declare function input(
  question: string,
  options: {
    schema: object;
  },
): Promise<ScriptValue>;

declare function input(
  question: string,
  options?: {
    schema?: undefined;
  },
): Promise<string>;

interface Integrated extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps"> {
  /** `contained` means that `onto` has the change already. */
  status: "ready" | "contained" | "stopped";
  /** The result when it is ready, and otherwise `onto`. */
  head: string;
  /** An agent took part. */
  mended: boolean;
  checked: boolean;
}

interface IntegrateOptions extends Omit<WorkOptions, "start"> {
  /** The commits after `from`, up to `head`, are put on `onto`. */
  from: string;
  head: string;
  onto: string;
  /** The folder of the repository in which the check runs. */
  dir?: string;
  memory?: string[];
}

interface ItemResult extends Result {
  /** The same in every run that has this item. Only an item that is a change of its own has one. */
  id?: string;
  name?: string;
  after?: string[];
  startsFrom?: string;
  /** Triage has found that the base does what it asks for. */
  wasDone?: boolean;
  runId?: string;
  tokens?: number;
  cost?: number;
  issue?: {
    number?: number;
    url?: string;
  };
  /** Only of an item whose commit is offered. */
  result?: Result;
}

/** The value of an argument of the type `workflow`. `item` names the argument in which that takes its work item. */
interface ItemWorkflow {
  name: string;
  item: string;
}

type Json = null | boolean | number | string | Json[] | JsonObject;

type JsonObject = {
  [key: string]: Json;
};

interface Judgement {
  score?: number;
  answers?: ("PASS" | "FAIL")[];
  findings?: string[];
  judgeError?: string;
}

interface Landed extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps" | "checked"> {
  status: "landed" | "stopped";
  runId: string;
  subject: string;
  branch?: string;
  head?: string;
}

interface Landing {
  /** The base branch, and its commit that has the change. */
  branch: string;
  commit: string;
  /** The commits that were replayed are those after `from`, up to `head`. */
  from?: string;
  head: string;
}

interface Landings {
  runs: Landed[];
  /** A line for each change and for each item of a backlog. */
  report: string[];
}

interface LandOptions {
  /** The branch to land on. The default is the one that the run started from. */
  branch?: string;
  check?: string;
  rounds?: number;
  /** Also lands a run that did not ship, scored 0 or is not checked. */
  force?: boolean;
  /** Lands on the remote's branch first, and there all of the runs or none. */
  push?: boolean;
}

/** One line on stderr. */
declare function log(...values: unknown[]): void;

interface LoggedCommit {
  commit: string;
  parent: string;
  subject: string;
  body: string;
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
  refusal?: {
    reason: string;
    unlessForced: boolean;
  };
  /** The changes that it builds on, each before those that build on it. */
  after: {
    name: string;
    runId: string;
  }[];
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
  issue?: {
    number: number;
    url: string;
  };
}

/** A workflow, as `run` takes it. */
interface Maker {
  name: string;
  args: Record<string, unknown>;
  /** It has no implementer of its own, so work that is handed to it gets one first. */
  hasNoRounds?: boolean;
  /** The workflow that it stands in for, which made several commits and cannot take up one change again. */
  standsInFor?: string;
}

interface Message {
  subject: string;
  body?: string;
  /** The only trailers that the commit will have, by key. A value may go on in lines that start with a space. */
  trailers?: Record<string, string>;
}

interface Mutants {
  tried: number;
  caught: number;
  survivors: {
    path: string;
    line: number;
    change: string;
  }[];
  /** The files in which the tests notice none. */
  unnoticed?: string[];
  untried?: {
    count: number;
    why: string;
  }[];
}

interface NestedRepository {
  path: string;
  /** Where its `.git` is now. */
  history: string;
}

/** What a pull request needs now. `ids` are those of its new comments and failing checks. */
interface News extends Pick<Feedback, "state" | "head" | "base" | "isConflicting"> {
  ids: string[];
}

declare const OF_STAGES: {
  readonly check: {
    readonly type: OptionType<string, string>;
    readonly value: "command";
    readonly from: readonly ["config", "resume"];
    readonly needs: "stages";
    readonly description: "The command that must pass before each review";
  };
  readonly checkRetries: {
    readonly type: OptionType<number, string | number>;
    readonly value: "n";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly default: 0;
    readonly description: "Run a failed check again up to n times, and report a later pass as flaky";
  };
  readonly protect: {
    readonly type: OptionType<string[], string | readonly string[]>;
    readonly value: "glob";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Send back a round that changes these paths";
  };
  readonly tests: {
    readonly type: OptionType<string[], string | readonly string[]>;
    readonly value: "glob";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Which files are tests, in place of the usual names";
  };
  readonly testFiles: {
    readonly type: OptionType<string, string>;
    readonly value: "command";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Runs only the tests named in its {files}, for the evidence";
  };
  readonly testReport: {
    readonly type: OptionType<string, string>;
    readonly value: "path or glob";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "The JUnit XML that the check writes, from the working folder";
  };
  readonly knownFailures: {
    readonly type: OptionType<boolean, boolean>;
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Ship, without Checked, when every failing test also fails on the base";
  };
  readonly mutants: {
    readonly type: OptionType<number, string | number>;
    readonly value: "n";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly default: 20;
    readonly description: "Try at most this many small faults in the changed lines, to see whether the tests notice";
  };
  readonly evidence: {
    readonly type: OptionType<boolean, boolean>;
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly default: true;
    readonly description: "Run the old tests on the new code, and the new tests on the old code";
  };
  readonly quick: {
    readonly type: OptionType<boolean, boolean>;
    readonly from: readonly ["config", "start"];
    readonly needs: "stages";
    readonly description: "For small items: no planner, one review turn, and a judge only with --min-score";
  };
  readonly minScore: {
    readonly type: OptionType<number, string | number>;
    readonly value: "0..1";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Send back a change that the judge scores lower than this, and end as stopped if no round is left";
  };
  readonly message: {
    readonly type: OptionType<"item" | "repo", "item" | "repo">;
    readonly value: "item or repo";
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly default: "item";
    readonly description: "The commit's message: the work item, or one written in the repository's style";
  };
  readonly title: {
    readonly type: OptionType<string, string>;
    readonly value: "subject";
    readonly from: readonly ["start", "resume"];
    readonly needs: "stages";
    readonly description: "The commit's subject";
  };
  readonly signoff: {
    readonly type: OptionType<boolean, boolean>;
    readonly from: readonly ["config", "start", "resume"];
    readonly needs: "stages";
    readonly description: "Add Signed-off-by to the commit";
  };
};

/** Whether the exit code is 0. */
declare function ok(command: Command, options?: CommandOptions): Promise<boolean>;

interface Option {
  type: OptionType;
  description: string;
  /** Of a switch whose `--no-` flag does more than leaving it out. */
  off?: string;
  /** What the flag's value is called. A switch has none. */
  value?: string;
  /** Where it can be given. */
  from: readonly ("config" | "start" | "resume")[];
  /** It needs a workflow with a worktree, or one that can reach the stages of `ship`. */
  needs?: "worktree" | "stages";
  /** Its name in the saved settings, where that differs. `null` is for one that only the start looks at. */
  savedAs?: string | null;
  /** What a run does without it, where that is a value. */
  default?: string | number | boolean;
}

/** A kind of value that an option takes. A run saves it as `Saved`, and the library takes it as `Given`. */
interface OptionType<Saved = unknown, Given = Saved> {
  /** Only its type is used. */
  given?: Given /** Completes "must be". */;
  expected: string;
  /** How `config.json` writes it. */
  schema: JsonObject & {
    type: string | string[];
  };
  /** Gives the form that a run saves, or `undefined` for a value that does not fit. Flags give everything as text. */
  read(value: unknown): Saved | undefined;
}

interface Overlay {
  /** The commit to build on. */
  onto: string;
  /** The commit whose versions of `paths` are taken. A path that it lacks is removed. */
  from: string;
  paths: string[];
  /** Texts by path, in place of those versions. */
  texts?: Record<string, string>;
}

/** Calls the functions at once. Rejects on the first failure. */
declare function parallel<const T extends readonly (() => unknown)[]>(
  thunks: T,
): Promise<{
  -readonly [K in keyof T]: T[K] extends () => infer R ? Awaited<R> : never;
}>;

/** The commits after `from`, up to `head`, which land as one. */
interface Part extends Made {
  from: string;
  head: string;
  subject: string;
  /** Of an item: the check of its backlog. */
  sharedCheck?: {
    command: string;
    dir: string;
  };
  /** These commits were added to the branch of `id`, and are no item's and no revision's. */
  isAdded?: boolean;
  /** It is only there because the change builds on it, and has been landed or merged. */
  isClosed?: boolean;
}

/** What a commit of all the files would hold. */
interface Pending {
  tree: string;
  /** The commit that the work rests on, and its tree. It is a newer one after the base branch was merged in. */
  base: string;
  baseTree: string;
  /** Commits of others came in that do not build on the base, so their changes would count as the work's. */
  foreign: boolean;
  /** A rebase was begun and not finished. */
  rebasing: boolean;
  /** The agents have left the worktree's branch for this branch or commit, which lacks the work so far. */
  elsewhere?: string;
  /** The new symbolic links that lead out of the repository, each as `path -> target`. */
  links: string[];
  /** The submodules with edited files, or at a new commit that no remote has. */
  submodules: string[];
  /** The paths that the set-up changed. Those that nobody has edited since were put back. */
  bySetUp: string[];
  /** The paths in conflict that can have no markers to show it: binary files, and files that one side deleted. */
  conflicts: string[];
  repositories: NestedRepository[];
}

/** Starts a phase: one line on stderr, and a heading over the next calls in `workflows show`. */
declare function phase(title: string): void;

/** Sends each item through the stages in order, and all items at once. Rejects on the first failure. */
declare function pipeline<T>(
  items: readonly T[],
  ...stages: ((previous: ScriptValue, item: T, index: number) => unknown)[]
): Promise<ScriptValue[]>;

/** Items are counted from 1. */
interface Plan {
  items: string[];
  dependencies?: {
    item: number;
    after: number[];
  }[];
}

interface PostedReview {
  base: string;
  commit: string;
  verdict: string;
  facts?: string[];
  findings: {
    file: string;
    line: number;
    message: string;
  }[];
}

/** The templates in `prompts/`. Each input that is not empty follows the instructions as a `## name` section. */
declare const prompts: Readonly<Record<string, Template> & Record<BuiltInPrompt, Template>>;

interface Proposed {
  status: "proposed" | "stopped";
  runId: string;
  subject: string;
  reason: string;
  /** The branch of the change, the base and the commit that it sits on there, and the commit that a push may replace. */
  branch?: string;
  head?: string;
  base?: string;
  onto?: string;
  pushed?: string;
}

interface QueueOptions {
  /** The commit that the items start from. */
  start: string;
  /** How many items are under way at once. */
  parallel: number;
  rounds?: number;
  check?: string;
  /** Leaves each item on a branch of its own. */
  separate?: boolean;
  /** The workflow of each item. The default is `ship`. */
  workflow?: ItemWorkflow | string;
  "require-judge"?: boolean;
  /** Has the items sorted first. With `confirm`, none starts before every question has its answer. */
  triage?: boolean;
  confirm?: boolean;
  /** The user has asked for a least score, so the judge also sees what triage finds small. */
  scoresSmallItems?: boolean;
  /** The titles of a backlog's items by name, which each item is told. */
  titles?: [name: string, subject: string][];
}

interface QueueResult {
  status: "done" | "partial" | "stopped";
  /** `null` when each item has a branch of its own. */
  branch: string | null;
  head?: string;
  reason: string;
  items: object[];
  /** The items that were planned and never started. */
  queue?: string[];
  warnings: string[];
  followUps: string[];
  report: string[];
}

/** Each end is a commit or a tree. */
interface Range {
  from: string;
  to: string;
}

/** A run that has ended with its `result`, or else the `problem` that kept it from that. */
interface RanOn {
  runId?: string;
  result?: Result & JsonObject;
  problem?: string;
  cost: number;
  requests: number;
}

/** Reads another run or child run, given by its id or a part of that. */
declare function readRun(id: string): Promise<EarlierRun>;

/** Saves a fact for reports. `data` is any JSON value. */
declare function record(kind: string, data?: unknown): void;

interface Remark {
  id: string;
  url: string;
  author: string;
  body: string;
}

/** A way past a failure that a plain resume would meet again. A value in angle brackets is for the user to fill in. */
interface Remedy {
  /** Completes "… with: workflows resume". */
  purpose: string;
  /** The flags of that resume, without their dashes. */
  flags: Record<string, string | number | boolean>;
  /** The fault may pass by itself, so a plain resume is worth one try first. */
  ifRepeated?: boolean;
}

/** Work that exists, which `plan` and `begin` hand to a workflow that runs again, in place of new work. */
interface Reopened {
  /** What the agents are told that the change is for, and what the first of them is to do now. */
  item: string;
  subject: string;
  handoff: string;
  /** The commit that the change sits on. */
  base: string;
  memory: string[];
  assumptions?: string[];
  check?: string;
  patches: string;
  sentBack?: SentBack;
  /** A round has to change what is committed. */
  settled?: boolean;
  /** A reviewer has approved that, and the next one does not begin again. */
  approved?: boolean;
  /** The workflow has no implementer, so `begin` has one do a round. */
  implementsFirst?: boolean;
  /** The workflow that made the change, if its stages are not the ones that run. */
  skips?: string;
  /** A score of 0 sends the round back. */
  refusesZero?: boolean;
  /** The protected paths that differ in this range pass the gate, or it would have an agent take back a person's work. */
  spared?: {
    from: string;
    to: string;
  };
  /** The files that only the workflow's own code wrote. It will write them again. */
  ownFiles?: string[];
  /** A landing puts these commits on the base, and ends by giving the last of them its files. */
  replay?: {
    from: string;
    head: string;
  };
  /** Any other work ends in one new commit on `onto`. */
  squash?: {
    onto?: string;
    subject?: string;
    body: string;
  };
}

interface Replay {
  /** The commits after `from`, up to `head`, are put on `onto`. */
  from: string;
  head: string;
  onto: string;
  /** The last copy names this check, and all others lose their `Checked`. Prefer `amend`, after the check has passed. */
  check?: string;
  /** Leaves the branch and the files as they are, also on a conflict. */
  aside?: boolean;
  /** Goes on after a conflict: the `commit` that had it, and the `head` of that attempt. */
  after?: string;
  at?: string;
  /** With `after`: a commit that has the files as they were settled. */
  resolved?: string;
}

interface Replayed {
  head: string;
  /** The commit that does not apply on `head`. The files have its conflict markers. */
  conflict?: {
    commit: string;
    files: string[];
    collisions: LoggedCommit[];
  };
}

interface Request {
  request?: string;
  /** Also takes what the pull request's threads and checks ask for. */
  fromPr?: boolean;
}

interface Result {
  status?: string;
  reason?: string;
  /** Of a landing, `remote` means that it takes no push to the base. */
  stoppedBy?: string;
  subject?: string;
  summary?: string;
  /** The branch that has the work, if that is not the run's own. With `null`, there is none. */
  branch?: string | null;
  head?: string;
  /** The branch with the rounds of a revision or a mend that stopped. */
  attempt?: string;
  /** What a revision was asked for, and the commit that it replaced. */
  request?: string;
  previous?: string;
  pr?: string;
  rounds?: number;
  score?: number;
  judgeError?: string;
  /** The check, and whether it passed on the commit in a fresh checkout. */
  check?: string;
  checked?: boolean;
  evidence?: Evidence;
  /** The choices that the item left open, and what the reviewers suspected and could not show. */
  assumptions?: string[];
  suspicions?: string[];
  /** Of an item that its planner has ended: why, and for a split the items that it proposes in its place. */
  endedAs?: "decision" | "split" | "done";
  parts?: string[];
  /** The failing tests that `--known-failures` has excused. */
  knownFailures?: string[];
  /** The commands of the last reviewer. */
  reviewerRan?: string[];
  /** The judge's are lines of text. */
  findings?: (string | Partial<Finding>)[];
  fixed?: Partial<Finding>[];
  warnings?: string[];
  followUps?: string[];
  /** What the stages hand on to the next revision. */
  memory?: string[];
  requests?: string[];
  context?: string[];
  taken?: string[];
  ownFiles?: string[];
  items?: ItemResult[];
  /** The items that were planned and never started. */
  queue?: string[];
  /** Of a landing: how it went for each change. */
  runs?: (Result & {
    runId?: string;
  })[];
}

/** The value of an argument of the type `change`. */
interface ReviewTarget {
  name: string;
  base: string;
  head: string;
  pullRequest?: {
    url: string;
    title: string;
    body: string;
    author: string;
  };
  /** Somebody else's code. `commit` is `head` with the `withheld` files, which steer runs and agents, as in `base`. */
  untrusted?: {
    commit: string;
    withheld: string[];
    mayCheck: boolean;
  };
}

interface ReviewThread {
  id: string;
  path: string;
  /** `null` for a comment on the whole file. */
  line: number | null;
  /** The line has changed since, and `line` is where it was. */
  outdated: boolean;
  comments: (Remark & {
    isHandled: boolean;
  })[];
}

interface Revised extends Partial<Omit<ShipResult, "status">> {
  /** `unchanged` means that there was nothing to do. */
  status: ShipResult["status"] | "unchanged";
  /** The earlier run and its branch. */
  revises: string;
  branch: string;
  request: string;
  /** The commit that the branch had before, and the ref that keeps it. */
  previous?: string;
  kept?: string;
  /** The branch with the work of a revision that stopped. */
  attempt?: string;
}

/** A rule for agents, with the ids of the corrections that it comes from. */
interface Rule {
  rule: string;
  cases: string[];
}

/** Runs another script as a child run. An object result also gets the child's `runId`, and the `branch` of a worktree of its own. */
declare function run(
  name: string,
  args?: Readonly<Record<string, unknown>>,
  options?: RunOptions,
): Promise<ScriptValue>;

/** A private folder for this run's files. A child run has its own. */
declare const runDir: string;

/** How a run ended, or where it stands. `status` is that of its result. */
interface RunEnd {
  runId: string;
  state: "running" | "waiting" | "failed" | "interrupted" | "finished";
  status: string | null;
  /** Whatever its script returned. */
  result: (Result & JsonObject) | null;
}

declare const runId: string;

interface RunOptions {
  /** Gives a child that has `worktree: true` its own, at this commit of the caller's repository. */
  from?: string;
  /** The working folder in the child's own worktree, from the top of the repository. */
  dir?: string;
  /** The child's name in `workflows show`, and in its branch. */
  label?: string;
  /** A failure gives `{ status: "failed", reason, code }`, and no resume repeats it. Any result gains `tokens` and `cost`. */
  settle?: boolean;
  /** The child's argument of that name. Given here, a resume can raise it and keep what the child has done. */
  rounds?: number;
  /** Any result gains `tokens` and `cost`, its `doubts`, and whether it has `succeeded`. */
  judged?: boolean;
  /** `<provider>/<id>` for all of the child's agents, in place of `--model` and the config. */
  model?: string;
  /**
   * Gives the child a repository of its own, with nothing that came after its start commit. Its agents cannot read the
   * original, other runs, or the paths in `hide`. With `judged`, the result gains the `ms` for which it worked, and
   * `exposed` if their commands are not confined and so can read all that.
   */
  sealed?: boolean;
  hide?: string[];
  /** Starts nothing, and fails if the workflow is unknown or its agents lack a model. With `sealed`, its `item` names the argument for an item. */
  dryRun?: boolean;
  /** For the stages: work that exists, which the child's `plan` or `begin` gives it in place of new work. */
  reopen?: object;
}

type Saved<Options extends Record<string, Option>> = {
  -readonly [Name in keyof Options as Options[Name] extends {
    savedAs: infer As;
  }
    ? As & string
    : Name]?: ReturnType<Options[Name]["type"]["read"]>;
};

interface ScriptGit {
  head(options?: GitPlace): Promise<string>;
  resolve(
    revision: string,
    options?: GitPlace,
  ): Promise<{
    commit: string;
    tree: string;
  }>;
  /** `files` have uncommitted changes. */
  status(options?: GitPlace): Promise<Status>;
  /** The patch, or with `file`, which starts from `runDir`, the path at which it was written. */
  diff(
    options: GitRange & {
      file?: string;
    },
  ): Promise<string>;
  /** `globs` are read as the lines of a `.gitignore` are. */
  changes(
    options: GitRange & {
      globs?: string[];
    },
  ): Promise<ChangedFile[]>;
  /** The lines that switch checking off. `paths` are the files that are tests. */
  weakenings(
    options: GitRange & {
      paths: string[];
    },
  ): Promise<Weakening[]>;
  /**
   * Makes small faults in the changed lines of `paths`, and runs `own` and then `command` on each. `checkMs` is the time
   * of that command. A later call ends this one, which then gives `null`.
   */
  mutants(
    options: GitRange & {
      paths: string[];
      command?: string;
      own?: string;
      max?: number;
      checkMs?: number;
      timeoutMs?: number;
    },
  ): Promise<Mutants | null>;
  /** The files that gained conflict markers. */
  conflictMarkers(options: GitRange): Promise<string[]>;
  /** A file's text in a commit, or `null` when there is no such file of at most 1 MB. */
  read(
    path: string,
    options?: GitPlace & {
      commit?: string;
    },
  ): Promise<string | null>;
  /** Newest first, without merges. */
  log(
    options?: Partial<GitRange> & {
      max?: number;
    },
  ): Promise<LoggedCommit[]>;
  /** The ignored files that were written since the script's first turn. */
  ignored(options?: GitPlace): Promise<string[]>;
  /** What a commit of all the files would hold. The commits up to `own` are the work's, whichever branches have them. Each secret is `path:line (name)`. */
  pending(
    options: GitPlace & {
      base: string;
      own?: string;
    },
  ): Promise<
    Pending & {
      secrets: string[];
    }
  >;
  /** Commits all the files, unsigned and without the message hooks. With nothing to commit it gives HEAD. */
  commit(
    message: string,
    options?: GitPlace & {
      since?: string;
    },
  ): Promise<Committed>;
  /** Drops everything since a commit but ignored files. Only with `force` does it leave another branch. */
  reset(
    commit: string,
    options?: GitPlace & {
      force?: boolean;
    },
  ): Promise<void>;
  /** Shows the pre-commit hook all that `head` changes. What it rewrites becomes a commit on top. */
  preCommit(options: GitPlace & Span): Promise<Committed>;
  /** Replaces the commits from `base` to `head` with one, runs the message hooks, and signs if Git is set to. */
  squash(options: GitPlace & Squash): Promise<Committed>;
  /** A commit on no branch: `onto`, with `paths` as they are in `from`, or as `texts` gives them. */
  overlay(options: GitPlace & Overlay): Promise<string>;
  /** A commit on no branch, in which a backlog's item is ticked off. It gives the same commit if there is nothing to tick. */
  tick(commit: string, options: GitPlace & Tick): Promise<string>;
  /** Runs a command on exactly the files of a commit, in the worktree or in a `fresh` checkout that gets the set-up. */
  check(command: string, options?: GitPlace & CheckOptions): Promise<CheckResult>;
  /** The commit of a local branch, or `null` when there is none of that name. */
  tip(name: string, options?: GitPlace): Promise<string | null>;
  mergeBase(
    commit: string,
    options: GitPlace & {
      with: string;
    },
  ): Promise<string | null>;
  /** Puts commits on another one, up to the first conflict, and leaves the branch there. */
  replay(options: GitPlace & Replay): Promise<Replayed>;
  /** Gives a commit the files of `head`, and leaves the branch at the result. */
  amend(commit: string, options: GitPlace & Omit<Amendment, "commit">): Promise<string>;
  /** Moves a branch that is still at `from`, with the files of the checkout that has it, unless uncommitted work is in the way. */
  advance(options: GitPlace & Advance): Promise<Advanced>;
  /** Saves a commit under a ref that `prune` and `delete` leave, and gives the ref. */
  keep(commit: string, options?: GitPlace): Promise<string>;
  /** Pushes a branch, never by force, and gives the remote's name. */
  push(name: string, options?: GitPlace): Promise<string>;
  /** The remote's branch of this name, as last fetched or with `fetch` as it is now. `null` without a remote. */
  upstream(
    name: string,
    options?: GitPlace & {
      fetch?: boolean;
    },
  ): Promise<Upstream | null>;
  /** Pushes a commit to the remote's branch, never by force. Gives the reason if the remote refuses it. */
  publish(
    commit: string,
    options: GitPlace & {
      remote: string;
      name: string;
    },
  ): Promise<{
    refused?: string;
  }>;
  /** The given change, and the same on other commits. The one to try first comes first. */
  versions(options: GitPlace & Version): Promise<Version[]>;
  /** Notes that the commits after `onto`, up to `made`, are a version of the change. */
  keepVersion(
    options: GitPlace &
      Version & {
        onto: string;
        made: string;
      },
  ): Promise<void>;
  /** Whether the commit `onto` has the change now, also as a squash or a rebase. */
  holds(
    options: GitPlace &
      Version & {
        onto: string;
      },
  ): Promise<boolean>;
  /** The lines that the change or `onto` had changed since `from`, and that `made` has as they were. */
  droppedLines(
    options: GitPlace &
      Version & {
        onto: string;
        made: string;
      },
  ): Promise<DroppedLine[]>;
  /** The commits of `other`, oldest first, whose changes `head` lacks. */
  missing(
    options: GitPlace & {
      head: string;
      other: string;
    },
  ): Promise<string[]>;
  /** Fetches the commits that others have added to a run's branch on the remote. */
  remoteWork(runId: string): Promise<Version[]>;
  /** Notes that a run's work now sits on `from`, and makes its branch at `head` if it has none. */
  settle(runId: string, options: Version): Promise<void>;
  /** Turns a run's change down, and frees its worktree and branch. With `undo` it is open again. Says what stays. */
  drop(
    runId: string,
    options?: {
      because?: string;
      with?: string;
      undo?: boolean;
    },
  ): Promise<string[]>;
  /** Notes that a run's `head` is on the branch `onto` as `commit`, and frees its worktree and branch. Says what stays. */
  landed(
    runId: string,
    options: {
      onto: string;
      commit: string;
      head: string;
      from?: string;
    },
  ): Promise<string[]>;
  /** Whether the local branch `into` has a run's work, also as a squash or a rebase. A deleted branch counts as merged. */
  merged(
    runId: string,
    options: {
      into: string;
    },
  ): Promise<boolean>;
  /** Has the run's own worktree and branch removed when it finishes. */
  leave(options?: { keepBranch?: boolean }): Promise<void>;
  /** Fetches a branch of the repository in which pull requests open, and gives its commit. */
  target(name: string, options?: GitPlace): Promise<string | null>;
  /** In a run with `pr`, pushes a branch over `replacing` while its pull request is open. `movedTo` is what the remote has instead. */
  repush(
    name: string,
    options: GitPlace & {
      url: string;
      replacing: string;
    },
  ): Promise<{
    state: Feedback["state"];
    movedTo?: string;
  } | null>;
  /** In a run with `pr`, opens the pull request of the child run that has shipped an item. `facts` are its warnings. */
  offer(
    run: string,
    options: {
      name: string;
      base?: string;
      facts?: string[];
    },
  ): Promise<string | null>;
  /** Waits until a change's pull request ends, conflicts, or has a whole round of feedback that `except` lacks. */
  watch(
    id: string,
    options: {
      everyMs: number;
      except?: string[];
      once?: boolean;
    },
  ): Promise<News>;
  /** Runs `revise --from-pr` or `land --pr` on a change, within this run's limits. */
  runOn(
    id: string,
    options: {
      workflow: "revise" | "land";
      base?: string;
      everyMs: number;
    },
  ): Promise<RanOn>;
  /** Posts once for each `key`, in a thread or the conversation. The comments that it `answers` are no longer feedback. */
  reply(
    url: string,
    options: {
      key: string;
      text: string;
      thread?: string;
      answers?: string[];
    },
  ): Promise<void>;
  /** Tells the inbox why a change is no longer followed. */
  unfollow(
    id: string,
    options: {
      because: string;
      merged?: boolean;
    },
  ): Promise<void>;
  /** The new comments and failing checks of a branch's open pull request, without the ids in `except`. */
  feedback(
    name: string,
    options?: GitPlace & {
      except?: string[];
    },
  ): Promise<
    Feedback & {
      url: string;
    }
  >;
  /** Posts one review to a pull request, with each finding at its line, and gives the review's URL. */
  postReview(url: string, options: GitPlace & PostedReview): Promise<string>;
  /** The patch between two folders in `runDir`. */
  compare(options: { from: string; to: string }): Promise<string>;
  /** Removes the worktree, the branch and the snapshots of a child run that has ended, and the repository of a sealed one. */
  discard(
    run: string,
    options?: {
      keepBranch?: boolean;
    },
  ): Promise<void>;
}

interface ScriptSettings extends StageSettings {
  replacedCheck?: string;
  hasSetup: boolean;
  confined: boolean;
  /** The working folder, and the run's limits. */
  dir?: string;
  budget?: number;
  maxRequests?: number;
  /** The texts that this script's agents have got from `steer`. */
  steers: string[];
  /** The argument `max-items`. Unlike that, a saved answer stays the same when a resume raises the limit. */
  maxItems?: number;
}

/** Whatever the script's own `meta` or schema makes it. */
type ScriptValue = any;

interface SentBack {
  /** `gate`, `hook`, `check`, `fresh`, `judge`, or the name of a stage of your own. */
  by: string;
  reason: string;
}

interface Session {
  /** One turn, which sees the earlier turns of this session. */
  ask(
    prompt: string,
    options: AskOptions & {
      schema: object;
    },
  ): Promise<ScriptValue>;
  ask(prompt: string, options?: AskOptions): Promise<string>;
}

/** A new conversation with a profile in `agents/`. It can be used with or without `await`. */
declare function session(profile?: string): Promise<Session> & Session;

/** What the user has asked of the run so far. */
declare function settings(): Promise<ScriptSettings>;

/** Gives stdout without its last newline, and throws unless the exit code is 0. */
declare function sh(command: Command, options?: CommandOptions): Promise<string>;

interface ShipResult extends Judgement {
  status: "shipped" | "blocked" | "stopped";
  rounds: number;
  reason: string;
  /** `check`, `gate`, `reviewer`, `judge`, or the name of a stage of your own. */
  stoppedBy?: string;
  head?: string;
  check?: string;
  checked?: boolean;
  subject?: string;
  summary?: string;
  reply?: string;
  /** Why the planner of a backlog's item has ended it, and the items that it proposes in its place. */
  endedAs?: "decision" | "split" | "done";
  parts?: string[];
  evidence?: Evidence;
  assumptions?: string[];
  suspicions?: string[];
  knownFailures?: string[];
  reviewerRan?: string[];
  warnings: string[];
  followUps: string[];
  memory: string[];
  ownFiles?: string[];
  report: string[];
}

/** A resume waits only for what is left of the time. */
declare function sleep(ms: number): Promise<void>;

/** All that `head` changes since `base`. */
interface Span {
  base: string;
  head: string;
}

interface Squash extends Span, Message {
  signoff?: boolean;
  /** `false` skips the hooks, for a message that they have already accepted. */
  hooks?: boolean;
}

type StageSettings = Saved<typeof OF_STAGES>;

interface Status {
  /** The top level of the checkout. */
  root: string;
  /** `null` when HEAD is detached. */
  branch: string | null;
  /** `null` before the first commit. */
  head: string | null;
  /** The paths with uncommitted changes. An untracked folder is one path. */
  files: string[];
}

/** The title of a work item, as a person would read it. */
declare function subjectOf(text: string): Promise<string>;

type Template = (inputs?: Readonly<Record<string, unknown>>) => string;

/** What the reports of the base and of the change say. A list has at most its first 20 names. */
interface TestFacts {
  /** How many ran. */
  before?: number;
  after: number;
  gone?: string[];
  skipped?: string[];
  /** The new tests that fail on the old code, and those that do not build or load there. */
  failOnBase?: {
    name: string;
    message: string;
  }[];
  notOnBase?: string[];
}

/** By their names. */
interface Tests {
  passed: string[];
  skipped: string[];
  failed: {
    name: string;
    message: string;
  }[];
}

/** How an item is ticked off in its list. `marks` are what that format finds it by. */
interface Tick {
  file: string;
  format: string;
  marks: string[];
}

/** What the agents of a profile have done in this script's turns, oldest first. `text` is the command or the path. */
declare function toolCalls(profile: string): Promise<
  {
    name: string;
    text: string;
    isCommand: boolean;
  }[]
>;

/** The branch of the same name on the remote that a local branch follows, or else on `origin`. */
interface Upstream {
  remote: string;
  /** `null` when the remote has no such branch. */
  tip: string | null;
  /** With `fetch`: the local branch has commits that the remote once had, and that a force push has removed. */
  isRewound?: true;
}

interface Verdict {
  verdict: "ready" | "quick" | "decision" | "split" | "done";
  reason?: string;
  question?: string;
  proposal?: string;
  parts?: string[];
}

/** The commits after `from`, up to `head`. */
interface Version {
  from: string;
  head: string;
}

/** A warning on stderr. */
declare function warn(...values: unknown[]): void;

interface Weakening {
  path: string;
  line: number;
  /** Completes "the change …". */
  what: string;
  text: string;
  /** It weakens a test. */
  ofTests?: boolean;
  /** It is an edit of settings that is not known to loosen them. */
  isMild?: boolean;
}

/** One item on its way. */
interface Work extends Fixed, Current, Appended {}

/** The settings among these take the place of the run's. */
interface WorkOptions extends StageSettings {
  item: string;
  /** For `plan`: the text of a finished plan, which takes the place of the planner. */
  plan?: string;
  /** The commit that the change starts from. The default is `args.start`. */
  start?: string;
  /** The number of the last round, in which a hook's rejection fails the run. The default is `args.rounds`. */
  rounds?: number;
  /** The folder for the patches. The default is `runDir`. */
  patches?: string;
  /** A judge that gives no score fails the run. */
  requireJudge?: boolean;
  /** `false` runs nothing in a fresh checkout, so there is no evidence and no `Checked`. */
  fresh?: boolean;
  /** Runs no check, whatever the settings say. */
  noCheck?: boolean;
  /** More trailers for the final commit. */
  trailers?: Record<string, string>;
}

/** The worktree that the script runs in, or `null` when it runs in the directory where it was started. */
declare const worktree: {
  readonly path: string;
  readonly branch: string;
  /** The working folder inside it, from `--dir`. */
  readonly dir?: string;
  /** Without `dir`: the subfolder of the checkout in which the run was started. */
  readonly startedIn?: string;
} | null;

declare module "workflows:stages" {
  /** False when the round has been sent back, or a low score or the fresh checkout does that now. */
  export function accept(work: Work, { score, answers, findings }: Judgement): Promise<boolean>;
  export type AgentOptions = globalThis.AgentOptions;
  export type AskOptions = globalThis.AskOptions;
  /** Checks, reviews and judges a change that exists. An empty one has no `work`, and costs no request. */
  export function assess(
    change: ReviewTarget,
    {
      item: given,
    }?: {
      item?: string;
    },
  ): Promise<
    Assessment & {
      work?: Work;
    }
  >;
  export type Assessment = globalThis.Assessment;
  export type Attachment = globalThis.Attachment;
  export type BacklogItem = globalThis.BacklogItem;
  /** Starts the work without a plan. What is committed since `start` is part of it. */
  export function begin(options: WorkOptions): Promise<Work>;
  /** Ends work in which the implementer changed nothing. */
  export function blocked(work: Work): Promise<ShipResult>;
  export type BranchWork = globalThis.BranchWork;
  export type ChangedFile = globalThis.ChangedFile;
  /** Runs the check, if there is one, and measures the tests. False when the round is sent back. */
  export function check(work: Work): Promise<boolean>;
  export type CheckOptions = globalThis.CheckOptions;
  export type CheckResult = globalThis.CheckResult;
  export type Command = globalThis.Command;
  export type CommandOptions = globalThis.CommandOptions;
  /** Makes the one final commit. Gives nothing when the round is sent back. */
  export function commit(work: Work, judgement?: Judgement): Promise<ShipResult | undefined>;
  export type Committed = globalThis.Committed;
  /** Ends work that `reopen` gave. If it shipped, the earlier run's branch moves to its commit. */
  export function conclude(work: Work, result?: ShipResult): Promise<Revised>;
  export type Correction = globalThis.Correction;
  export type Corrections = globalThis.Corrections;
  export type Doubt = globalThis.Doubt;
  export type Drop = globalThis.Drop;
  /** Turns changes down with all that comes after them, or with `undo` takes that back. Their commits stay under refs. */
  export function drop(
    runs: EarlierRun[],
    {
      because,
      undo,
      rounds,
    }?: {
      because?: string;
      undo?: boolean;
      rounds?: number;
    },
  ): Promise<Dropped>;
  export type Dropped = globalThis.Dropped;
  export type EarlierRun = globalThis.EarlierRun;
  export type Evidence = globalThis.Evidence;
  export type Feedback = globalThis.Feedback;
  export type Finding = globalThis.Finding;
  /** Mends what a change's pull request asks for, until that is merged or closed, or a person is needed. */
  export function follow(run: EarlierRun, options?: FollowOptions): Promise<Followed>;
  export type Followed = globalThis.Followed;
  export type FollowOptions = globalThis.FollowOptions;
  export type GitPlace = globalThis.GitPlace;
  /** Has an agent do a round, inspects its files and commits them. False when they are as they were at the start. */
  export const implement: (work: Work, round?: number) => Promise<boolean>;
  /** Makes what your own code has written or committed a part of the change, if it passes the gate and the check. */
  export function include(work: Work): Promise<boolean>;
  /** Replays commits and checks them, and leaves the branch at the result. `ship` mends a conflict or a failure. */
  export function integrate({ onto, check, noCheck, ...options }: IntegrateOptions): Promise<Integrated>;
  export type Integrated = globalThis.Integrated;
  export type ItemWorkflow = globalThis.ItemWorkflow;
  /** Scores the change, and meanwhile runs the check in a fresh checkout unless that is done. Quick work that needs no score gets `{}`. */
  export function judge(work: Work): Promise<Judgement>;
  export type Judgement = globalThis.Judgement;
  /** Integrates a run's branch, moves its base forward to the result, and frees its worktree and branch. */
  export function land(run: EarlierRun, options?: LandOptions): Promise<Landed>;
  /** Lands runs in this order, each with what it comes after, and a backlog item by item. */
  export function landAll(runs: EarlierRun[], options?: LandOptions): Promise<Landings>;
  export type Landed = globalThis.Landed;
  export type Landing = globalThis.Landing;
  export type Landings = globalThis.Landings;
  /** Begins work that adds rules to the project's instructions, or gives the reason that there are none to add. */
  export function lessons({ last }?: { last?: number }): Promise<
    | Work
    | {
        reason: string;
      }
  >;
  export type Maker = globalThis.Maker;
  /** Has `ship` mend what `assess` found, and commit the fixes on top of the change. */
  export function mend(work: Work, found: Assessment, rounds?: number): Promise<Assessment>;
  export type Mutants = globalThis.Mutants;
  export type News = globalThis.News;
  export type Part = globalThis.Part;
  export type Pending = globalThis.Pending;
  /** Starts the work with a planner's handoff, unless it has a `plan` or is `quick`, and starts the check on the base. */
  export function plan(options: WorkOptions): Promise<Work>;
  export type PostedReview = globalThis.PostedReview;
  /** Puts a change's own branch on the remote's base and checks it there. A run with `pr` then opens its pull request. */
  export function propose(run: EarlierRun, options?: LandOptions): Promise<Proposed>;
  export type Proposed = globalThis.Proposed;
  export type RanOn = globalThis.RanOn;
  /** Takes up the work of an earlier run, for a loop of your own. It has no `handoff` when there is nothing to do. */
  export function reopen(run: EarlierRun, request?: Request): Promise<Work>;
  export type Replayed = globalThis.Replayed;
  /** Adds the `report`, with a line for each finding. */
  export function reported({ facts: _, ...result }: Assessment): Assessment & {
    report: string[];
  };
  export type Result = globalThis.Result;
  /** A round that was sent back gets FIX without a review. */
  export function review(work: Work): Promise<"SHIP" | "FIX">;
  export type ReviewTarget = globalThis.ReviewTarget;
  /** Runs the workflow that made a change on it again, with a request. If that ships, the change's branch moves. */
  export function revise(run: EarlierRun, request: Request): Promise<Revised>;
  export type Revised = globalThis.Revised;
  export type Rule = globalThis.Rule;
  export type RunEnd = globalThis.RunEnd;
  export type RunOptions = globalThis.RunOptions;
  export type ScriptGit = globalThis.ScriptGit;
  export type ScriptSettings = globalThis.ScriptSettings;
  export type ScriptValue = globalThis.ScriptValue;
  /** Uses up the round in the name of a stage. The next implementer gets the reason. Gives `false`. */
  export function sendBack(work: Work, by: string, reason: string): false;
  export type Session = globalThis.Session;
  /** Ships items in parallel, and lands each on the run's branch through a merge queue. */
  export function shipItems(title: string, items: BacklogItem[], options: QueueOptions): Promise<QueueResult>;
  /** As `shipItems`, for items that come in batches. `plan` gets the branch's commit, and the batch that has just landed. */
  export function shipPlanned(
    subject: string,
    plan: (head: string, done?: string) => Promise<Plan>,
    options: QueueOptions & {
      "max-items": number;
    },
  ): Promise<QueueResult>;
  export type ShipResult = globalThis.ShipResult;
  /** `testFiles` with these paths in it, unless one of them might not reach the runner as it is. */
  export function someTests(testFiles: string | undefined, paths: string[]): string | undefined;
  export type StageSettings = globalThis.StageSettings;
  /** Ends work whose last round was sent back. */
  export function stopped(work: Work): Promise<ShipResult>;
  export type TestFacts = globalThis.TestFacts;
  export type Tests = globalThis.Tests;
  /**
   * The files of a range that are tests, and the `globs` that say so. `runnable` are those to give to a runner: the ones
   * with a test's name, or else all that are code.
   */
  export function testsChanged(
    range: {
      from: string;
      to: string;
      cwd?: string;
    },
    given?: string[],
  ): Promise<{
    globs: string[];
    paths: string[];
    runnable: string[];
  }>;
  /** The files of a commit that are tests. */
  export function testsIn(commit: string): Promise<string[]>;
  export type Tick = globalThis.Tick;
  export type Version = globalThis.Version;
  export type Weakening = globalThis.Weakening;
  export type Work = globalThis.Work;
  export type WorkOptions = globalThis.WorkOptions;
}
