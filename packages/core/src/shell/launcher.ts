import { type ChildProcess, fork } from "node:child_process";
import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type SavedError, WorkflowError } from "../base/errors.ts";
import type { CommandOptions, CommandOutcome } from "../base/shell.ts";
import { RUN_MARKER } from "./processes.ts";

type Environment = NonNullable<CommandOptions["env"]>;

export type Order =
  | { type: "start"; env: Environment }
  | { type: "run"; id: number; argv: readonly string[]; options: CommandOptions }
  | { type: "abort"; id: number };

type Ending = { type: "ended"; outcome: CommandOutcome } | { type: "failed"; error: SavedError; cause?: string };
export type Answer = { type: "ready" } | (Ending & { id: number });

const LOST: SavedError = {
  code: "command-lost",
  message: "the helper process that starts commands was killed, so the outcome of a command is unknown",
};

/** A launcher that takes this long to end a command, or itself, is stuck. When it is killed, its watcher ends the rest. */
const PATIENCE_MS = 10_000;

/**
 * Starts commands from a small process of its own. Node starts a process with `fork(2)`, which holds up the event loop
 * for longer the more memory it has, and then takes a page fault for each page that it writes.
 */
export class Launcher {
  /** False while it starts, and for good if it could not start or has ended. */
  ready = false;
  readonly #inherited: Environment;
  readonly #child: ChildProcess;
  readonly #gone: Promise<void>;
  readonly #waiting = new Map<number, (ending: Ending) => void>();
  #lastId = 0;

  /** `inherited` is the environment of most commands, which is sent only once. */
  constructor(inherited: Environment, onLost?: (message: string) => void) {
    this.#inherited = inherited;
    const program = new URL(`launcher-program${extname(import.meta.url)}`, import.meta.url);
    this.#child = fork(fileURLToPath(program), {
      cwd: "/",
      detached: true,
      // With the marker, a resume ends a launcher that a kill left, before it can start one more command.
      env: { PATH: process.env.PATH, [RUN_MARKER]: inherited[RUN_MARKER] },
      // A small heap for new objects, and no compiler threads with memory of their own.
      execArgv: ["--max-semi-space-size=1", "--single-threaded"],
      // As JSON, a large output would hold up the launcher, and so the timeouts of its other commands.
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#gone = new Promise<void>((done) => this.#child.on("exit", done).on("error", done)).then(() => {
      this.ready = false;
      if (this.#waiting.size > 0) onLost?.(LOST.message);
      for (const settle of this.#waiting.values()) settle({ type: "failed", error: LOST });
    });
    this.#child.on("message", (answer: Answer) => {
      if (answer.type === "ready") this.ready = this.#child.connected;
      else this.#waiting.get(answer.id)?.(answer);
    });
    this.#send({ type: "start", env: inherited });
  }

  /** Does what `runCommand` does, but takes no `onOutput`. */
  async run(argv: readonly string[], { signal, env, cwd, input, timeoutMs }: CommandOptions): Promise<CommandOutcome> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    let stuck: NodeJS.Timeout | undefined;
    const abort = (): void => {
      this.#send({ type: "abort", id });
      stuck = this.#killLater();
    };
    signal?.addEventListener("abort", abort);
    const ending = await new Promise<Ending>((settle) => {
      this.#waiting.set(id, settle);
      this.#send({
        type: "run",
        id,
        argv,
        options: { cwd: resolve(cwd), input, timeoutMs, ...(env !== this.#inherited && { env }) },
      });
    });
    clearTimeout(stuck);
    this.#waiting.delete(id);
    signal?.removeEventListener("abort", abort);
    if (ending.type === "ended") return ending.outcome;
    signal?.throwIfAborted();
    const cause = ending.cause && Object.assign(new Error(ending.cause), { code: ending.cause });
    throw new WorkflowError(ending.error.code ?? "failed", ending.error.message, { cause });
  }

  /** Resolves when it has ended, after its process groups. */
  close(): Promise<void> {
    // Until it is ready it has started nothing, and may miss the end of its channel.
    if (!this.ready) this.#child.kill("SIGKILL");
    else if (this.#child.connected) this.#child.disconnect();
    this.ready = false;
    const stuck = this.#killLater();
    return this.#gone.then(() => clearTimeout(stuck));
  }

  #killLater(): NodeJS.Timeout {
    return setTimeout(() => this.#child.kill("SIGKILL"), PATIENCE_MS);
  }

  #send(order: Order): void {
    // A send fails only when the launcher has ended, which fails its commands anyway.
    if (this.#child.connected) this.#child.send(order, () => {});
  }
}
