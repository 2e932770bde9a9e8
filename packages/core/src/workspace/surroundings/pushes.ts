import { join, resolve } from "node:path";
import { createGit, type Exec, type HeldPush, layoutOf, PushWatch } from "@workflows/git";
import type { RunPaths } from "../../base/paths.ts";
import { findProgram } from "../../base/programs.ts";
import { contains, destination } from "../../base/real-path.ts";
import { listed } from "../../base/text.ts";
import { projectRoot } from "../../catalog/folders.ts";
import type { Scope } from "../../engine/scope.ts";
import { workOf } from "../../engine/work.ts";
import { addedSecrets } from "../guarded-checkout.ts";

/** A folder, or a server on this machine. */
const NEARBY = /^(file:|[^:]*$|[^:]*\/[^:]*:|\w+:\/\/([^/]*@)?(localhost|127\.[\d.]+|\[::1\])[:/])/;

/** Searches what the run's commands push with their own `git`. There is nothing to watch on a machine without Git. */
export function watchPushes(paths: RunPaths, scope: Scope): PushWatch | undefined {
  const git = findProgram("git");
  const places = { folder: join(paths.confinement, "pushes"), asks: join(paths.confinement, "tmp", "pushes") };
  return git ? new PushWatch({ ...places, git }, (push) => refusalOf(push, paths, scope)) : undefined;
}

async function refusalOf(push: HeldPush, { runsDir }: RunPaths, scope: Scope): Promise<string | undefined> {
  const { cwd, gitDir, remote, url, commits } = push;
  const { execution, workspace } = scope;
  const checkout = workspace.worktree?.repository ?? projectRoot(workspace.cwd);
  const project = (await layoutOf(checkout))?.common;
  const isOurs = [project, runsDir].some((folder) => folder && contains(destination(folder), gitDir));
  // A project's tests push made-up tokens between repositories of their own.
  const place = (address: string, from: string): string =>
    destination(resolve(from, address.replace(/^file:\/\//, "")));
  const known = isOurs || [checkout, ...(await createGit().remoteUrls(checkout))];
  const isTheProjects = known === true || known.some((one) => one === url || place(one, checkout) === place(url, cwd));
  if (!isTheProjects && NEARBY.test(url)) return undefined;

  // The agent may have written that Git directory, so this is confined as the check is.
  const work = workOf(scope, { by: "check" });
  const exec: Exec = (argv, given) =>
    execution.host.shell.run(argv, { ...given, env: { ...given.env, GIT_DIR: gitDir }, work });
  const found = new Set<string>();
  for (const to of new Set(commits)) {
    const range = { path: cwd, from: workspace.worktree?.start, to, remote: remote === url ? "*" : remote };
    for (const one of await addedSecrets(execution.journal.secrets, range, { exec, signal: execution.signal }))
      found.add(one);
  }
  if (found.size === 0) return undefined;
  const problem = `a push was refused, because its commits hold a secret: ${listed([...found])}`;
  const message = `${problem}; take it out of every commit, or push by hand if it is no secret`;
  execution.emit({ type: "warning", message });
  return message;
}
