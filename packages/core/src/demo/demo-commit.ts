import { createGit } from "@workflows/git";

/** The commit that a demo shipped, with its message and patch, for a person to read. */
export function demoCommit(cwd: string, branch: string): Promise<string> {
  return createGit().showCommit(cwd, branch);
}
