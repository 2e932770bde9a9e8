import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunSummary } from "@workflows/core";
import type { Queue } from "@workflows/core/queue";

export interface Copy {
  runsDir: string;
  close(): void;
}

/** How old the copy of a running run may get. */
const FRESH_MS = 3000;

/** The runs of `WORKFLOWS_QUEUE`. A queue that is away is tried again with the next request. */
export class QueuedRuns {
  readonly url: string;
  #queue?: Promise<Queue>;
  readonly #folders = new Set<string>();

  constructor(url: string) {
    this.url = url;
  }

  #open(): Promise<Queue> {
    this.#queue ??= import("@workflows/core/queue")
      .then(({ openQueue }) => openQueue(this.url))
      .catch((error: unknown) => {
        this.#queue = undefined;
        throw error;
      });
    return this.#queue;
  }

  async list(): Promise<RunSummary[]> {
    return (await this.#open()).list();
  }

  /** Differs whenever a copy of the run has to be made again. */
  async version(id: string): Promise<string> {
    const { state, endedAt, tokens } = await (await this.#open()).find(id, { children: true });
    return [state, endedAt, tokens, state === "running" && Math.floor(Date.now() / FRESH_MS)].join();
  }

  /** The run in a runs directory of its own, where all that reads a local run can read it. */
  async copy(id: string): Promise<Copy> {
    const queue = await this.#open();
    const { runId } = await queue.find(id, { children: true });
    const runsDir = mkdtempSync(join(tmpdir(), "workflows-"));
    this.#folders.add(runsDir);
    const mirror = await queue.mirror(runId, { runsDir, patches: true });
    const close = (): void => {
      mirror.close();
      this.#remove(runsDir);
    };
    return { runsDir, close };
  }

  #remove(folder: string): void {
    rmSync(folder, { recursive: true, force: true });
    this.#folders.delete(folder);
  }

  async close(): Promise<void> {
    for (const folder of this.#folders) this.#remove(folder);
    await (await this.#queue?.catch(() => undefined))?.close();
  }
}
