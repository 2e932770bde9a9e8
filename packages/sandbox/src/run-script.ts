import { ScriptError, unhandledFailure } from "./base/failures.ts";
import type { ImportFile, Json, Limits, Outcome } from "./base/types.ts";
import { openSandbox } from "./sandbox.ts";

export interface RunScriptOptions {
  /** Each becomes an async global of the script, and returns JSON or nothing. The script chooses the arguments. */
  // biome-ignore lint/suspicious/noExplicitAny: lets a function declare the JSON types that it takes
  functions: Record<string, (...args: any[]) => unknown>;
  filename?: string;
  importFile?: ImportFile;
  limits?: Limits;
  signal?: AbortSignal;
}

const PRELUDE =
  "(host, names) => Object.fromEntries(names.map((name) => [name, (...args) => host.call(name, ...args)]))";

/** Runs a script, and the calls that it did not await, to their end. A failure rejects with an error that has a `code`, and the line in its message. */
export async function runScript(source: string, options: RunScriptOptions): Promise<Json> {
  const { functions, filename = "script.js", importFile, limits, signal } = options;
  const sandbox = await openSandbox({
    source,
    filename,
    importFile,
    prelude: PRELUDE,
    data: Object.keys(functions),
    limits,
    signal,
  });
  const causes = new Map<number | undefined, unknown>();
  const outcomes: [number, Outcome][] = [];
  let wake = (): void => {};
  const onAbort = (): void => wake();

  async function perform(id: number, name: string, args: Json[]): Promise<void> {
    try {
      outcomes.push([id, { json: JSON.stringify(await functions[name]?.(...args)) ?? "null" }]);
    } catch (cause) {
      causes.set(id, cause);
      const { message = cause, code } = Object(cause);
      outcomes.push([id, { error: { message: String(message), code: typeof code === "string" ? code : undefined } }]);
    }
    wake();
  }

  async function nextOutcome(): Promise<[number, Outcome]> {
    for (;;) {
      signal?.throwIfAborted();
      const next = outcomes.shift();
      if (next) return next;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }

  signal?.addEventListener("abort", onAbort);
  try {
    let step = await sandbox.start();
    for (;;) {
      for (const { id, name, args } of step.requests) void perform(id as number, name, args);
      if (step.end) break;
      step = await sandbox.settle(...(await nextOutcome()));
    }
    if ("error" in step.end) throw new ScriptError(step.end.error, { cause: causes.get(step.end.error.call) });
    for (const unawaited = new Set(step.end.unawaited); unawaited.size > 0; ) {
      const [id, outcome] = await nextOutcome();
      if (!unawaited.delete(id) || "json" in outcome) continue;
      // Error call-failed: A call failed without a code of its own.
      const thrown = { code: "call-failed", message: outcome.error.message, call: id };
      throw new ScriptError(unhandledFailure(thrown, []), { cause: causes.get(id) });
    }
    return step.end.result;
  } finally {
    signal?.removeEventListener("abort", onAbort);
    sandbox.dispose();
  }
}
