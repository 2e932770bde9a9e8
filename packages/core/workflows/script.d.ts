// The globals of a workflow script. `workflows init` copies this file; copy it again after an upgrade.

/** Whatever the script's own `meta` or schema makes it. */
// biome-ignore lint/suspicious/noExplicitAny: only the script knows these shapes, and it is plain JavaScript
type ScriptValue = any;

/** The values of `meta.args`, and with `worktree: true` also `start`, the start commit. */
declare const args: Readonly<Record<string, ScriptValue>>;
declare const runId: string;
/** A private folder for this run's files. A child run has its own. */
declare const runDir: string;
/** The worktree that the script runs in, or `null` when it runs in the directory where it was started. */
declare const worktree: {
  readonly path: string;
  readonly branch: string;
  /** The working folder inside it, from `--dir`. */
  readonly dir?: string;
  /** Without `dir`: the subfolder of the checkout in which the run was started. */
  readonly startedIn?: string;
} | null;

interface AskOptions {
  /** A JSON Schema. The model answers through the `respond` tool, and the call gives the checked answer. */
  schema?: object;
  /** The call's name in `workflows show`. It is no part of the call's identity. */
  label?: string;
  /** `<provider>/<id>`, in place of the profile's. */
  model?: string;
  thinking?: "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  /** When the turn ends, so does every process that this session's agent has started. */
  endProcesses?: boolean;
}

interface AgentOptions extends AskOptions {
  /** A profile in `agents/`. The default is `default`. */
  as?: string;
  /** Works in a new worktree from the current commit, which is removed if the agent leaves it untouched. */
  isolation?: "worktree";
}

interface Session {
  /** One turn, which sees the earlier turns of this session. */
  ask(prompt: string, options: AskOptions & { schema: object }): Promise<ScriptValue>;
  ask(prompt: string, options?: AskOptions): Promise<string>;
}

/** One turn in a new session. Gives the reply's text, or with `schema` the answer. */
declare function agent(prompt: string, options: AgentOptions & { schema: object }): Promise<ScriptValue>;
declare function agent(prompt: string, options?: AgentOptions): Promise<string>;
/** A new conversation with a profile in `agents/`. It can be used with or without `await`. */
declare function session(profile?: string): Promise<Session> & Session;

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

/** Gives stdout without its last newline, and throws unless the exit code is 0. */
declare function sh(command: Command, options?: CommandOptions): Promise<string>;
/** Whether the exit code is 0. */
declare function ok(command: Command, options?: CommandOptions): Promise<boolean>;
/** Gives the outcome for any exit code, so a resume does not run a failing command again. */
declare function exec(
  command: Command,
  options?: CommandOptions,
): Promise<{ code: number; stdout: string; stderr: string }>;

/** Runs another script as a child run. An object result also gets the child's `runId`, and the `branch` of a worktree of its own. */
declare function run(
  name: string,
  args?: Readonly<Record<string, unknown>>,
  options?: RunOptions,
): Promise<ScriptValue>;

interface RunOptions {
  /** Gives a child that has `worktree: true` its own, at this commit of the caller's repository. */
  from?: string;
  /** The working folder in the child's own worktree, from the top of the repository. */
  dir?: string;
  /** The child's name in `workflows show`, and in its branch. */
  label?: string;
  /** A failure gives `{ status: "failed", reason, code }`, and no resume repeats it. Any result gains `tokens` and `cost`. */
  settle?: boolean;
}

/** Waits until the budget should cover the child runs under way and one more. Gives `false` if it does not and none runs. */
declare function afford(): Promise<boolean>;

/** Asks a person. The run waits, for days if need be, until it gets an answer that fits the schema. */
declare function input(question: string, options: { schema: object }): Promise<ScriptValue>;
declare function input(question: string, options?: { schema?: undefined }): Promise<string>;

/** The templates in `prompts/`. Each input that is not empty follows the instructions as a `## name` section. */
declare const prompts: Readonly<Record<string, (inputs?: Readonly<Record<string, unknown>>) => string>>;

/** Calls the functions at once. Rejects on the first failure. */
declare function parallel<const T extends readonly (() => unknown)[]>(
  thunks: T,
): Promise<{ -readonly [K in keyof T]: T[K] extends () => infer R ? Awaited<R> : never }>;
/** Sends each item through the stages in order, and all items at once. Rejects on the first failure. */
declare function pipeline<T>(
  items: readonly T[],
  ...stages: ((previous: ScriptValue, item: T, index: number) => unknown)[]
): Promise<ScriptValue[]>;

