export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface Limits {
  /** All of the sandbox's memory, the interpreter's own included. 256 MB by default, and between 16 MB and 2 GB. */
  memoryBytes?: number;
  /** How long one step may compute. 30 s by default. */
  computeMs?: number;
}

/** A script, or a file that it imports. */
export interface ScriptFile {
  source: string;
  /** The name that error locations use. Files with the same name are the same file, which runs once. */
  filename: string;
  /** Marks code that is not the author's. A failure in it is located at the author's line that called it. */
  library?: boolean;
}

/** Gives the file that `importer` means by `specifier`, or throws an error that says why there is none. */
export type ImportFile = (specifier: string, importer: ScriptFile) => ScriptFile;

export interface SandboxOptions {
  /** The body of an async function. It may have imports, and begin with `export const meta = {...}`. */
  source: string;
  /** The name that error locations use. */
  filename: string;
  /** Without it, a script cannot import. */
  importFile?: ImportFile;
  /**
   * The source of a function `(host, data) => globals`, which runs in the sandbox before the script.
   * `host.call(name, ...args)` returns a promise that `settle` settles. `host.notify(name, ...args)` expects no answer.
   * `host.converting(convert)` is a `call` whose value passes through `convert`, which costs less than a `then`.
   * A function that it assigns to `host.convertResult` changes the script's result before that must be JSON.
   * Library files see the globals as the prelude gave them, or else those that it assigns to `host.libraryGlobals`.
   */
  prelude?: string;
  /** The prelude's second argument. */
  data?: Json;
  /** How many of the first calls are known to succeed, as in a replay. They run faster, since their lines are not kept. */
  untraced?: number;
  limits?: Limits;
  signal?: AbortSignal;
}

/** Whatever a script does wrong arrives as `Step.end`. A step rejects with the signal's reason once that aborts. */
export interface Sandbox {
  /** Runs the script until it is idle. */
  start(): Step | Promise<Step>;
  /** Settles one open call, and runs the script until it is idle again. */
  settle(id: number, outcome: Outcome): Step | Promise<Step>;
  dispose(): void;
}

/** A call's value as JSON text, or its error. */
export type Outcome = { json: string } | { error: { message: string; code?: string } };

export interface Step {
  /** What the script asked for during this step, in order. */
  requests: Request[];
  /** `unawaited` lists the calls that were still open at the return, and that nothing was waiting for. */
  end?: { result: Json; unawaited: number[] } | { error: ScriptFailure };
}

/** A call, or a notification when it has no `id`. */
export type Request = { id?: number; name: string; args: Json[] };

export interface ScriptFailure {
  code: string;
  message: string;
  /** Such as `review.js:12`. It is always in a file of the author's, never in the prelude or a library. */
  location?: string;
  /** The id of the failed call, when the thrown value is that call's own error. */
  call?: number;
}
