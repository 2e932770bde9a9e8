// Keeps apart what all the runs of this machine do at once: by a number for each, and by letting a check run alone.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isLocked, type Lock } from "@workflows/store";
import { projectRoot } from "../../catalog/folders.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Cache } from "./cache.ts";
import { keyOf } from "./keys.ts";
import { waitFor } from "./wait.ts";

type Slot = Lock & { slot: number };

export interface RunningCheck extends Slot {
  /** Whether another check of the project has run at some time since this one began. */
  hadCompany(): boolean;
}

export class CheckSlots {
  readonly #cache: Cache;
  /** By path. `call` is that of the child run which has the worktree. */
  readonly #worktrees = new Map<string, Slot & { call: number }>();

  constructor(cache: Cache) {
    this.#cache = cache;
  }

  /** The number of a scope's worktree, which it has for as long as it works. */
  ofWorktree({ id, execution }: Scope, path: string): number {
    const known = this.#worktrees.get(path);
    if (known) return known.slot;
    for (const [other, { call, release }] of this.#worktrees) {
      if (call === 0 || execution.journal.calls.get(call)?.state === "open") continue;
      release();
      this.#worktrees.delete(other);
    }
    const taken = { ...this.#take("slot"), call: id };
    this.#worktrees.set(path, taken);
    return taken.slot;
  }

  /** With `alone`, it waits for the project's other checks, and they for it. */
  async begin(scope: Scope, signal: AbortSignal, alone: boolean): Promise<RunningCheck> {
    const { seal, workspace } = scope;
    // Few projects share so short a name, and it bounds the number of lock files.
    const project = keyOf(seal?.source ?? workspace.worktree?.repository ?? projectRoot(workspace.cwd)).slice(0, 3);
    const [folder, running] = [this.#cache.folder("locks"), `check-${project}`];
    const isBusy = (): boolean =>
      readdirSync(folder).some((name) => name.startsWith(running) && isLocked(join(folder, name)));
    const gate = await waitFor({ scope, signal }, "a check", () => this.#cache.tryLock(`gate-${project}`));
    const held = [gate];
    const release = (): void => {
      for (const lock of held) lock.release();
    };
    try {
      if (alone) await waitFor({ scope, signal }, "a check", () => !isBusy());
      const [wasBusy, newest, mark] = [isBusy(), join(folder, `newest-${project}`), crypto.randomUUID()];
      writeFileSync(newest, mark);
      const own = this.#take("slot");
      held.push(own);
      held.push(this.#take(running));
      if (!alone) gate.release();
      return { slot: own.slot, release, hadCompany: () => wasBusy || readFileSync(newest, "utf8") !== mark };
    } catch (error) {
      release();
      throw error;
    }
  }

  close(): void {
    for (const { release } of this.#worktrees.values()) release();
  }

  /** The lowest that is free. */
  #take(name: string): Slot {
    for (let slot = 1; ; slot++) {
      const lock = this.#cache.tryLock(`${name}-${slot}`);
      if (lock) return { ...lock, slot };
    }
  }
}
