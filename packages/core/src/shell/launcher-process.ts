import { type ChildProcess, fork } from "node:child_process";
import { resolve as absolute } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { type Command, type Spawn, type Stream, spawnHere } from "./spawn.ts";

const SERVER = new URL(import.meta.url.endsWith(".ts") ? "./launcher-server.ts" : "./launcher.js", import.meta.url);

export interface Request {
  id: number;
  command: Command;
}

export type Report = { id: number } & (
  | { type: "started"; group: number }
  | { type: "output"; stream: Stream; chunk: Buffer }
  | { type: "exited"; code: number }
  | { type: "failed" }
);

/** A small process that starts commands for this one. It keeps the event loop alive only while a command runs. */
export class LauncherProcess {
  /** Whether it takes commands. One that fails to start never does. */
  ready = false;
  readonly #child: ChildProcess;
  readonly #gone: Promise<void>;
  readonly #pending = new Map<number, (report: Report | { type: "gone" }) => void>();
  #requests = 0;
  #closing = false;

  constructor() {
    // Each command brings its own environment. Without the markers of a run, this process is none of a run's to end.
    const env = { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, PATH: process.env.PATH };
    const child = fork(SERVER, {
      cwd: "/",
      detached: true,
      env,
      // Left to itself, V8 lets garbage grow this process to several times its size.
      execArgv: ["--max-semi-space-size=1"],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    });
    this.#child = child;
    child.on("message", (report: Report | "ready") => {
      if (report === "ready") this.ready = !this.#closing;
      else this.#pending.get(report.id)?.(report);
    });
    this.#gone = new Promise<unknown>((resolve) => child.on("error", resolve).on("close", resolve)).then(() => {
      this.ready = false;
      for (const receive of this.#pending.values()) receive({ type: "gone" });
    });
    this.#rest();
  }

  readonly spawn: Spawn = (command, onOutput) =>
    new Promise((resolve, reject) => {
      const id = ++this.#requests;
      const code = Promise.withResolvers<number>();
      let fail = reject;
      this.#pending.set(id, (report) => {
        if (report.type === "output") return onOutput(report.stream, report.chunk);
        if (report.type === "started") {
          fail = code.reject;
          return resolve({ group: report.group, code: code.promise });
        }
        if (report.type === "exited") code.resolve(report.code);
        // Nothing has run, and a try from here gives the error with its cause.
        else if (report.type === "failed") resolve(spawnHere(command, onOutput));
        else fail(lost());
        this.#pending.delete(id);
        this.#rest();
      });
      this.#hold();
      // A request that cannot be sent is answered when the process is gone.
      this.#child.send({ id, command: { ...command, cwd: absolute(command.cwd) } } satisfies Request, () => {});
    });

  /** Ends the process. If it still has commands, it ends after the last of them, and that is not waited for. */
  async close(): Promise<void> {
    this.ready = false;
    this.#closing = true;
    this.#rest();
    if (this.#pending.size === 0) await this.#gone;
  }

  #hold(): void {
    this.#child.ref();
    this.#child.channel?.ref();
  }

  #rest(): void {
    if (this.#pending.size > 0) return;
    if (this.#closing) {
      this.#hold();
      this.#child.kill("SIGKILL");
    } else {
      this.#child.unref();
      this.#child.channel?.unref();
    }
  }
}

function lost(): WorkflowError {
  const problem = "the process that starts the run's Git commands was killed";
  return new WorkflowError("command-lost", `${problem}; see that the machine has memory to spare, then resume`);
}
