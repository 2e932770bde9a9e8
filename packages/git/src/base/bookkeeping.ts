import type { Runner } from "./runner.ts";

/** Keeps hooks, daemons and the user's settings out of our own bookkeeping. */
export const BOOKKEEPING = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.ignoreStat": "false",
  "core.safecrlf": "false",
  "core.splitIndex": "false",
  "i18n.commitEncoding": "UTF-8",
  "submodule.recurse": "false",
};

export const IDENTITY = {
  GIT_AUTHOR_NAME: "workflows",
  GIT_AUTHOR_EMAIL: "workflows@localhost",
  GIT_COMMITTER_NAME: "workflows",
  GIT_COMMITTER_EMAIL: "workflows@localhost",
};

export function commitTree(
  run: Runner,
  cwd: string,
  tree: string,
  message: string,
  parents: string[],
): Promise<string> {
  const args = ["commit-tree", "--no-gpg-sign", "-m", message, ...parents.flatMap((parent) => ["-p", parent]), tree];
  return run.git(cwd, args, { config: BOOKKEEPING, env: IDENTITY });
}
