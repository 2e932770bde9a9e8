// A change is what a person decides on. It is derived, from its runs' journals and from Git.

import { existsSync } from "node:fs";
import { type BranchFate, createGit, type GitOptions } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { runPaths } from "../base/paths.ts";
import type { Landing } from "../base/script-api/runs.ts";
import { projectRoot } from "../catalog/folders.ts";
import { findRunOrChild } from "../journal/find.ts";
import { factsAt } from "./all-facts.ts";
import type { RunFacts } from "./facts.ts";
import { sequelOf } from "./sequel.ts";

export interface Change {
  /** That of its first run. */
  id: string;
  /** The first run and its revisions, oldest first. */
  runs: [RunFacts, ...RunFacts[]];
  /** The latest of them that shipped, or else the first. */
  current: RunFacts;
  /** The changes that it builds on, each before those that build on it. */
  after: (Change & { name: string })[];
  landed?: Landing;
  /** What has become of its branch. That of a queued run has no fate until it is pulled. */
  fate?: BranchFate;
  /** The runs whose worktrees are still on the disk. */
  onDisk: string[];
}

/** A run that starts from another's branch has not merged it. */
const RUN_BRANCH = /\/\d{8}T\d{6}-[0-9a-f]{8}$/;

/** Reads changes, and each journal once. */
export class Changes {
  readonly #runsDir: string;
  readonly #facts: Map<string, RunFacts>;
  readonly #changes = new Map<string, Change>();

  constructor(runsDir: string, known: readonly RunFacts[] = []) {
    this.#runsDir = runsDir;
    this.#facts = new Map(known.map((facts) => [facts.run.runId, facts]));
  }

  /** A child without a worktree of its own has no facts but those of its caller. */
  factsOf(id: string): RunFacts {
    const known = this.#facts.get(id);
    if (known) return known;
    const { paths, child } = findRunOrChild(id, { runsDir: this.#runsDir });
    const all = factsAt(paths);
    for (const facts of all) if (!this.#facts.has(facts.run.runId)) this.#facts.set(facts.run.runId, facts);
    const found = all.find(({ run }) => run.parent?.call === child);
    if (found) return this.#facts.get(found.run.runId) as RunFacts;
    const remedy = `give the run that started it, ${paths.runId}`;
    throw new WorkflowError("no-branch", `run ${id} has no branch of its own; ${remedy}`);
  }

  /** Any of a change's runs finds it. Call `addFates` before you go by its `fate`. */
  changeOf(id: string): Change {
    const { first, revisions, landed } = sequelOf(this.#runsDir, this.factsOf(id).run.runId);
    const known = this.#changes.get(first);
    if (known) return known;
    const runs = [first, ...revisions].flatMap((one) => this.#ifKept(one) ?? []) as Change["runs"];
    const current = runs.findLast(({ run }, index) => index === 0 || run.status === "shipped") as RunFacts;
    const after = (runs[0].item?.after ?? []).flatMap(({ name, runId }) =>
      this.#ifKept(runId) ? Object.assign(this.changeOf(runId), { name }) : [],
    );
    const onDisk = runs.map(({ run }) => run.runId).filter((one) => existsSync(runPaths(this.#runsDir, one).worktree));
    const change = { id: first, runs, current, after, landed, onDisk };
    this.#changes.set(first, change);
    return change;
  }

  /** Asks Git about all changes that were read, in a number of processes that does not grow with theirs. */
  async addFates(options: GitOptions = {}): Promise<void> {
    const git = createGit(options);
    const works = [...this.#changes.values()].flatMap((change) => {
      const { run, work, result } = change.runs[0];
      const repository = run.queue ? projectRoot(run.cwd) : work?.repository;
      return work && repository ? { ...work, change, repository, head: run.queue && result.head } : [];
    });
    for (const [repository, group] of Map.groupBy(works, (work) => work.repository)) {
      const branches = group.map(({ branch, start, head }) => ({ branch, start, head }));
      try {
        const refs = await git.listRefs(repository, "refs/");
        const asked = JSON.stringify([branches, refs]);
        const before = answers.get(repository);
        const fates = before?.asked === asked ? before.fates : await git.branchFates(repository, branches, RUN_BRANCH);
        answers.set(repository, { asked, fates });
        for (const [index, { change, branch }] of group.entries()) {
          const awaitsPull = change.current.run.queue && fates[index] !== "merged" && !refs[`refs/heads/${branch}`];
          change.fate = awaitsPull ? undefined : fates[index];
        }
      } catch {
        // A repository that Git cannot read must not hide its work, or that of the others.
        for (const { change } of group) if (!change.current.run.queue) change.fate = "open";
      }
    }
  }

  #ifKept(id: string): RunFacts | undefined {
    try {
      return this.factsOf(id);
    } catch {
      return undefined; // It was deleted, or cannot be read, which a listing says.
    }
  }
}

/** By repository: what was asked of Git last, and its answer. */
const answers = new Map<string, { asked: string; fates: BranchFate[] }>();
