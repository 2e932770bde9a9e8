import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { complaint } from "../base/errors.ts";
import { exists, isVacant, remove, touch, unfinishedMarker } from "../base/files.ts";
import { findGitDir, requireGitDir } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { hasUncommittedWork } from "../repository/status.ts";

interface Submodule {
  name: string;
  path: string;
  commit: string;
}

/** Populates the submodules of `folder`, and theirs. `checkout` is the user's counterpart. Gives one line a failure. */
export async function populateSubmodules(run: Runner, checkout: string, folder: string): Promise<string[]> {
  const warnings: string[] = [];
  for (const submodule of await listSubmodules(run, folder)) {
    const { path } = submodule;
    const failure = await populate(run, submodule, join(checkout, path), folder);
    if (failure) warnings.push(`the submodule ${JSON.stringify(path)} stays empty: ${failure}`);
    else warnings.push(...(await populateSubmodules(run, join(checkout, path), join(folder, path))));
  }
  return warnings;
}

/**
 * Checks out in each populated submodule the commit that the index has for it. With `reset`, one that has been edited
 * goes back too.
 */
export async function rewindSubmodules(
  run: Runner,
  folder: string,
  reset?: (submodule: string, commit: string) => Promise<void>,
): Promise<void> {
  for (const { path, commit } of await listSubmodules(run, folder)) {
    const inner = join(folder, path);
    if (!(await findGitDir(inner))) continue;
    const [head, wanted] = await run.resolve(inner, ["HEAD", `${commit}^{commit}`]);
    if (reset) {
      // A merge can name a commit that the submodule has not fetched.
      const target = wanted ?? head;
      if (target && (target !== head || (await hasUncommittedWork(run, inner)))) await reset(inner, target);
    } else if (head !== commit) {
      await run.git(inner, ["checkout", "--quiet", "--detach", commit], { config: { "core.hooksPath": "/dev/null" } });
      await rewindSubmodules(run, inner);
    }
  }
}

async function populate(
  run: Runner,
  { name, path }: Submodule,
  source: string,
  folder: string,
): Promise<string | undefined> {
  const target = join(folder, path);
  const gitDir = join(await requireGitDir(folder), "modules", name);
  const marker = unfinishedMarker(gitDir);
  if (!(await exists(marker)) && !(await isVacant(target))) return undefined;

  const empty = async (): Promise<void> => {
    await remove(target);
    await remove(gitDir);
    await mkdir(target, { recursive: true });
  };
  // `--init` would write to the config that the user's checkout shares, so the settings last for one command.
  const update = async (settings: Record<string, string>): Promise<string | undefined> => {
    await empty();
    const config = { [`submodule.${name}.active`]: "true", "clone.defaultRemoteName": "origin", ...settings };
    const args = ["submodule", "update", "--quiet", "--checkout", "--", `:(literal)${path}`];
    const outcome = await run.attempt(folder, args, { config, timeoutMs: run.hookTimeoutMs });
    return outcome.code === 0 ? undefined : complaint(outcome);
  };

  await touch(marker);
  // The user's own copy needs no network, and has the commits that they have not pushed. Git forbids local sources
  // because a .gitmodules could name any folder, but this one is our choice.
  const local = { [`submodule.${name}.url`]: source, "protocol.file.allow": "always" };
  let failure: string | undefined;
  if ((await findGitDir(source)) && !(await update(local))) {
    // A push from the worktree must not land in the user's copy.
    const url = await run.git(source, ["config", "--get", "remote.origin.url"], { allow: [1] });
    await run.git(target, url ? ["config", "--", "remote.origin.url", url] : ["remote", "remove", "origin"]);
  } else failure = await update({});
  if (failure) await empty();
  await remove(marker);
  return failure;
}

/** The submodules that both .gitmodules and the index have, without those marked `update = none`. */
export async function listSubmodules(run: Runner, folder: string): Promise<Submodule[]> {
  if (!(await exists(join(folder, ".gitmodules")))) return [];
  const settings = await run.list(folder, ["config", "-z", "--file", ".gitmodules", "--list"], { allow: [128] });
  const commits = new Map<string, string>();
  for (const entry of await run.list(folder, ["ls-files", "-z", "--stage"])) {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    if (commit && path) commits.set(path, commit);
  }
  return settings.flatMap((setting) => {
    const [, name, path = ""] = /^submodule\.(.+)\.path\n(.*)$/.exec(setting) ?? [];
    const commit = commits.get(path);
    if (!name || !commit || settings.includes(`submodule.${name}.update\nnone`)) return [];
    // Git refuses such a name too, since it leads out of the modules folder.
    return name.split(/[/\\]/).includes("..") ? [] : [{ name, path, commit }];
  });
}
