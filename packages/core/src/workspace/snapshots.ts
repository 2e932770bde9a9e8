import type { Git, Snapshot } from "@workflows/git";
import { describeError } from "../base/errors.ts";
import { isStoreFault } from "../engine/call.ts";
import { type RunWorktree, type Workspace, type WorkspaceRequest, workingFolder } from "../engine/workspace.ts";
import type { History } from "../journal/history.ts";
import { watchDoubtfulEdits } from "./hand-edits.ts";
import { knownState, type Site } from "./site.ts";
import { snapshotRef } from "./worktree-plan.ts";

function lastSnapshot(history: History, call: number): Snapshot | undefined {
  return history.read("snapshot", { call }).at(-1)?.data ?? undefined;
}

/** A worktree whose files are saved in Git between calls, so that a redo can go back to them. */
export class SnapshottedWorktree implements Workspace {
  readonly cwd: string;
  readonly worktree: RunWorktree;
  readonly #git: Git;
  readonly #request: WorkspaceRequest;
  readonly #watch: (now: Snapshot) => Promise<void>;
  #previous?: Snapshot;
  #touched = true;
  #taking?: Promise<unknown>;
  #warned = false;

  constructor(site: Site, request: WorkspaceRequest) {
    const { git, history, worktree, call } = site;
    this.cwd = workingFolder(worktree);
    this.worktree = worktree;
    this.#git = git;
    this.#request = request;
    this.#watch = watchDoubtfulEdits(site);
    const last = lastSnapshot(history, call);
    // Otherwise the next snapshot needs an entry even if it equals the last, since the journal knows a state between them.
    if (last?.commit === knownState(history.store, call)?.snapshot.commit) this.#previous = last;
  }

  touch(): void {
    this.#touched = true;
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

  /** Notes the files as the attempt leaves them. Whatever differs from that later was done by hand. */
  async leave(git: Git): Promise<void> {
    const { journal, call, runId } = this.#request;
    // No later attempt enters the worktree of a child that is over.
    if (journal.calls.get(call)?.state === "succeeded") return;
    const left = await git.snapshot(this.worktree.path, { ref: snapshotRef(runId), previous: this.#previous });
    journal.add({ type: "worktree-left", call, data: left });
  }

  async #take(): Promise<Snapshot | undefined> {
    const { journal, call, runId, signal, warn } = this.#request;
    try {
      const options = { ref: snapshotRef(runId), previous: this.#previous };
      const snapshot = await this.#git.snapshot(this.worktree.path, options);
      if (snapshot === this.#previous) return snapshot;
      await this.#watch(snapshot);
      journal.add({ type: "snapshot", call, data: snapshot });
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
