import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createGit, type Exec, type Git, type Snapshot, Transfer } from "@workflows/git";
import type { Store } from "@workflows/store";
import { makeRunDir, type RunPaths, runPaths } from "../../base/paths.ts";
import type { WorktreePlan } from "../../journal/entries.ts";
import { readEntries } from "../../journal/read.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import { checkSize, type DiskChanges, type SavedWorktree } from "./checkpoints.ts";
import { Repositories, type RepositoryUse } from "./repositories.ts";
import { RunFiles } from "./run-files.ts";

/** Everything but the journal that a run has on a worker: its files, repositories and worktrees. */
export class Disk {
  readonly #runsDir: string;
  readonly #git: Git;
  readonly #transfer: Transfer;
  readonly #files: RunFiles;
  readonly #repositories: Repositories;
  readonly #worktrees = new Map<string, SavedWorktree>();
  /** These two go by the `run` call of a child, or 0. */
  readonly #dirs = new Map<number, RunPaths>();
  readonly #plans = new Map<number, WorktreePlan & { repository?: string; ready?: boolean }>();
  #followed = 0;
  #savedAt = 0;

  constructor(paths: RunPaths, exec?: Exec) {
    this.#runsDir = paths.runsDir;
    this.#git = createGit({ exec });
    this.#transfer = new Transfer({ exec });
    this.#files = new RunFiles(paths.runsDir);
    this.#repositories = new Repositories(this.#git, this.#transfer, paths.runsDir);
    this.#dirs.set(0, paths);
  }

  /**
   * What has changed since the last call that succeeded. `taken` are snapshots of the worktrees as they are now, by the
   * `run` call of a child or 0. It rejects, before it saves anything in Git, if a worktree has gained over `limit` bytes.
   */
  async changes(store: Store, taken: ReadonlyMap<number, Snapshot>, limit?: number): Promise<DiskChanges> {
    this.#follow(store);
    const begun = Date.now();
    let total = 0;
    const count = (bytes: number, name: string): void => {
      total += bytes;
      checkSize(total, name);
    };

    const changes: DiskChanges = { files: {}, repositories: {}, worktrees: {} };
    const uses = new Map<string, RepositoryUse>();
    for (const [call, plan] of this.#plans) {
      const { runId, clone, worktree } = this.#dirs.get(call) as RunPaths;
      const name = this.#name(worktree);
      plan.repository ??= this.#worktrees.get(name)?.repository;
      // A sealed repository is made before its worktree, and goes with it.
      if (plan.source && (!plan.ready || (await this.#git.isGone(worktree)))) {
        if (this.#worktrees.has(name)) changes.worktrees[name] = null;
        continue;
      }
      if (!plan.repository && !existsSync(plan.checkout ?? clone)) continue;
      plan.repository ??= this.#name(await this.#transfer.mainCheckout(plan.checkout ?? clone));
      const use = uses.get(plan.repository) ?? { starts: [], refs: [] };
      uses.set(plan.repository, use);
      use.starts.push(plan.start);
      use.refs.push(`refs/heads/${plan.branch}`, snapshotRef(runId));
      if (plan.checkout === null) use.clonedAt = plan.start;
      if (plan.source) use.source = this.#name(await this.#transfer.mainCheckout(resolve(this.#runsDir, plan.source)));
      // The worktree of a child that is over counts too, since its caller may go on working there.
      if (!plan.ready) continue;

      const look = async (repository: string): Promise<SavedWorktree> => {
        if (limit && !taken.has(call))
          checkSize(await this.#transfer.bytesWritten(worktree, plan.start, this.#savedAt), name, limit);
        const previous = this.#worktrees.get(name)?.snapshot;
        const snapshot = taken.get(call) ?? (await this.#git.snapshot(worktree, { ref: snapshotRef(runId), previous }));
        const current = await this.#git.currentBranch(worktree);
        return { call, repository, branch: plan.branch, start: plan.start, ...(current && { current }), snapshot };
      };
      // An isolated agent's worktree is removed when its turn ends, which may be while we look.
      const now = await look(plan.repository).catch((error: unknown) => {
        if (existsSync(worktree) && !existsSync(`${worktree}.unfinished`)) throw error;
        return null;
      });
      if (!isDeepStrictEqual(now, this.#worktrees.get(name) ?? null)) changes.worktrees[name] = now;
    }
    for (const [name, use] of uses) {
      const changed = await this.#repositories.changes(name, use, count).catch(async (error: unknown) => {
        if (!use.source || !(await this.#git.isGone(resolve(this.#runsDir, name)))) throw error;
      });
      if (changed) changes.repositories[name] = changed;
    }
    changes.files = await this.#files.changes(this.#dirs.values(), count);
    this.#repositories.remember(changes.repositories);
    this.#remember(changes.worktrees);
    this.#savedAt = begun;
    return changes;
  }

  /** Rebuilds it all in empty run directories. Gives the calls whose worktrees are new, and so need their set-up. */
  async restore(store: Store, saved: AsyncIterable<DiskChanges>, warn: (text: string) => void): Promise<number[]> {
    this.#follow(store);
    for (const paths of this.#dirs.values()) makeRunDir(paths);
    // Most sealed repositories have been discarded by the end, and each would cost a fetch.
    let sealed: [string, DiskChanges["repositories"][string]][] = [];
    for await (const { files, repositories, worktrees } of saved) {
      const all = Object.entries(repositories);
      await this.#repositories.apply(Object.fromEntries(all.filter(([, { source }]) => !source)));
      await this.#files.apply(files);
      this.#remember(worktrees);
      const used = new Set([...this.#worktrees.values()].map(({ repository }) => repository));
      sealed = [...sealed, ...all].filter(([name, { source }]) => source && used.has(name));
    }
    for (const [name, changes] of sealed) await this.#repositories.apply({ [name]: changes });
    await this.#git.checkIdentity((this.#dirs.get(0) as RunPaths).clone);
    const made = [...this.#worktrees].map(([name, { repository, ...rest }]) => ({
      ...rest,
      repository: resolve(this.#runsDir, repository),
      path: join(this.#runsDir, name),
    }));
    for (const worktree of made) {
      // A repository that is not the run's own clone outlives a claim, and may still know the worktree.
      await this.#git.removeWorktree(worktree, { deleteBranch: true });
      await this.#git.addWorktree(worktree);
      await this.#git.restore(worktree, worktree.snapshot);
      for (const warning of (await this.#git.prepareWorktree(worktree)).warnings) warn(warning);
    }
    await this.#repositories.finish();
    for (const { path, current, snapshot } of made) await this.#transfer.setHead(path, current, snapshot.head);
    this.#savedAt = Date.now();
    return made.map(({ call }) => call);
  }

  #follow(store: Store): void {
    for (const entry of readEntries(store, ["call-started", "worktree", "worktree-ready"], { after: this.#followed })) {
      const { type, call, data } = entry;
      if (type === "call-started" && data.runId) this.#dirs.set(call, runPaths(this.#runsDir, data.runId));
      if (type === "worktree") this.#plans.set(call, { ...data });
      const plan = this.#plans.get(call);
      if (plan && type === "worktree-ready") plan.ready = true;
      this.#followed = entry.seq;
    }
  }

  #remember(worktrees: DiskChanges["worktrees"]): void {
    for (const [name, worktree] of Object.entries(worktrees)) {
      if (worktree) this.#worktrees.set(name, worktree);
      else this.#worktrees.delete(name);
    }
  }

  #name(path: string): string {
    return relative(this.#runsDir, path);
  }
}
