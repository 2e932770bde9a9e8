import { createRequire } from "node:module";
import { type Program, type Report, readReport } from "../base/protocol.ts";
import { createMachine, type Machine } from "./machine.ts";
import { loadQuickJs } from "./quickjs.ts";
import { withWatchdog } from "./watchdog.ts";
import { WorkerMachine } from "./worker-machine.ts";

/** How long one step may hold the host's thread. */
const SLICE_MS = 250;
/** How often a run of quick steps lets the event loop turn, so that signals and timers are heard. */
const BREATH_MS = 50;
/** The first steps all get the watchdog. Later, it is the first step after each breath. */
const WATCHED_STEPS = 20;
/** Past this, the inputs would crowd the host's heap. The script moves to a worker, where it needs no replay. */
const KEPT_CHARACTERS = 256 * 2 ** 20;

const OUT_OF_TIME: Report = { requests: [], end: { kind: "time" } };

let lastOpening: Promise<unknown> = Promise.resolve();

/**
 * Runs a program on the host's thread until a step overruns its slice, and from then on in a worker.
 * Scripts are deterministic, so replaying the inputs brings the worker to the same state.
 */
export class Runner {
  /** Every input so far, or none once they have outgrown `KEPT_CHARACTERS`. */
  inputs: string[] = [];
  #characters = 0;
  readonly #program: Program;
  readonly #computeMs: number;
  #local: Machine | undefined;
  #worker: WorkerMachine | undefined;
  #breathed = performance.now();

  static async open(program: Program, computeMs: number, signal?: AbortSignal): Promise<Runner> {
    // An interpreter takes milliseconds to make, so a thousand in one turn of the event loop would keep signals out.
    lastOpening = lastOpening.then(() => new Promise((resolve) => setImmediate(resolve)));
    await lastOpening;
    signal?.throwIfAborted();
    const { wasm, loaderPath } = loadQuickJs();
    const machine = await createMachine(createRequire(import.meta.url)(loaderPath), wasm, program);
    return new Runner(program, computeMs, machine);
  }

  private constructor(program: Program, computeMs: number, machine: Machine) {
    this.#program = program;
    this.#computeMs = computeMs;
    this.#local = machine;
  }

  /** Takes one input at a time. Once stopped, it reports being out of time. */
  send(input: string): Report | Promise<Report> {
    this.inputs.push(input);
    this.#characters += input.length;
    if (this.#characters > KEPT_CHARACTERS) {
      const report = this.#local ? this.#moveToWorker() : this.#worker?.send(input, this.#computeMs);
      this.inputs = [];
      return report ?? OUT_OF_TIME;
    }
    if (this.#worker) return this.#worker.send(input, this.#computeMs);
    if (performance.now() - this.#breathed < BREATH_MS)
      return this.#runHere(input, this.inputs.length <= WATCHED_STEPS);
    return new Promise((resolve) => setImmediate(resolve)).then(() => {
      this.#breathed = performance.now();
      return this.#runHere(input, true);
    });
  }

  stop(): void {
    this.#local = undefined;
    this.#worker?.stop();
  }

  #runHere(input: string, watched: boolean): Report | Promise<Report> {
    const machine = this.#local;
    if (!machine) return OUT_OF_TIME;
    const slice = Math.min(SLICE_MS, this.#computeMs);
    const deadline = performance.now() + slice;
    // QuickJS looks at the deadline once in 10,000 jumps, which is too seldom for a loop around a slow built-in.
    const text = watched ? withWatchdog(() => machine(input, deadline), slice) : machine(input, deadline);
    const report = text === undefined ? OUT_OF_TIME : readReport(text);
    return report.end?.kind === "time" ? this.#moveToWorker() : report;
  }

  async #moveToWorker(): Promise<Report> {
    this.#local = undefined;
    const { inputs } = this;
    const worker = new WorkerMachine(this.#program);
    this.#worker = worker;
    let report = await worker.ready;
    for (const input of inputs) report = await worker.send(input, this.#computeMs);
    return report;
  }
}