/** Starts a phase: one line on stderr, and a heading over the next calls in `workflows show`. */
declare function phase(title: string): void;
/** One line on stderr. */
declare function log(...values: unknown[]): void;
declare const console: Readonly<Record<"log" | "info" | "warn" | "error" | "debug", typeof log>>;
/** A warning on stderr. */
declare function warn(...values: unknown[]): void;
/** Saves a fact for reports. `data` is any JSON value. */
declare function record(kind: string, data?: unknown): void;

/** A resume waits only for what is left of the time. */
declare function sleep(ms: number): Promise<void>;
/** Fails with this message, and goes on when the run is resumed. */
declare function hold(message: string, options?: { code?: string }): Promise<void>;
/** The title of a work item, as a person would read it. */
declare function subjectOf(text: string): Promise<string>;

interface ShipSettings {
  check?: string;
  checkRetries?: number;
  protect?: string[];
  tests?: string[];
  evidence?: boolean;
  /** No planner, one review turn, and a judge only with `minScore` or `requireJudge`. */
  quick?: boolean;
  minScore?: number | null;
  signoff?: boolean;
  message?: "item" | "repo";
  title?: string;
}

/** What the user has asked of the run so far. `steers` are the texts that this script's agents have got from `steer`. */
declare function settings(): Promise<
  ShipSettings & {
    replacedCheck?: string;
    hasSetup: boolean;
    confined: boolean;
    steers: string[];
    /** Of a campaign. Unlike its argument, a saved answer stays the same when a resume raises the limit. */
    maxItems?: number;
  }
>;

/** How a run ended, or where it stands. `status` is that of its result. */
interface RunEnd {
  runId: string;
  state: "running" | "waiting" | "failed" | "interrupted" | "finished";
  status: string | null;
  result: ScriptValue;
}

/** A run, as the latest of its revisions that shipped has left it. */
interface EarlierRun extends RunEnd {
  /** The whole id of the run that was asked for. */
  asked: string;
  workflow: string;
  /** The arguments of the run that the revisions go back to. */
  args: Record<string, ScriptValue>;
  succeeded: boolean;
  check?: string;
  /** The revisions after it, none of which shipped. */
  later: RunEnd[];
  /** `commit` on `branch` has the change that the run's branch had at `head`. */
  landed?: { branch: string; commit: string; head: string };
  /** Only of a run with a worktree of its own. */
  work?: {
    repository: string;
    /** The repository is a clone in the run's folder. */
    cloned: boolean;
    branch: string;
    /** The branch's commit now, or `null` when it is gone. */
    head: string | null;
    /** The commit that the work sits on, and the local branch that it was started from. */
    base: string;
    baseBranch: string | null;
    dir?: string;
  };
  /** The commit at which the run left its worktree. */
  left?: string;
  /** For the run that a script continues: a commit with the files that its last round left uncommitted. */
  leftovers?: string;
}

/** Reads another run or child run, given by its id or a part of that. */
declare function readRun(id: string): Promise<EarlierRun>;

/** The value of an argument of the type `change`. */
interface Change {
  name: string;
  base: string;
  head: string;
  pullRequest?: { url: string; title: string; body: string; author: string };
  /** Somebody else's code. `commit` is `head` with the `withheld` files, which steer runs and agents, as in `base`. */
  untrusted?: { commit: string; withheld: string[]; mayCheck: boolean };
}

/** Where a method of `git` works. By default that is the script's worktree, or else the checkout that it runs in. */
interface GitPlace {
  /** The id of a child run with a worktree of its own. */
  run?: string;
  /** A folder in another checkout. */
  cwd?: string;
  /** Outside a worktree: the branch that must be checked out. */
  branch?: string;
}

/** Each end is a commit or a tree. */
type GitRange = GitPlace & { from: string; to: string };

interface GitChange {
  path: string;
  status: "added" | "modified" | "deleted";
  /** In bytes. */
  size: number;
  sizeBefore: number;
}

/** Either the commit and its tree, or what a hook printed when it refused. */
type GitCommitted = { commit?: string; tree?: string; rejected?: string };

