import { createGitHub, type Exec, type GitHub } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { listed } from "../base/text.ts";
import type { Scope } from "../engine/scope.ts";
import { addedSecrets, guardedOptions } from "./guarded-checkout.ts";

/**
 * GitHub for what a run publishes. It pushes no commit with a secret, and masks what `gh` gets on stdin. Mask a text
 * before you escape or cut it all the same, since that can change how a secret is spelled.
 */
export function guardedGitHub(scope: Scope, signal: AbortSignal = scope.signal): GitHub {
  const options = guardedOptions(scope, signal);
  const { secrets } = scope.execution.journal;
  const exec: Exec = (argv, given) =>
    options.exec(argv, argv[0] === "gh" ? { ...given, input: secrets.mask(given.input) } : given);
  const github = createGitHub({ ...options, exec });
  return {
    ...github,
    async push(cwd, push) {
      const { commit: to, remote, branch } = push;
      const from = scope.workspace.worktree?.start;
      const found = await addedSecrets(secrets, { path: cwd, from, to, remote }, options);
      if (found.length === 0) return github.push(cwd, push);
      const problem = `${branch} was not pushed, because its commits hold a secret: ${listed(found)}`;
      const remedy = `take it out of every commit in ${cwd}, or push the branch yourself if it is no secret, and then resume`;
      throw new WorkflowError("secret-in-commit", `${problem}; ${remedy}`);
    },
  };
}
