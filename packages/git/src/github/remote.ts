import { BOOKKEEPING } from "../base/bookkeeping.ts";
import type { Exec } from "../base/exec.ts";
import type { Runner } from "../base/runner.ts";
import { GitHubError } from "./gh.ts";

export interface HostedRepository {
  host: string;
  owner: string;
  name: string;
}

/** Where a branch is pushed, and where its pull request opens. */
export interface Destination {
  remote: string;
  /** Where the pull request opens. It is absent when no URL of the remote names a repository. */
  repository?: HostedRepository;
  /** The owner of the pushed branch, when that is in a fork of `repository`. */
  forkOwner?: string;
  /** The value of `--repo` for `gh`. It is absent when `gh` has only this repository to choose. */
  selector?: string;
}

/** The remote is `origin`, or the only one. */
export async function findDestination(run: Runner, exec: Exec, cwd: string): Promise<Destination> {
  const remotes = (await run.git(cwd, ["remote"])).split("\n").filter(Boolean);
  const remote = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === "origin");
  if (!remote) {
    // Error no-remote: The repository has no remote to use.
    throw new GitHubError("no-remote", `${cwd} has no remote called origin; add it with git remote add`);
  }
  const setting = (key: string): Promise<string> =>
    run.git(cwd, ["config", "--get", `remote.${remote}.${key}`], { allow: [1] });
  const { push, fetch } = await urlsOf(run, cwd, remote);
  // A mirror or an `insteadOf` rule may hide the repository in one of these.
  const url = [push, fetch, await setting("url")].map(parseUrl).find(Boolean);
  // Among several remotes `gh` prefers `upstream`, which does not have the branch.
  if (!url) return { remote, selector: remotes.length > 1 ? push.replace(/^(https?:\/\/)[^/]*@/, "$1") : undefined };

  const host = url.ssh ? await hostBehind(exec, cwd, url.host) : url.host;
  const pushed = { host, owner: url.owner, name: url.name };
  const chosen = await ghDefault(run, cwd, remotes, remote);
  const { owner, name } = chosen ?? pushed;
  // `gh` names a fork by its owner alone, so it cannot tell two repositories of one owner apart.
  if (owner.toLowerCase() !== pushed.owner.toLowerCase()) {
    return { remote, repository: { host, owner, name }, forkOwner: pushed.owner, selector: `${host}/${owner}/${name}` };
  }
  const plain = remotes.length === 1 && push === fetch && !chosen;
  return { remote, repository: pushed, selector: plain ? undefined : `${host}/${pushed.owner}/${pushed.name}` };
}

/** `gh repo set-default` marks the repository's remote with `base`. If it has no remote, it writes its name on another. */
async function ghDefault(
  run: Runner,
  cwd: string,
  remotes: string[],
  own: string,
): Promise<{ owner: string; name: string } | undefined> {
  const inOrder = new Set(["upstream", "github", "origin", ...remotes].filter((one) => remotes.includes(one)));
  for (const remote of inOrder) {
    const setting = (key: string): Promise<string> =>
      run.git(cwd, ["config", "--get", `remote.${remote}.${key}`], { allow: [1] });
    const resolved = await setting("gh-resolved");
    const [name, owner] = resolved.split("/").reverse();
    if (name && owner) return { owner, name };
    if (resolved !== "base") continue;
    // A remote that fetches from the parent and pushes to the fork is `base` for the parent.
    const { fetch, push } = await urlsOf(run, cwd, remote);
    return remote === own && fetch === push ? undefined : (parseUrl(fetch) ?? parseUrl(await setting("url")));
  }
  return undefined;
}

/** The commit at which a push would find the branch now. */
export async function remoteTip(run: Runner, cwd: string, remote: string, branch: string): Promise<string | undefined> {
  const { push, fetch } = await urlsOf(run, cwd, remote);
  return listedTip(run, cwd, push === fetch ? remote : push, `refs/heads/${branch}`);
}

export async function listedTip(run: Runner, cwd: string, remote: string, ref: string): Promise<string | undefined> {
  const lines = (await run.git(cwd, ["ls-remote", "--", remote, ref])).split("\n");
  return lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
}

async function urlsOf(run: Runner, cwd: string, remote: string): Promise<{ push: string; fetch: string }> {
  return {
    push: await run.git(cwd, ["remote", "get-url", "--push", "--", remote]),
    fetch: await run.git(cwd, ["remote", "get-url", "--", remote]),
  };
}