interface GitPending {
  tree: string;
  /** The commit that the work rests on. It is a newer one after the base branch was merged in. */
  base: string;
  baseTree: string;
  /** Commits of others came in that do not build on the base. */
  foreign: boolean;
  rebasing: boolean;
  /** The agents have left the worktree's branch for this branch or commit, which lacks the work so far. */
  elsewhere?: string;
  /** The new symbolic links that lead out of the repository, each as `path -> target`. */
  links: string[];
  /** The submodules with edited files, or at a new commit that no remote has. */
  submodules: string[];
  /** The paths that the set-up changed. Those that nobody has edited since were put back. */
  bySetUp: string[];
  /** The conflicts that can have no markers: binary files, and files that one side deleted. */
  conflicts: string[];
  /** The nested repositories that became plain files, and where each `.git` is kept. */
  repositories: { path: string; history: string }[];
  /** Where the files add a secret, each as `path:line (name)`. */
  secrets: string[];
}

interface GitConflict {
  /** The commit that does not apply. */
  commit: string;
  files: string[];
  /** The newer commits that changed those files. */
  collisions: { commit: string; subject: string; body: string }[];
}

/** What reviewers and checks ask of a pull request. Each `id` stays the same for as long as its text does. */
interface PullRequestFeedback {
  url: string;
  threads: {
    path: string;
    line: number | null;
    outdated: boolean;
    comments: { id: string; author: string; body: string }[];
  }[];
  checks: { id: string; name: string; url?: string; log: string }[];
  /** How many comments were left out, because their authors cannot write to the repository. */
  ignored: number;
}

interface CheckResult {
  command: string;
  code: number;
  /** The start and the end of both streams. */
  stdout: string;
  ms: number;
  tries: number;
  timedOutAfterMs?: number;
  setUpFailed?: true;
  /** Of a fresh check that passed: why it may have tested another copy of the project, and the remedy. */
  otherCopy?: string;
}

