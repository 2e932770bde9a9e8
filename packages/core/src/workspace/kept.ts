// Where a run puts what it takes out of a worktree and may not throw away. `prune` leaves both places alone.

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Git, Snapshot } from "@workflows/git";
import { keptRefs } from "../base/paths.ts";

export function keptIn(runDir: string): string {
  return join(runDir, "kept");
}

/** A path to move or copy a folder to, such as a nested repository. `delete` removes it only by force. */
export function keptFolder(runDir: string, name: string): string {
  const path = join(keptIn(runDir), name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Gives the ref, which also outlives `delete`. Safe to repeat. */
export async function keepCommit(
  git: Git,
  repository: string,
  runId: string,
  what: string | Snapshot,
): Promise<string> {
  const ref = `${keptRefs(runId)}/${(typeof what === "string" ? what : what.commit).slice(0, 8)}`;
  await git.keep(repository, ref, what);
  return ref;
}
