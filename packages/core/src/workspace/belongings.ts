import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { createGit, type Git, REPOSITORY_VARIABLES, type Worktree } from "@workflows/git";
import type { Store } from "@workflows/store";
import { describeError } from "../base/errors.ts";
import { type RunPaths, runPaths } from "../base/paths.ts";
import { RUN_ID } from "../base/run-id.ts";
import type { CallStart, WorktreePlan } from "../journal/entries.ts";
import { createProcessShell } from "../shell/process-shell.ts";
import { worktreeOf } from "./worktree-plan.ts";

export interface RunWorktree extends Worktree {
  /** The run or child run that made it. */
  runId: string;
}

/** What a run and its children have on the disk, also those that a redo superseded. */
export interface Belongings {
  /** The run's own comes last. */
  dirs: RunPaths[];
  /** A child's comes before its caller's. */
  worktrees: RunWorktree[];
}

export function belongingsOf(paths: RunPaths, store: Store): Belongings {
  const dirs = new Map([[0, paths]]);
  for (const { call, data } of store.read({ types: ["call-started"] })) {
    const { runId } = data as CallStart;
    if (runId && RUN_ID.test(runId)) dirs.set(call, runPaths(paths.runsDir, runId));
  }
  const worktrees = new Map<string, RunWorktree>();
  for (const { call, data } of store.read({ types: ["worktree"] })) {
    const owner = dirs.get(call);
    if (!owner) continue;
    const worktree = worktreeOf(owner, data as WorktreePlan);
    // A child may have named its caller's worktree as its repository, and that may go first.
    const repository = worktrees.get(worktree.repository)?.repository ?? worktree.repository;
    worktrees.set(worktree.path, { ...worktree, repository, runId: owner.runId });
  }
  return { dirs: [...dirs.values()].reverse(), worktrees: [...worktrees.values()].reverse() };
}

/** Asks Git what removing a run's worktrees would lose. */
export class Inspector {
  readonly git: Git = createGit();
  readonly #shell = createProcessShell({ runId: `inspect-${process.pid}`, without: REPOSITORY_VARIABLES });

  /** What can be found without the store. Only that knows the child runs. */
  async belongingsOnDisk(paths: RunPaths): Promise<Belongings> {
    const { runId, worktree: path, clone } = paths;
    const linked = await this.#ask(path, "rev-parse", "--path-format=absolute", "--git-common-dir").catch(() => "");
    const repository = existsSync(clone) ? clone : linked.endsWith("/.git") ? dirname(linked) : "";
    if (!repository && !existsSync(path)) return { dirs: [paths], worktrees: [] };
    const format = "--format=%(refname:lstrip=2)";
    const found = await this.#ask(repository || path, "for-each-ref", format, `refs/heads/*/${runId}`).catch(() => "");
    const branch = found.split("\n")[0] || `unknown/${runId}`;
    return { dirs: [paths], worktrees: [{ runId, repository: repository || clone, path, branch, start: "" }] };
  }

  /** Completes "the worktree …" when it holds work that no branch has. */
  async unsavedWork({ path }: Worktree): Promise<string | undefined> {
    if (!existsSync(path)) return undefined;
    try {
      if (await this.git.hasUncommittedWork(path)) return "has uncommitted work";
      const loose = await this.#ask(
        path,
        "rev-list",
        "--max-count=1",
        "HEAD",
        "--not",
        "--branches",
        "--remotes",
        "--tags",
      );
      return loose ? "has commits that are on no branch" : undefined;
    } catch (error) {
      return `cannot be checked for uncommitted work (${describeError(error).message})`;
    }
  }

  /** A branch of the clone with commits that no remote has. */
  async unpushedBranch(clone: string): Promise<string | undefined> {
    const line = await this.#ask(
      clone,
      "log",
      "-1",
      "--no-show-signature",
      "--format=%S",
      "--branches",
      "--not",
      "--remotes",
    );
    return line.replace(/^refs\/heads\//, "") || undefined;
  }

  /** Whether the repository has this full ref. */
  async has(repository: string, ref: string): Promise<boolean> {
    return (await this.#ask(repository, "for-each-ref", ref).catch(() => "")) !== "";
  }

  close(): Promise<void> {
    return this.#shell.close();
  }

  async #ask(cwd: string, ...args: string[]): Promise<string> {
    // A folder that has lost its `.git` must not be answered for by a repository above it.
    const outcome = await this.#shell.run(["git", ...args], { cwd, env: { GIT_CEILING_DIRECTORIES: dirname(cwd) } });
    if (outcome.code !== 0) throw new Error(`git ${args[0]} failed: ${outcome.stderr.trim()}`);
    return outcome.stdout.trim();
  }
}
