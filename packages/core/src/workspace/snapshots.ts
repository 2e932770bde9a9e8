import type { Git, Snapshot, Worktree } from "@workflows/git";
import { describeError } from "../base/errors.ts";
import { isStoreFault } from "../engine/call.ts";
import type { Workspace, WorkspaceRequest } from "../engine/workspace.ts";
import type { History } from "../journal/history.ts";
import { snapshotRef } from "./worktree-plan.ts";

export function lastSnapshot(history: History, call: number): Snapshot | undefined {
  return (history.read("snapshot", { call }).at(-1)?.data as Snapshot | null) ?? undefined;
}

/** A worktree whose files are saved in Git between calls, so that a redo can go back to them. */
export class SnapshottedWorktree implements Workspace {
  readonly cwd: string;
  readonly worktree: Worktree;
  readonly #git: Git;
  readonly #request: WorkspaceRequest;
  #previous?: Snapshot;
  #touched = true;
  #taking?: Promise<unknown>;
  #warned = false;

  constructor(git: Git, worktree: Worktree, request: WorkspaceRequest) {
    this.cwd = worktree.path;
    this.worktree = worktree;
    this.#git = git;
    this.#request = request;
    this.#previous = lastSnapshot(request.journal, request.call);
  }

  async inspect(): Promise<void> {
    const hooks = await this.#git.missingHooksPath(this.worktree);
    if (!hooks) return;
    const remedy = "create it with --setup, or list it in .worktreeinclude";
    this.#request.warn(`core.hooksPath is ${hooks}, which the worktree lacks, so Git will skip those hooks; ${remedy}`);
  }

  touch(): void {
    this.#touched = true;
    this.#request.hooks?.onTouch?.();
  }

  checkpoint(): Promise<void> | undefined {
    return this.snapshot();
  }

  snapshot(): Promise<void> | undefined {
    const { hooks } = this.#request;
    if (this.#touched && !this.#taking) {
      this.#touched = false;
      const taking = this.#take().finally(() => {
        this.#taking = undefined;
      });
      this.#taking = taking;
      hooks?.onSnapshot?.(taking.catch(() => undefined));
    }
    return this.#taking?.then(() => hooks?.afterSnapshot?.()) ?? hooks?.afterSnapshot?.();
  }

  async #take(): Promise<Snapshot | undefined> {
    const { journal, call, runId, signal, warn } = this.#request;
    try {
      const options = { ref: snapshotRef(runId), previous: this.#previous };
      const snapshot = await this.#git.snapshot(this.worktree.path, options);
      if (snapshot !== this.#previous) journal.add({ type: "snapshot", call, data: snapshot });
      this.#previous = snapshot;
    } catch (error) {
      if (signal.aborted || isStoreFault(error)) throw error;
      // The run is worth more than the chance to redo it. The empty entry keeps a redo from using an older snapshot.
      journal.add({ type: "snapshot", call, data: null });
      this.#previous = undefined;
      if (!this.#warned)
        warn(`no snapshot was taken, so a redo cannot come back here: ${describeError(error).message}`);
      this.#warned = true;
    }
    return this.#previous;
  }
}
