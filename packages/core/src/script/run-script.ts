import { setImmediate as nextTurn } from "node:timers/promises";
import { openSandbox, type Request, type Sandbox, type ScriptFailure, type Step } from "@workflows/sandbox";
import { restoreError, type SavedError, WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { withImports } from "../catalog/imports.ts";
import { loadMeta } from "../catalog/meta.ts";
import { Progress } from "../engine/progress.ts";
import type { Scope } from "../engine/scope.ts";
import { childController } from "../engine/signals.ts";
import { Cancelled } from "../engine/stop.ts";
import type { CallRecord } from "../journal/history.ts";
import { TokenMeter } from "./claude/limits.ts";
import { CLAUDE_PRELUDE, withDialectAdvice } from "./claude/prelude.ts";
import { PRELUDE } from "./native/prelude.ts";
import { Notes } from "./notes.ts";
import { Replay, type ScriptCall } from "./replay.ts";
import { callFor } from "./requests.ts";

/** Calls that end at once never give the event loop a turn, and a signal handler needs one. */
const YIELD_EVERY_MS = 25;

/** Runs `inputs.main` from the top. When it settles, none of its calls is running. */
export async function runScript(outer: Scope, args: JsonObject): Promise<Json> {
  const { dialect } = await loadMeta(outer.inputs.main.file, outer.inputs.main);
  const meter = dialect === "claude" ? new TokenMeter(outer) : undefined;
  const { controller, release } = childController(outer.signal);
  const script = new RunningScript({ ...outer, signal: controller.signal }, meter);
  let sandbox: Sandbox | undefined;
  try {
    sandbox = await openScript(outer, args, meter, script.replay.sureCalls);
    const result = await script.drive(sandbox);
    controller.abort(new Cancelled());
    return result;
  } finally {
    controller.abort();
    release();
    sandbox?.dispose();
    await script.replay.close(controller.signal.reason instanceof Cancelled);
  }
}

/** Only a Claude Code script has a `meter`. */
function openScript(scope: Scope, args: JsonObject, meter: TokenMeter | undefined, untraced: number): Promise<Sandbox> {
  const { runId, runDir, workspace, inputs, signal } = scope;
  const script = { ...withImports(inputs, inputs.main), signal, untraced };
  const own = workspace.worktree;
  const worktree = own ? { path: own.path, branch: own.branch, dir: own.dir, startedIn: own.startedIn } : null;
  const data = { args, runId, runDir, worktree, templates: inputs.prompts } as unknown as JsonObject;
  if (meter)
    return openSandbox({ ...script, prelude: CLAUDE_PRELUDE, data: { given: args, ...meter.start(), native: data } });
  return openSandbox({ ...script, prelude: PRELUDE, data });
}

class RunningScript {
  readonly replay: Replay;
  readonly #scope: Scope;
  readonly #progress: Progress;
  readonly #notes: Notes;
  readonly #meter?: TokenMeter;
  readonly #open = new Map<number, ScriptCall>();
  readonly #failed = new Map<number, CallRecord>();
  readonly #lastTurns = new Map<Json | undefined, ScriptCall>();

  constructor(scope: Scope, meter: TokenMeter | undefined) {
    this.#meter = meter;
    this.#scope = scope;
    this.#progress = new Progress((line) =>
      scope.execution.emit({ ...line, ...(scope.id > 0 && { parent: scope.id }) }, { saved: true }),
    );
    this.#notes = new Notes(scope);
    this.replay = new Replay(scope, this.#progress);
  }

  async drive(sandbox: Sandbox): Promise<Json> {
    let step: Step = await sandbox.start();
    for (let yieldedAt = performance.now(), cause = 0; ; ) {
      // Before the step's calls, so that a redo from one of them keeps what was said before it.
      this.#note(step.requests, cause);
      const failing = step.end !== undefined && "error" in step.end;
      for (const request of step.requests) if (!failing || request.id === undefined) this.#take(request);
      if (step.end) return this.#end(step.end);
      if (performance.now() - yieldedAt > YIELD_EVERY_MS) {
        await nextTurn();
        yieldedAt = performance.now();
      }
      const { call, outcome } = await this.replay.next();
      cause = (call.record as CallRecord).id;
      this.#open.delete(call.id);
      if ("error" in outcome) this.#failed.set(call.id, call.record as CallRecord);
      step = await sandbox.settle(call.id, this.#meter?.stamp(call.record as CallRecord, outcome) ?? outcome);
    }
  }

  #note(requests: Request[], cause: number): void {
    let { phase } = this.#progress;
    for (const { id, name, args } of requests) {
      if (id !== undefined) continue;
      const text = String(args[0]);
      if (name === "phase") phase = text;
      else if (name === "record") this.#notes.add({ type: "record", kind: text, data: args[1] ?? null, phase });
      else this.#notes.add({ type: name === "warning" ? name : "log", text, phase });
    }
    this.#notes.save(cause);
  }

  #take(request: Request): void {
    const { id, name, args } = request;
    if (id === undefined) {
      const text = String(args[0]);
      if (name === "phase") this.#progress.add({ type: name, title: text });
      if (name === "log") this.#progress.add({ type: name, text });
      if (name === "warning") this.#progress.add({ type: name, message: text });
      if (name === "record" && text === "item" && this.#scope.id === 0) this.#showItem(args[1]);
      return;
    }
    const own = name === "agent" && isObject(args[1]) ? args[1].phase : undefined;
    const phase = typeof own === "string" ? own : this.#progress.phase;
    const call: ScriptCall = { id, spec: callFor(this.#scope, request, runScript), phase };
    if (name === "ask" && args[0] !== 0) {
      call.previous = this.#lastTurns.get(args[0]);
      this.#lastTurns.set(args[0], call);
    }
    this.#open.set(id, call);
    this.replay.add(call);
  }

  #showItem(item: Json | undefined): void {
    const { name, status, reason } = isObject(item) ? item : {};
    if (typeof name !== "string" || typeof status !== "string") return;
    this.#scope.execution.emit({ type: "item", name, status, reason: typeof reason === "string" ? reason : undefined });
  }

  #end(end: NonNullable<Step["end"]>): Json {
    this.#progress.flush();
    if ("error" in end) throw this.#failure(end.error);
    for (const id of end.unawaited) {
      const { spec, record } = this.#open.get(id) as ScriptCall;
      // Its outcome may be in the journal although the script ended before it was handed over.
      if (record?.state === "failed") throw restoreError(record.error as SavedError);
      if (record?.state === "succeeded") continue;
      const message = `the script returned without awaiting ${spec.kind} ${spec.label}, so it was cancelled`;
      this.#scope.execution.emit({ type: "warning", message, parent: this.#scope.id });
    }
    return end.result;
  }

  /** The script saw each call's first error, but the user needs the newest. */
  #failure({ code, message, location, call }: ScriptFailure): WorkflowError {
    // The message of an unhandled failure also says what to do about it.
    const own = call === undefined || code === "unhandled-failure" ? undefined : this.#failed.get(call)?.error;
    const quoted = own ? undefined : [...this.#failed.values()].findLast((one) => quotesOldError(message, one));
    const newest =
      quoted && message.replace(quoted.firstError?.message as string, () => quoted.error?.message as string);
    const here = this.#scope.inputs.main.builtIn ? undefined : location;
    const thrown = this.#meter ? withDialectAdvice(message) : message;
    return new WorkflowError(own?.code ?? code, own?.message ?? newest ?? thrown, {
      location: own?.location ?? here,
      remedies: own?.remedies,
    });
  }
}

function quotesOldError(message: string, { firstError, error }: CallRecord): boolean {
  return !!firstError && !!error && firstError.message !== error.message && message.includes(firstError.message);
}
