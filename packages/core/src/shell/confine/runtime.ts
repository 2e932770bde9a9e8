import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { spawn } from "../../base/on-demand.ts";
import { signalProcess } from "../processes.ts";
import type { FileRules } from "./file-rules.ts";
import type { Programs } from "./programs.ts";

export type Request =
  /** Gives the proxy's password. */
  | { type: "start"; hosts: string[]; sockets: boolean; trustd: boolean; programs: Programs }
  /** Gives the line that runs `line` confined. `command` is a random id. */
  | { type: "wrap"; command: string; line: string; shell: string; files: FileRules }
  /** Gives the connections that were refused, each as `host:port (reason)`. */
  | { type: "ended"; command: string };

export interface Answer {
  id: number;
  result?: string[];
  error?: string;
}

const SERVER = new URL(import.meta.url.endsWith(".ts") ? "./server.ts" : "./confine-server.js", import.meta.url);

/** The process that holds the sandbox runtime and its proxy. */
export class Runtime {
  readonly #child: ChildProcess;
  readonly #pending = new Map<number, (answer: Omit<Answer, "id">) => void>();
  #requests = 0;
  /** Why it is gone. */
  ended?: string;
  /** Its sockets are there. The path is short and has no spaces, and the folder goes when the process does. */
  readonly folder: string = realpathSync(mkdtempSync("/tmp/workflows-"));

  constructor(env: (folder: string) => NodeJS.ProcessEnv) {
    const { folder } = this;
    const child = spawn(process.execPath, [fileURLToPath(SERVER), folder], {
      cwd: folder,
      detached: true,
      env: { ...process.env, ...env(folder), TMPDIR: folder, NODE_OPTIONS: undefined },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child = child;
    child.on("message", (answer: Answer) => this.#pending.get(answer.id)?.(answer));
    const end = (reason: string): void => {
      this.ended = `the process of the sandbox runtime ended (${reason})`;
      if (child.pid) signalProcess(-child.pid, "SIGKILL");
      rmSync(folder, { recursive: true, force: true });
      for (const settle of this.#pending.values()) settle({ error: this.ended });
    };
    child.on("error", ({ message }) => end(message)).on("exit", (code, signal) => end(signal ?? `exit code ${code}`));
  }

  ask(request: Request): Promise<string[]> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw new Error(this.ended);
      const id = ++this.#requests;
      this.#pending.set(id, ({ result, error }) => {
        this.#pending.delete(id);
        if (result) resolve(result);
        else reject(new Error(error));
      });
      // A request that cannot be sent is answered by the exit.
      this.#child.send({ id, ...request }, () => {});
    });
  }

  async close(): Promise<void> {
    if (this.ended) return;
    const exited = once(this.#child, "exit");
    this.#child.kill("SIGKILL");
    await exited;
  }
}
