import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGit, REPOSITORY_VARIABLES } from "@workflows/git";
import { makeRunDir, runPaths } from "../base/paths.ts";
import type { Shell } from "../base/shell.ts";
import type { RunHeader, WorktreePlan } from "../journal/entries.ts";
import { createProcessShell } from "../shell/process-shell.ts";
import { makeSample } from "../workspace/sample-repository.ts";
import { planWorktree } from "../workspace/worktree-plan.ts";

/** A repository and a runs directory that last as long as the process. */
export interface Scratch {
  repository: string;
  runsDir: string;
  plan?: WorktreePlan;
  /** Where the script works. */
  directory: string;
}

const made: string[] = [];

export async function makeScratch(
  { runId, workflow }: RunHeader,
  hasWorktree: boolean,
  files: Readonly<Record<string, string>> = { "README.md": "A scratch repository.\n" },
): Promise<Scratch> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "workflows-test-")));
  if (made.push(folder) === 1)
    process.once("exit", () => made.map((one) => rmSync(one, { recursive: true, force: true })));
  const [repository, paths] = [join(folder, "repository"), runPaths(join(folder, "runs"), runId)];
  await makeSample(repository, { files, author: "test", message: "Start" });
  makeRunDir(paths);
  const plan = hasWorktree ? await planWorktree(createGit(), paths, { workflow, cwd: repository }) : undefined;
  return { repository, runsDir: paths.runsDir, plan, directory: plan ? paths.worktree : repository };
}

/** Our own Git steps are real, and every other command stays scripted. */
export function withRealGit(scripted: Shell, runId: string): Shell {
  const around = (real: Shell): Shell => ({
    run: (argv, options) => (options.work ? scripted : real).run(argv, options),
    child: () => around(real.child()),
    close: () => real.close(),
  });
  return around(createProcessShell({ runId, without: REPOSITORY_VARIABLES }));
}
