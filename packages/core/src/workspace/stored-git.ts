import { createGit, type Git, type GitOptions, REPOSITORY_VARIABLES } from "@workflows/git";
import type { RunPaths } from "../base/paths.ts";
import { newRunId } from "../base/run-id.ts";
import { Cells } from "../shell/confine/cells.ts";
import { Confinement } from "../shell/confine/confinement.ts";
import { createProcessShell } from "../shell/process-shell.ts";

/** Git for looking into the worktrees of a run that has stopped. Where commands were confined, its steps are guarded. */
export async function withStoredGit<T>(
  paths: RunPaths,
  action: (git: Git, options: GitOptions) => Promise<T>,
): Promise<T> {
  if (!Cells.wereUsed(paths)) return action(createGit(), {});
  const shell = createProcessShell({ runId: newRunId(), without: REPOSITORY_VARIABLES });
  const confinement = new Confinement(shell, paths, () => {}, { confine: true, project: paths.dir });
  try {
    const options: GitOptions = { exec: (argv, given) => confinement.shell.run(argv, given) };
    return await action(createGit(options), options);
  } finally {
    await shell.close();
    await confinement.close();
  }
}
