// While agents work in a worktree, its `.git` file leads to their private Git directory. Our own steps go on using the
// real one, which a note beside the private one names.
import { dirname, join, resolve } from "node:path";
import { canonical, exists, readText } from "./files.ts";

/** In the real Git directory of a worktree that has ever been lent. */
export const LENT = "lent";
/** Beside a private Git directory. */
export const REAL_LINK = "real-git-dir";
/** In the real Git directory, while the agents' HEAD is where the worktree cannot follow it. */
export const ASTRAY = "agents-astray";
const HISTORY = "agents-history.json";

/** What only the private Git directory knows of where commits came from. */
export interface AgentsHistory {
  /** The lines of its reflog of HEAD, each a commit and how it came about. */
  reflog: string[];
  /** The commits that remote-tracking branches moved to there. */
  fetched: string[];
}

export function historyFile(gitDir: string): string {
  return join(gitDir, HISTORY);
}

export async function agentsHistory(gitDir: string): Promise<AgentsHistory> {
  return JSON.parse((await readText(historyFile(gitDir))) ?? '{ "reflog": [], "fetched": [] }');
}

/** The Git directory that the `.git` file in `folder` names, and for a private one the real one behind it. */
export async function readLink(folder: string): Promise<{ gitDir: string; lentTo?: string } | undefined> {
  const target = /^gitdir: (.+)$/s.exec((await readText(join(folder, ".git"))) ?? "")?.[1];
  if (!target) return undefined;
  const named = await canonical(resolve(await canonical(folder), target));
  const real = await readText(join(dirname(named), REAL_LINK));
  return real ? { gitDir: real, lentTo: named } : { gitDir: named };
}

/** The value of `GIT_DIR` for a step in `folder`. The link may change before Git reads it, so any lent worktree has one. */
export async function pinnedGitDir(folder: string): Promise<string | undefined> {
  const link = await readLink(folder);
  return link && (await exists(join(link.gitDir, LENT))) ? link.gitDir : undefined;
}
