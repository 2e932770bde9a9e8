import { audit, type Findings } from "./audit.ts";
import * as failures from "./base/failures.ts";
import type { GuestEnd, Program, Report } from "./base/protocol.ts";
import type { Outcome, Sandbox, SandboxOptions, ScriptFailure, Step } from "./base/types.ts";
import { auditedProgram, buildProgram } from "./guest/program.ts";
import { syntaxFailure } from "./imports/inspect.ts";
import { loadQuickJs } from "./runner/quickjs.ts";
import { Runner } from "./runner/runner.ts";

/** From this many saved calls on, an early start of V8's optimiser pays. */
const LONG_REPLAY = 3000;

/** Rejects when the script is over the size limit, or the signal has aborted. */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { limits = {}, signal } = options;
  const { memoryBytes = 256 * 2 ** 20, computeMs = 30_000 } = limits;
  const program = buildProgram(options, memoryBytes);
  loadQuickJs({ forLongWork: (options.untraced ?? 0) >= LONG_REPLAY });
  const runner = await Runner.open(program, computeMs, signal);
  signal?.throwIfAborted();
  return new SteppedSandbox(options, program, computeMs, runner);
}

class SteppedSandbox implements Sandbox {
  readonly #options: SandboxOptions;
  readonly #program: Program;
  readonly #computeMs: number;
  readonly #open = new Set<number>();
  #runner: Runner;
  #calls = 0;
  #started = false;
  #over = false;
  #busy: Promise<unknown> | undefined;

  constructor(options: SandboxOptions, program: Program, computeMs: number, runner: Runner) {
    this.#options = options;
    this.#program = program;
    this.#computeMs = computeMs;
    this.#runner = runner;
    options.signal?.addEventListener("abort", this.dispose);
  }

  start(): Step | Promise<Step> {
    if (this.#started) throw new Error("the script has already started");
    this.#started = true;
    const { data, untraced = 0 } = this.#options;
    return this.#step(JSON.stringify(data === undefined ? ["start", untraced] : ["start", untraced, data]));
  }

  settle(id: number, outcome: Outcome): Step | Promise<Step> {
    if (!this.#open.delete(id)) throw new Error(`call ${id} is not open`);
    if ("json" in outcome) return this.#step(`[${id},${escapeLoneSurrogates(outcome.json)}]`);
    const { message, code } = outcome.error;
    return this.#step(JSON.stringify(["reject", id, { message, code }]));
  }

  readonly dispose = (): void => {
    this.#over = true;
    this.#runner.stop();
    this.#options.signal?.removeEventListener("abort", this.dispose);
  };

  /** Steps run in the order they were asked for, also when the caller does not wait between them. */
  #step(input: string): Step | Promise<Step> {
    const step = this.#busy ? this.#busy.then(() => this.#run(input)) : this.#run(input);
    if (step instanceof Promise) {
      const release = (): void => {
        if (this.#busy === busy) this.#busy = undefined;
      };
      const busy = step.then(release, release);
      this.#busy = busy;
    }
    return step;
  }

  #run(input: string): Step | Promise<Step> {
    if (this.#over) return this.#afterTheEnd();
    const report = this.#runner.send(input);
    return report instanceof Promise ? report.then((later) => this.#toStep(later)) : this.#toStep(report);
  }

  async #afterTheEnd(): Promise<Step> {
    this.#options.signal?.throwIfAborted();
    return { requests: [] };
  }

  #toStep(report: Report): Step | Promise<Step> {
    if (this.#over) return this.#afterTheEnd();
    const { requests, end } = report;
    for (const { id } of requests) {
      if (id === undefined) continue;
      this.#open.add(id);
      this.#calls = id;
    }
    if (!end) return { requests };
    const finish = (findings: Findings): Step | Promise<Step> => {
      if (this.#over) return this.#afterTheEnd();
      this.dispose();
      const { unhandled, unawaited } = findings;
      if (unhandled) return { requests, end: { error: failures.unhandledFailure(unhandled, this.#program.files) } };
      return {
        requests,
        end: end.kind === "returned" ? { result: end.result, unawaited } : { error: this.#failure(end) },
      };
    };
    const doubtful = end.kind === "stuck" || (end.kind === "returned" && end.doubtful);
    return doubtful ? this.#audit().then(finish) : finish({ unawaited: [] });
  }

  async #audit(): Promise<Findings> {
    const { inputs } = this.#runner;
    if (inputs.length === 0) return { unawaited: [] };
    this.#runner.stop();
    this.#runner = await Runner.open(auditedProgram(this.#program), this.#computeMs);
    if (this.#over) this.#runner.stop();
    return audit(this.#runner, inputs, this.#calls, [...this.#open]);
  }

  #failure(end: Exclude<GuestEnd, { kind: "returned" }>): ScriptFailure {
    const { source, filename, importFile } = this.#options;
    const { files } = this.#program;
    switch (end.kind) {
      case "threw":
        return failures.thrownFailure(end.thrown, files);
      case "syntax":
        // The same words as `checkSyntax`, unless only QuickJS objects.
        return (
          syntaxFailure(source, filename, importFile) ?? {
            ...failures.thrownFailure(end.thrown, files),
            // Error script-syntax: The script does not parse.
            code: "script-syntax",
          }
        );
      case "time":
        return failures.timeLimit(this.#computeMs);
      case "memory":
        return failures.memoryLimit(this.#program.memoryBytes);
      case "stack":
        return { ...failures.stackOverflow };
      default:
        return { ...failures.stuck };
    }
  }
}

/** UTF-8 cannot carry them. `JSON.stringify` escapes them itself, but the text may come from elsewhere. */
function escapeLoneSurrogates(json: string): string {
  return json.isWellFormed()
    ? json
    : json.replace(/\p{Surrogate}/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
}
