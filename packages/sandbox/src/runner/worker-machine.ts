import type { MessagePort, Worker } from "node:worker_threads";
import { portable } from "../base/portable.ts";
import { type GuestEnd, type Program, type Report, readReport } from "../base/protocol.ts";
import { createMachine, type Loader } from "./machine.ts";
import { loadQuickJs } from "./quickjs.ts";

/** The worker's whole program. */
async function serve(
  port: MessagePort,
  create: typeof createMachine,
  load: Loader,
  wasm: object,
  program: Program,
): Promise<void> {
  const machine = await create(load, wasm, program);
  port.on("message", (input: string) => port.postMessage(machine(input, Number.POSITIVE_INFINITY)));
  port.postMessage('{"requests":[]}');
}

/** A machine on a thread of its own, which can be stopped at any moment. It takes one input at a time. */
export class WorkerMachine {
  readonly ready: Promise<Report>;
  readonly #worker: Worker;
  #answer: (report: Report) => void = () => {};
  #last: Report | undefined;

  constructor(program: Program) {
    const source = `const { parentPort, workerData: data } = require("node:worker_threads");
      ${portable(serve)}(parentPort, ${portable(createMachine)}, require(data.loaderPath), data.wasm, data.program);`;
    const threads = process.getBuiltinModule("node:worker_threads");
    this.#worker = new threads.Worker(source, { eval: true, execArgv: [], workerData: { ...loadQuickJs(), program } });
    this.#worker.on("message", (text: string) => this.#answer(readReport(text)));
    this.#worker.on("error", (error) => {
      this.stop({ kind: "threw", thrown: { code: "sandbox-fault", message: `the sandbox failed: ${error}` } });
    });
    this.ready = this.#next();
  }

  async send(input: string, computeMs: number): Promise<Report> {
    if (this.#last) return this.#last;
    let answered = false;
    // If it was the host that was busy, the answer is waiting, and the event loop reads it before the immediate.
    const expire = (): void => void setImmediate(() => answered || this.stop());
    const timer = setTimeout(expire, Math.min(computeMs, 2 ** 31 - 1));
    this.#worker.postMessage(input);
    const report = await this.#next();
    answered = true;
    clearTimeout(timer);
    return report;
  }

  stop(end: GuestEnd = { kind: "time" }): void {
    this.#last ??= { requests: [], end };
    this.#answer(this.#last);
    void this.#worker.terminate();
  }

  /** An idle worker keeps no process alive. */
  async #next(): Promise<Report> {
    this.#worker.ref();
    const report = await new Promise<Report>((resolve) => {
      this.#answer = resolve;
    });
    this.#worker.unref();
    return report;
  }
}
