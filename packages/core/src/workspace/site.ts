import type { Git, Snapshot } from "@workflows/git";
import type { Store } from "@workflows/store";
import type { RunWorktree } from "../engine/workspace.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { CallRecord, History } from "../journal/history.ts";
import { lastEntry, readEntries } from "../journal/read.ts";

/** A worktree with the run that it belongs to. */
export interface Site {
  git: Git;
  history: History;
  worktree: RunWorktree;
  /** The call of the child run or the isolated agent that it was made for, or 0. */
  call: number;
  runId: string;
  runDir: string;
  warn(message: string): void;
}

/** The newest state of a worktree that the journal knows of. */
export interface KnownState {
  snapshot: Snapshot;
  /** A snapshot between calls, the state in which an attempt left it, or the one that a redo put back. */
  type: "snapshot" | "worktree-left" | "rewind";
  seq: number;
  at: number;
}

export function knownState(store: Store, call: number): KnownState | undefined {
  const seen = lastEntry(store, ["snapshot", "worktree-left"], { call });
  for (const { type, seq, at, data } of readEntries(store, "rewind", { after: seen?.seq ?? 0 }).reverse()) {
    const restore = data.restores.find((one) => one.call === call);
    if (restore) return { snapshot: restore.snapshot, type, seq, at };
  }
  return seen?.data ? { snapshot: seen.data, type: seen.type, seq: seen.seq, at: seen.at } : undefined;
}

/** Gives the function that tells in whose worktree a call works: that of a child run or an isolated agent, or 0. */
export function worktreeOwners({ store, calls }: History): (id: number) => number {
  const owners = new Set(readEntries(store, "worktree").map(({ call }) => call));
  const ownerOf = (id: number): number => (id === 0 || owners.has(id) ? id : ownerOf(calls.get(id)?.parent ?? 0));
  return ownerOf;
}

/** The calls that may have changed the files of a worktree. */
export function callsAt({ history, call }: Site): CallRecord[] {
  const ownerOf = worktreeOwners(history);
  return [...history.calls.values()].filter(
    (one) => hasRole(one, "turn", "command", "step") && ownerOf(one.id) === call,
  );
}
