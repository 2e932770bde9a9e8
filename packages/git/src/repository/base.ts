import { GitError, shellCommand } from "../base/errors.ts";
import type { Runner } from "../base/runner.ts";

const ORIGIN = "refs/remotes/origin/";

export interface Base {
  /** As given, or else the default that was found, such as `main` or `origin/trunk`. */
  name: string;
  commit: string;
}

export async function findBase(
  run: Runner,
  repository: string,
  base: string | undefined,
  cloned: boolean,
): Promise<Base> {
  const first = async (revisions: string[]): Promise<Base | undefined> => {
    const commits = await run.resolve(
      repository,
      revisions.map((revision) => `${revision}^{commit}`),
    );
    const index = commits.findIndex(Boolean);
    const [revision, commit] = [revisions[index], commits[index]];
    return revision && commit ? { name: base ?? revision.replace(/^refs\/\w+\//, ""), commit } : undefined;
  };
  const branch = (name: string): string[] => [...(cloned ? [ORIGIN + name] : []), `refs/heads/${name}`];

  // Left to itself, Git prefers a tag to a branch of the same name.
  const found =
    base === undefined
      ? ((await first(branch("main"))) ?? (await first(await defaultBranches(run, repository, branch))))
      : await first([...branch(base), base]).catch(unlessGitFailed);
  if (found) return found;

  if (!(await run.git(repository, ["rev-list", "--max-count=1", "--all"]))) {
    // Error no-commits: The repository or branch has no commits.
    throw new GitError("no-commits", `the repository ${repository} has no commits; make a first commit there`);
  }
  if (base === undefined) {
    throw new GitError("unknown-base", `${repository} has no default branch; name a branch, tag or commit as the base`);
  }
  const remedy = (await first([ORIGIN + base]).catch(unlessGitFailed))
    ? `only the remote has it, so use ${shellCommand(`origin/${base}`)} as the base`
    : `name a branch, tag or commit, as listed by: ${shellCommand("git", "-C", repository, "branch", "--all")}`;
  throw new GitError("unknown-base", `unknown base ${JSON.stringify(base)} in ${repository}; ${remedy}`);
}

async function defaultBranches(run: Runner, repository: string, branch: (name: string) => string[]): Promise<string[]> {
  const remote = await run.git(repository, ["symbolic-ref", "--quiet", `${ORIGIN}HEAD`], { allow: [1] });
  const configured = await run.git(repository, ["config", "--get", "init.defaultBranch"], { allow: [1] });
  return [
    ...(remote ? [...branch(remote.slice(ORIGIN.length)), remote] : []),
    ...(configured ? branch(configured) : []),
    ...branch("master"),
    "HEAD",
  ];
}

/** Git dies on some revisions that name nothing, such as `@{upstream}` without an upstream. */
function unlessGitFailed(error: unknown): undefined {
  if (!(error instanceof GitError && error.code === "git-failed")) throw error;
}
