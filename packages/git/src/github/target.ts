// The repository in which pull requests open. For a fork, that is not the one to which branches are pushed.
import type { Runner } from "../base/runner.ts";
import { type Destination, fetchObjects, listedTip, remoteFor } from "./remote.ts";

async function targetOf(run: Runner, cwd: string, { remote, repository, forkOwner }: Destination): Promise<string> {
  return forkOwner && repository ? remoteFor(run, cwd, repository) : remote;
}

export async function defaultBranch(run: Runner, cwd: string, to: Destination): Promise<string | undefined> {
  const listed = await run.git(cwd, ["ls-remote", "--symref", "--", await targetOf(run, cwd, to), "HEAD"]);
  return /^ref: refs\/heads\/(.*)\tHEAD$/m.exec(listed)?.[1];
}

/** `tracking` is the remote-tracking branch, such as `origin/main`, where the target is a remote with a name. */
export async function fetchTarget(
  run: Runner,
  cwd: string,
  to: Destination,
  branch: string,
): Promise<{ tip: string; tracking?: string } | undefined> {
  const [remote, ref] = [await targetOf(run, cwd, to), `refs/heads/${branch}`];
  const tip = await listedTip(run, cwd, remote, ref);
  if (!tip) return undefined;
  const tracking = (await run.git(cwd, ["remote"])).split("\n").includes(remote) ? `${remote}/${branch}` : undefined;
  await fetchObjects(run, cwd, remote, [tracking ? `+${ref}:refs/remotes/${tracking}` : ref]);
  return { tip, tracking };
}
