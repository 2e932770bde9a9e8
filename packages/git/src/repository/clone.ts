import { join, resolve } from "node:path";
import { complaint, GitError } from "../base/errors.ts";
import { exists, isVacant, remove, touch, unfinishedMarker } from "../base/files.ts";
import type { Runner } from "../base/runner.ts";

export async function clone(run: Runner, name: string, destination: string, cwd: string): Promise<void> {
  // `gh` hands what follows `--` to Git, so that is no way to pass such a name.
  if (/^-|^\s*$|\p{Cc}/u.test(name)) {
    throw new GitError("bad-name", `${JSON.stringify(name)} names no repository; give a path, owner/name or a URL`);
  }
  const folder = resolve(cwd, destination);
  const marker = unfinishedMarker(folder);
  if (await exists(marker)) await remove(folder);
  else if (await exists(join(folder, ".git"))) return;
  else if (!(await isVacant(folder))) {
    // Error path-taken: Other files are where a worktree or clone belongs.
    throw new GitError("path-taken", `cannot clone into ${folder}, which is not empty; move it away`);
  }

  await touch(marker);
  try {
    const config = { "clone.defaultRemoteName": "origin" };
    const outcome = await run.start("gh", cwd, ["repo", "clone", name, folder], { config });
    if (outcome.code !== 0) {
      const remedy = "check the name, and your login with: gh auth status";
      // Error clone-failed: The repository could not be cloned.
      throw new GitError("clone-failed", `gh could not clone ${name}: ${complaint(outcome)}; ${remedy}`);
    }
  } catch (error) {
    await remove(folder);
    // After an abort, a dying Git may still write there, so the next try has to start afresh.
    if (error instanceof GitError) await remove(marker);
    throw error;
  }
  await remove(marker);
}