/** Each method is a durable call, and is safe to repeat. */
declare const git: {
  head(options?: GitPlace): Promise<string>;
  resolve(revision: string, options?: GitPlace): Promise<{ commit: string; tree: string }>;
  /** `files` have uncommitted changes. */
  status(options?: GitPlace): Promise<{ root: string; branch: string | null; files: string[] }>;
  /** The patch, or with `file`, which starts from `runDir`, the path at which it was written. */
  diff(options: GitRange & { file?: string }): Promise<string>;
  /** `globs` are read as the lines of a `.gitignore` are. */
  changes(options: GitRange & { globs?: string[] }): Promise<GitChange[]>;
  /** The files that gained conflict markers. */
  conflictMarkers(options: GitRange): Promise<string[]>;
  /** A file's text in a commit, or `null` when there is no such file of at most 1 MB. */
  read(path: string, options?: GitPlace & { commit?: string }): Promise<string | null>;
  /** Newest first, without merges. */
  log(options?: Partial<GitRange> & { max?: number }): Promise<{ commit: string; subject: string; body: string }[]>;
  /** The ignored files that were written since the script's first turn. */
  ignored(options?: GitPlace): Promise<string[]>;
  /** What a commit of all the files would hold. The commits up to `own` are the work's, whichever branches have them. */
  pending(options: GitPlace & { base: string; own?: string }): Promise<GitPending>;
  /** Commits all the files, unsigned and without the message hooks. With nothing to commit it gives HEAD. */
  commit(message: string, options?: GitPlace & { since?: string }): Promise<GitCommitted>;
  /** Drops everything since a commit but ignored files. Only with `force` does it leave another branch. */
  reset(commit: string, options?: GitPlace & { force?: boolean }): Promise<void>;
  /** Shows the pre-commit hook all that `head` changes. What it rewrites becomes a commit on top. */
  preCommit(options: GitPlace & { base: string; head: string }): Promise<GitCommitted>;
  /** Replaces the commits from `base` to `head` with one, runs the message hooks, and signs if Git is set to. */
  squash(
    options: GitPlace & {
      base: string;
      head: string;
      subject: string;
      body?: string;
      trailers?: Record<string, string>;
      signoff?: boolean;
      hooks?: boolean;
    },
  ): Promise<GitCommitted>;
  /** A commit on no branch: `onto`, with `paths` as they are in `from`, or as `texts` gives them. */
  overlay(
    options: GitPlace & { onto: string; from: string; paths: string[]; texts?: Record<string, string> },
  ): Promise<string>;
  /** Runs a command on exactly the files of a commit, in the worktree or in a `fresh` checkout that gets the set-up. */
  check(
    command: string,
    options?: GitPlace & {
      commit?: string;
      fresh?: boolean;
      dir?: string;
      retries?: number;
      timeoutMs?: number;
      logFile?: string;
      /** `true` confines it, and the set-up of a fresh checkout, even if the run is not confined. */
      confine?: boolean;
    },
  ): Promise<CheckResult>;
  /** The commit of a local branch, or `null` when there is none of that name. */
  tip(name: string, options?: GitPlace): Promise<string | null>;
  mergeBase(commit: string, options: GitPlace & { with: string }): Promise<string | null>;
  /**
   * Puts the commits from `from` to `head` on `onto`, up to the first conflict, and leaves the branch there unless it
   * works `aside`. To go on, give the conflict's commit as `after`, the `head` that came with it as `at`, and a commit
   * with the settled files as `resolved`. Only the last commit keeps a `Checked` trailer, which then names `check`.
   */
  replay(
    options: GitPlace & {
      from: string;
      head: string;
      onto: string;
      check?: string;
      aside?: boolean;
      after?: string;
      at?: string;
      resolved?: string;
    },
  ): Promise<{ head: string; conflict?: GitConflict }>;
  /** Gives a commit the files of `head`, and leaves the branch at the result. */
  amend(commit: string, options: GitPlace & { head: string; check?: string }): Promise<string>;
  /**
   * Moves a branch that is still at `from`, with the files of the checkout that has it. It is `refused` where that
   * would touch uncommitted work, unless the commit `saved` has exactly that work.
   */
  advance(
    options: GitPlace & { branch: string; from: string; to: string; dryRun?: boolean; saved?: string },
  ): Promise<{ moved: boolean; tip?: string | null; refused?: string }>;
  /** Saves a commit under a ref that `prune` and `delete` leave, and gives the ref. */
  keep(commit: string, options?: GitPlace): Promise<string>;
  /** Pushes a branch, never by force, and gives the remote's name. */
  push(name: string, options?: GitPlace): Promise<string>;
  /** Notes that a run's `head` is on the branch `onto` as `commit`, and frees its worktree and branch. Says what stays. */
  landed(runId: string, options: { onto: string; commit: string; head: string }): Promise<string[]>;
  /** Whether the local branch `into` has a run's work, also as a squash or a rebase. A deleted branch counts as merged. */
  merged(runId: string, options: { into: string }): Promise<boolean>;
  /** Has the run's own worktree and branch removed when it finishes. */
  leave(options?: { keepBranch?: boolean }): Promise<void>;
  /** The unresolved threads and failing checks of a branch's open pull request, without the ids in `except`. */
  feedback(name: string, options?: GitPlace & { except?: string[] }): Promise<PullRequestFeedback>;
  /** Posts one review to a pull request, with each finding at its line, and gives the review's URL. */
  postReview(
    url: string,
    options: {
      base: string;
      commit: string;
      verdict: string;
      facts?: string[];
      findings: { file: string; line: number; message: string }[];
    },
  ): Promise<string>;
  /** The patch between two folders in `runDir`. */
  compare(options: { from: string; to: string }): Promise<string>;
  /** Removes the worktree, the branch and the snapshots of a child run that has ended. */
  discard(run: string, options?: { keepBranch?: boolean }): Promise<void>;
};

declare module "workflows:stages" {
  /** The settings among these take the place of the run's. */
  export interface WorkOptions extends ShipSettings {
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

  export interface Evidence {
    base?: "passed" | "failed";
    fresh?: "passed" | "failed";
    oldTests?: "unchanged" | "passed" | "failed" | "unknown";
    newTests?: "none" | "fail-on-base" | "pass-on-base" | "unknown";
    flaky?: true;
  }

  export interface Judgement {
    score?: number;
    answers?: ("PASS" | "FAIL")[];
    findings?: string[];
    judgeError?: string;
  }

  /** One item on its way. The fields that are not named here are the stages' own, and may change. */
  export interface Work {
    readonly item: string;
    readonly subject: string;
    /** The commit that the change sits on, and its newest commit. */
    base: string;
    head: string;
    round: number;
    memory: string[];
    /** What the next implementer is to do. */
    handoff?: string;
    /** The last implementer's reply. */
    reply?: string;
    /** The text of the last review. */
    review?: string;
    /** Why this round has ended early. */
    sentBack?: { by: "gate" | "hook" | "check" | "fresh" | "judge"; reason: string };
    evidence: Evidence;
    followUps: string[];
    [own: string]: ScriptValue;
  }

