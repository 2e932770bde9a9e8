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
declare const worktree: { readonly path: string; readonly branch: string } | null;

interface AskOptions {
  /** A JSON Schema. The model answers through the `respond` tool, and the call gives the checked answer. */
  schema?: object;
  /** The call's name in `workflows show`. It is no part of the call's identity. */
  label?: string;
  /** `<provider>/<id>`, in place of the profile's. */
  model?: string;
  thinking?: "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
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

/** Runs another script as a child run. An object result also gets the child's `runId`. */
declare function run(name: string, args?: Readonly<Record<string, unknown>>): Promise<ScriptValue>;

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