const URL_FORM = /^(?<scheme>[\w+]+):\/\/(?:[^/]*@)?(?<host>\w[\w.-]*)(?::\d*)?\/(?<path>.*)$/;
const SCP_FORM = /^(?:[^/@]+@)?(?<host>\w[\w.-]*):(?!\/\/)\/?(?<path>.*)$/;

function parseUrl(url: string): (HostedRepository & { ssh: boolean }) | undefined {
  const { scheme = "ssh", host, path = "" } = (URL_FORM.exec(url) ?? SCP_FORM.exec(url))?.groups ?? {};
  const [, owner, name] = /^([^/]+)\/([^/]+?)(?:\.git)?\/?$/.exec(path) ?? [];
  return host && owner && name ? { host, owner, name, ssh: scheme.includes("ssh") } : undefined;
}

/** `gh` looks up an SSH alias in this way for a remote, but not for the value of `--repo`. */
async function hostBehind(exec: Exec, cwd: string, alias: string): Promise<string> {
  if (alias === "github.com") return alias;
  const settings = await exec(["ssh", "-G", alias], { cwd, timeoutMs: 10_000 }).catch(() => undefined);
  const host = /^hostname (\S+)/m.exec(settings?.stdout ?? "")?.[1] ?? alias;
  // That host serves SSH on port 443, and has no API.
  return host === "ssh.github.com" ? "github.com" : host;
}

/** Gets the commits of a remote's refs. Only a remote-tracking branch follows, as it does on any fetch. */
export async function fetchObjects(run: Runner, cwd: string, remote: string, refs: string[]): Promise<void> {
  const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
  await run.git(cwd, ["fetch", ...flags, "--", remote, ...refs], { config: BOOKKEEPING });
}

/** The remote that is a repository on GitHub. In a clone of a fork, it is the fork's URL with the other owner in it. */
export async function remoteFor(run: Runner, cwd: string, wanted: HostedRepository): Promise<string> {
  const same = (one: string | undefined, other: string): boolean => one?.toLowerCase() === other.toLowerCase();
  const remotes = [];
  for (const remote of (await run.git(cwd, ["remote"])).split("\n").filter(Boolean)) {
    const url = await run.git(cwd, ["config", "--get", `remote.${remote}.url`], { allow: [1] });
    remotes.push({ remote, url, ...parseUrl(url) });
  }
  const namesakes = remotes.filter(({ name }) => same(name, wanted.name));
  const exact = namesakes.find(({ owner }) => same(owner, wanted.owner));
  if (exact) return exact.remote;
  if (namesakes[0]) return namesakes[0].url.replace(/[^/:]+(?=\/[^/]+\/?$)/, wanted.owner);
  // A mirror's URL need not name the repository.
  const unnamed = remotes.filter(({ name }) => !name);
  const mirror = unnamed.find(({ remote }) => remote === "origin") ?? unnamed[0];
  if (mirror) return mirror.remote;
  const problem = `${cwd} has no remote for ${wanted.owner}/${wanted.name}`;
  throw new GitHubError("no-remote", `${problem}; run this in a checkout of that repository`);
}

/** The branch of the same name on the remote that a local branch follows, or else on `origin`. */
export interface Upstream {
  remote: string;
  /** `null` when the remote has no such branch. */
  tip: string | null;
  /** With `fetch`: the local branch has commits that the remote once had, and that a force push has removed. */
  isRewound?: true;
}

/** `undefined` without a remote. Without `fetch`, the tip is the one that was fetched last. */
export async function findUpstream(
  run: Runner,
  cwd: string,
  local: string,
  fetch: boolean,
): Promise<Upstream | undefined> {
  const setting = (key: string): Promise<string> =>
    run.git(cwd, ["config", "--get", `branch.${local}.${key}`], { allow: [1] });
  const [remotes, named] = [(await run.git(cwd, ["remote"])).split("\n").filter(Boolean), await setting("remote")];
  const remote = [named, "origin", remotes.length === 1 && remotes[0]].find((one) => remotes.includes(one as string));
  if (!remote) return undefined;
  const tracking = `refs/remotes/${remote}/${local}`;
  if (fetch && !(await remoteTip(run, cwd, remote, local))) return { remote, tip: null };
  if (fetch) await fetchObjects(run, cwd, remote, [`+refs/heads/${local}:${tracking}`]);
  const [tip = null] = await run.resolve(cwd, [tracking]);
  const base = (...flags: string[]): Promise<string> =>
    run.git(cwd, ["merge-base", ...flags, tracking, `refs/heads/${local}`], { allow: [1, 128] });
  const fork = fetch && (await base("--fork-point"));
  return { remote, tip, ...(fork && fork !== (await base()) && { isRewound: true }) };
}