  export interface ShipResult extends Judgement {
    status: "shipped" | "blocked" | "stopped";
    rounds: number;
    reason: string;
    stoppedBy?: "check" | "gate" | "reviewer" | "judge";
    head?: string;
    checked?: boolean;
    subject?: string;
    summary?: string;
    reply?: string;
    evidence?: Evidence;
    warnings: string[];
    followUps: string[];
    memory: string[];
    report: string[];
  }

  export interface IntegrateOptions extends Omit<WorkOptions, "start"> {
    /** The commits after `from`, up to `head`, are put on `onto`. */
    from: string;
    head: string;
    onto: string;
    /** The folder of the repository in which the check runs. */
    dir?: string;
    memory?: string[];
  }

  export interface Integrated extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps"> {
    /** `contained` means that `onto` has the change already. */
    status: "ready" | "contained" | "stopped";
    /** The result when it is ready, and otherwise `onto`. The worktree's branch is left there. */
    head: string;
    /** An agent took part. */
    mended: boolean;
    checked: boolean;
  }

  export interface LandOptions {
    /** The branch to land on. The default is the one that the run started from. */
    branch?: string;
    check?: string;
    rounds?: number;
    /** Also lands a run that did not ship, scored 0 or is not checked. */
    force?: boolean;
  }

  export interface Landed
    extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps" | "checked"> {
    status: "landed" | "stopped";
    runId: string;
    subject: string;
    branch?: string;
    head?: string;
  }

  export interface Revised extends Partial<Omit<ShipResult, "status">> {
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

  export interface Finding {
    /** From the top of the repository. */
    file: string;
    line: number;
    message: string;
    by: string;
    blocking: boolean;
  }

  export interface Assessment
    extends Pick<ShipResult, "score" | "answers" | "checked" | "evidence" | "reason" | "warnings"> {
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
    branch?: string;
    fixed?: Finding[];
    attempt?: string;
    rounds?: number;
  }

  /** Takes up the work of the run that the script continues. It has no `handoff` when there is nothing to do. */
  export function reopen(run: EarlierRun, options?: { request?: string; fromPr?: boolean }): Promise<Work>;
  /** Ends reopened work. If it shipped, the earlier run's branch moves to its commit. */
  export function conclude(work: Work, result?: ShipResult): Promise<Revised>;
  /** Checks, reviews and judges a change that exists. An empty one has no `work`, and costs no request. */
  export function assess(change: Change, options?: { item?: string }): Promise<Assessment & { work?: Work }>;
  /** Goes through rounds on what `assess` found, and commits the fixes on top of the change. */
  export function mend(work: Work, found: Assessment, rounds?: number): Promise<Assessment>;
  /** Adds the `report`, with a line for each finding. */
  export function reported(found: Assessment): Assessment & { report: string[] };
  /** Replays commits in the worktree and checks the result. Agents mend a conflict or a failure, under review. */
  export function integrate(options: IntegrateOptions): Promise<Integrated>;
  /** Integrates a run's branch, moves its base forward to the result, and frees its worktree and branch. */
  export function land(run: EarlierRun, options?: LandOptions): Promise<Landed>;
  /** Starts the work without a plan. What is committed since `start` is part of it. */
  export function begin(options: WorkOptions): Promise<Work>;
  /** Starts the work with a planner's handoff, unless it has a `plan` or is `quick`, and meanwhile runs the check on the start. */
  export function plan(options: WorkOptions): Promise<Work>;
  /** Has an agent do a round, inspects its files and commits them. False when they are as they were at the start. */
  export function implement(work: Work, round?: number): Promise<boolean>;
  /** Runs the check, if there is one, and measures the tests. False when the round is sent back. */
  export function check(work: Work): Promise<boolean>;
  /** A round that was sent back gets FIX without a review. */
  export function review(work: Work): Promise<"SHIP" | "FIX">;
  /** Scores the change, and meanwhile runs the check in a fresh checkout. Quick work that needs no score gets `{}`. */
  export function judge(work: Work): Promise<Judgement>;
  /** False when a low score or the fresh checkout sends the round back. */
  export function accept(work: Work, judgement: Judgement): Promise<boolean>;
  /** Makes the one final commit. Gives nothing when the pre-commit hook sends the round back. */
  export function commit(work: Work, judgement?: Judgement): Promise<ShipResult | undefined>;
  export function blocked(work: Work): Promise<ShipResult>;
  export function stopped(work: Work): Promise<ShipResult>;
}
