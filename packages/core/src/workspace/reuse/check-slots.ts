// Keeps apart what all the runs of this machine do at once: by a number for each, and by letting a check run alone.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { layoutOf } from "@workflows/git";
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

  /** The number of a scope's worktree, which it has for as long as it works. A resume gets it again if it is free. */
  ofWorktree({ id, execution }: Scope, path: string): number {
    const known = this.#worktrees.get(path);
    if (known) return known.slot;
    for (const [other, { call, release }] of this.#worktrees) {
      if (call === 0 || execution.journal.calls.get(call)?.state === "open") continue;
      release();
      this.#worktrees.delete(other);
    }
    const folder = this.#cache.folder("locks");
    const owner = readdirSync(folder).find(
      (name) => name.startsWith("worktree-") && readFileSync(join(folder, name), "utf8") === path,
    );
    const taken = { ...this.#take("slot", owner ? Number(owner.replace(/\D/g, "")) : 1), call: id };
    if (owner) writeFileSync(join(folder, owner), "");
    writeFileSync(join(folder, `worktree-${taken.slot}`), path);
    this.#worktrees.set(path, taken);
    return taken.slot;
  }

  /** With `alone`, it waits for the project's other checks, and they for it. */
  async begin(scope: Scope, signal: AbortSignal, alone: boolean): Promise<RunningCheck> {
    const { seal, workspace } = scope;
    const checkout = seal?.source ?? workspace.worktree?.repository ?? projectRoot(workspace.cwd);
    // Few projects share so short a name, and it bounds the number of lock files.
    const project = keyOf((await layoutOf(checkout))?.common ?? checkout).slice(0, 3);
    const [folder, running] = [this.#cache.folder("locks"), `check-${project}`];
    const isBusy = (): boolean =>
      readdirSync(folder).some((name) => name.startsWith(running) && isLocked(join(folder, name)));
    const gate = await waitFor({ scope, signal }, "a check", () => this.#cache.tryLock(`gate-${project}`));
    const held = gate ? [gate] : [];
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
      if (!alone) gate?.release();
      return { slot: own.slot, release, hadCompany: () => wasBusy || readFileSync(newest, "utf8") !== mark };
    } catch (error) {
      release();
      throw error;
    }
  }

  close(): void {
    for (const { release } of this.#worktrees.values()) release();
  }

  /** The lowest that is free, `from` on. */
  #take(name: string, from = 1): Slot {
    for (let slot = from; ; slot++) {
      const lock = this.#cache.tryLock(`${name}-${slot}`);
      if (lock) return { ...lock, slot };
    }
  }
}
