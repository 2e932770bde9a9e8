// The globals that the prelude gives a script. The `script.d.ts` that authors get is generated from this folder.
import type { Remedy } from "../errors.ts";
import type { StageSettings } from "../options/table.ts";
import type { ScriptGit } from "./git.ts";
import type { Corrections, EarlierRun } from "./runs.ts";

/** Whatever the script's own `meta` or schema makes it. */
// biome-ignore lint/suspicious/noExplicitAny: only the script knows these shapes
export type ScriptValue = any;

/** The values of `meta.args`, and with `worktree: true` also `start`, the start commit. */
export declare const args: Readonly<Record<string, ScriptValue>>;
export declare const runId: string;
/** A private folder for this run's files. A child run has its own. */
export declare const runDir: string;
/** The worktree that the script runs in, or `null` when it runs in the directory where it was started. */
export declare const worktree: {
  readonly path: string;
  readonly branch: string;
  /** The working folder inside it, from `--dir`. */
  readonly dir?: string;
  /** Without `dir`: the subfolder of the checkout in which the run was started. */
  readonly startedIn?: string;
} | null;

export interface AskOptions {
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

export interface AgentOptions extends AskOptions {
  /** A profile in `agents/`. The default is `default`. */
  as?: string;
  /** Works in a new worktree from the current commit, which is removed if the agent leaves it untouched. */
  isolation?: "worktree";
}

export interface Session {
  /** One turn, which sees the earlier turns of this session. */
  ask(prompt: string, options: AskOptions & { schema: object }): Promise<ScriptValue>;
  ask(prompt: string, options?: AskOptions): Promise<string>;
}

/** One turn in a new session. Gives the reply's text, or with `schema` the answer. */
export declare function agent(prompt: string, options: AgentOptions & { schema: object }): Promise<ScriptValue>;
export declare function agent(prompt: string, options?: AgentOptions): Promise<string>;
/** A new conversation with a profile in `agents/`. It can be used with or without `await`. */
export declare function session(profile?: string): Promise<Session> & Session;

/** A line for `sh -c`, or a program and its arguments, which no shell sees. */
export type Command = string | readonly string[];

export interface CommandOptions {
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
export declare function sh(command: Command, options?: CommandOptions): Promise<string>;
/** Whether the exit code is 0. */
export declare function ok(command: Command, options?: CommandOptions): Promise<boolean>;
/** Gives the outcome for any exit code, so a resume does not run a failing command again. */
export declare function exec(
  command: Command,
  options?: CommandOptions,
): Promise<{ code: number; stdout: string; stderr: string }>;

/** Runs another script as a child run. An object result also gets the child's `runId`, and the `branch` of a worktree of its own. */
export declare function run(
  name: string,
  args?: Readonly<Record<string, unknown>>,
  options?: RunOptions,
): Promise<ScriptValue>;

export interface RunOptions {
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

/** Waits until the budget should cover the child runs under way and one more. Gives `false` if it does not and none runs. */
export declare function afford(): Promise<boolean>;

/** Asks a person. The run waits, for days if need be, until it gets an answer that fits the schema. */
export declare function input(question: string, options: { schema: object }): Promise<ScriptValue>;
export declare function input(question: string, options?: { schema?: undefined }): Promise<string>;

/** The templates in `prompts/`. Each input that is not empty follows the instructions as a `## name` section. */
export declare const prompts: Readonly<Record<string, Template> & Record<BuiltInPrompt, Template>>;

type Template = (inputs?: Readonly<Record<string, unknown>>) => string;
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

/** Calls the functions at once. Rejects on the first failure. */
export declare function parallel<const T extends readonly (() => unknown)[]>(
  thunks: T,
): Promise<{ -readonly [K in keyof T]: T[K] extends () => infer R ? Awaited<R> : never }>;
/** Sends each item through the stages in order, and all items at once. Rejects on the first failure. */
export declare function pipeline<T>(
  items: readonly T[],
  ...stages: ((previous: ScriptValue, item: T, index: number) => unknown)[]
): Promise<ScriptValue[]>;

/** Starts a phase: one line on stderr, and a heading over the next calls in `workflows show`. */
export declare function phase(title: string): void;
/** One line on stderr. */
export declare function log(...values: unknown[]): void;
export declare const console: Readonly<Record<"log" | "info" | "warn" | "error" | "debug", typeof log>>;
/** A warning on stderr. */
export declare function warn(...values: unknown[]): void;
/** Saves a fact for reports. `data` is any JSON value. */
export declare function record(kind: string, data?: unknown): void;

/** A resume waits only for what is left of the time. */
export declare function sleep(ms: number): Promise<void>;
/** Fails with this message, and goes on when the run is resumed. */
export declare function hold(message: string, options?: { code?: string; remedies?: Remedy[] }): Promise<void>;
/** The title of a work item, as a person would read it. */
export declare function subjectOf(text: string): Promise<string>;
/** What the agents of a profile have done in this script's turns, oldest first. `text` is the command or the path. */
export declare function toolCalls(profile: string): Promise<{ name: string; text: string; isCommand: boolean }[]>;

export interface ScriptSettings extends StageSettings {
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

/** What the user has asked of the run so far. */
export declare function settings(): Promise<ScriptSettings>;

/** Reads another run or child run, given by its id or a part of that. */
export declare function readRun(id: string): Promise<EarlierRun>;

/** What people have corrected and reviews have found, in the `last` runs of this repository. */
export declare function corrections(options?: { last?: number }): Promise<Corrections>;

/** Each method is a durable call, and is safe to repeat. */
export declare const git: ScriptGit;
