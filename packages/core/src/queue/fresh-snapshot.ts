import type { Snapshot } from "@workflows/git";
import type { Workspace, WorkspaceRequest } from "../engine/workspace.ts";
import { lastSnapshot } from "../workspace/snapshots.ts";

/** Spares a checkpoint a second snapshot of the run's own worktree, when the engine has just taken one. */
export class FreshSnapshot {
  /** The engine's, if no call of the run has ended since it was begun. */
  snapshot: Snapshot | undefined;
  #touches = 0;

  forget(): void {
    this.#touches++;
    this.snapshot = undefined;
  }

  /** Takes the workspaces of children too, since their calls can reach into the run's own worktree. */
  watch(workspace: Workspace, { journal, call }: WorkspaceRequest): void {
    const touch = workspace.touch.bind(workspace);
    workspace.touch = () => {
      this.forget();
      touch();
    };
    if (call !== 0) return;

    // The engine adds no entry for unchanged files, and after a redo the store's last one may be superseded.
    const lastEntry = (): { seq: number; data?: unknown } | undefined =>
      journal.store.last({ types: ["snapshot"], call });
    const before = { seq: lastEntry()?.seq, data: lastSnapshot(journal, call) };
    const checkpoint = workspace.checkpoint.bind(workspace);
    let seen: Promise<void> | undefined;
    let noted: Promise<void> | undefined;
    workspace.checkpoint = () => {
      const taking = checkpoint();
      if (taking === seen) return noted;
      const touches = this.#touches;
      seen = taking;
      noted = taking?.then(() => {
        if (touches !== this.#touches) return;
        const last = lastEntry();
        this.snapshot = ((last?.seq === before.seq ? before : last)?.data as Snapshot | null) ?? undefined;
      });
      return noted;
    };
  }
}
