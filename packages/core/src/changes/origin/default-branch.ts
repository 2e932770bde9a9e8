import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createGit, GitError, GitHubError, openCheckout } from "@workflows/git";
import { openGitHub } from "../../workspace/github.ts";
import type { Origin, OriginRequest } from "./origin.ts";

/** Work for a pull request starts from the repository's default branch, also where there is a `main` beside that. */
export async function onDefaultBranch({ cwd, repo, git: options }: OriginRequest): Promise<Origin["place"]> {
  const [git, github, folder] = [createGit(options), openGitHub(options), resolve(cwd, repo ?? ".")];
  try {
    const root = existsSync(folder) && (await git.findRoot(folder));
    if (!root) return { cwd, repo, prefersDefault: true };
    const to = await github.destination(root);
    const name = await github.defaultBranch(root, to);
    if (!name || name === (await git.findBase(root, undefined)).name) return undefined;
    const isLocal = await openCheckout({ path: root }, options).findBranch(name);
    return { cwd, repo, base: isLocal ? name : (await github.fetchTarget(root, to, name))?.tracking };
  } catch (error) {
    // The checks before the run meet the same fault, and name its remedy.
    if (error instanceof GitError || error instanceof GitHubError) return undefined;
    throw error;
  }
}
