import { existsSync, mkdirSync } from "node:fs";
import { createGit } from "@workflows/git";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { makeRunDir, runPaths } from "../base/paths.ts";
import type { Shell } from "../base/shell.ts";
import { type EnterWorkspace, plainWorkspace, type Workspace, workingFolder } from "../engine/workspace.ts";
import { lastEntry, saveEntries } from "../journal/read.ts";
import { readSettings, readWorktreePlan } from "../journal/saved-run.ts";
import { learnCopiedSecrets } from "./copied-secrets.ts";
import { leftCheckouts, removeCheckout } from "./fresh-checkout.ts";
import { saveHandEdits } from "./hand-edits.ts";
import { Line } from "./line.ts";
import { recover, relink } from "./lost-worktree.ts";
import { runGit } from "./run-git.ts";
import type { Site } from "./site.ts";
import { SnapshottedWorktree } from "./snapshots.ts";
import { planWorktree, worktreeOf } from "./worktree-plan.ts";

/** How long the making of one worktree holds up the next. */
const WORKTREE_MS = 250;

/** The run directories and worktrees of one attempt, on the disk. */
export class DiskWorkspaces {
  readonly #runsDir: string;
  readonly #shell: Shell;
  readonly #entered: SnapshottedWorktree[] = [];
  readonly #line = new Line(WORKTREE_MS);

  constructor(runsDir: string, shell: Shell) {
    this.#runsDir = runsDir;
    this.#shell = shell;
  }

  readonly enter: EnterWorkspace = async (request): Promise<Workspace> => {
    const { journal, call, runId, workflow, outer, wanted, signal, warn } = request;
    const settings = readSettings(journal.store);
    const git = runGit(this.#shell, signal, settings);
    const paths = runPaths(this.#runsDir, runId);
    makeRunDir(paths);
    for (const folder of leftCheckouts(paths.dir)) await removeCheckout(git, folder);

    let plan = readWorktreePlan(journal.store, call);
    if (!plan && wanted) {
      const inheritedDir = outer.worktree ? outer.worktree.dir : settings.dir;
      plan = await planWorktree(git, paths, { workflow, cwd: outer.cwd, ...wanted, inheritedDir });
      journal.add({ type: "worktree", call, data: plan });
    }
    if (!plan) {
      if (existsSync(outer.cwd)) return outer;
      // Error directory-missing: The run's working folder is gone.
      throw new WorkflowError(
        "directory-missing",
        `the run's directory ${outer.cwd} is gone; put it back, then resume`,
      );
    }

    const worktree = worktreeOf(paths, plan);
    if (worktree.source) await git.seal({ source: worktree.source, path: worktree.repository, commit: worktree.start });
    const site: Site = { git, history: journal, worktree, call, runId, runDir: paths.dir, warn };
    // Children that start together get their worktrees in turn, so that the first is at work while the last is made.
    const wasThere = await this.#line.join(() => openWorktree(site));
    if (wasThere) await this.#shell.reclaimGit?.(worktree.path);
    mkdirSync(workingFolder(worktree), { recursive: true });
    await learnCopiedSecrets(journal, worktree);
    if (request.withoutSnapshots) return plainWorkspace(workingFolder(worktree), worktree);
    if (wasThere) {
      await saveHandEdits(site).catch((error: unknown) => {
        // A run goes on without snapshots, so it also goes on without this one.
        if (errorCode(error) !== "git-failed") throw error;
        warn(`any edits that were made by hand could not be saved: ${describeError(error).message}`);
      });
    }
    const workspace = new SnapshottedWorktree(site, request);
    this.#entered.push(workspace);
    return workspace;
  };

  /** Notes how the attempt leaves each worktree, once its processes have ended. It never rejects. */
  async leave(): Promise<void> {
    // The attempt's signal may have aborted.
    const git = createGit({ exec: (argv, options) => this.#shell.run(argv, options) });
    // Without the note, the next attempt treats the worktree as after a kill.
    for (const workspace of this.#entered.splice(0)) await workspace.leave(git).catch(() => {});
  }
}

/** Gives whether the worktree was there and ready, so that we left its files as they were. */
async function openWorktree(site: Site): Promise<boolean> {
  const { git, history, worktree, call, warn } = site;
  if (!lastEntry(history.store, ["worktree-ready", "worktree-lost"], { call })) await git.addWorktree(worktree);
  else if (await relink(site)) await recover(site);
  else return true;
  for (const warning of (await git.prepareWorktree(worktree)).warnings) warn(warning);
  saveEntries(history.store, [{ type: "worktree-ready", call, data: { marked: true } }]);
  return false;
}
