import type { Program } from "../engine/execute.ts";
import { unsavedWork } from "./belongings.ts";
import { runGit } from "./run-git.ts";

/** Carries out `git.leave`, once nothing else needs the worktree. The snapshots stay, so a redo can bring it back. */
export function withCleanUp(program: Program): Program {
  return async (scope) => {
    const finish = await program(scope);
    const { journal, host, settings } = scope.execution;
    const { worktree } = scope.workspace;
    const asked = [...journal.calls.values()].findLast(
      ({ parent, kind, label, state }) => parent === 0 && kind === "git" && label === "leave" && state === "succeeded",
    );
    if (!worktree || !asked) return finish;
    const git = runGit(host.shell, scope.signal, settings);
    const work = await unsavedWork(git, worktree);
    if (work) scope.execution.emit({ type: "warning", message: `the worktree ${worktree.path} stays, as it ${work}` });
    else await git.removeWorktree(worktree, { deleteBranch: journal.args(asked).keepBranch !== true });
    return finish;
  };
}
