// What a private Git directory starts from. All of it is written in a folder that no confined command can change.
import { copyFile, cp, mkdir, readdir, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellCommand } from "../base/errors.ts";
import { ifPresent, remove } from "../base/files.ts";
import type { GitLayout } from "../base/layout.ts";
import type { Runner } from "../base/runner.ts";
import { configText, readSettings } from "./config-copy.ts";

export const MERGE_FILES: readonly string[] = ["MERGE_HEAD", "MERGE_MODE", "MERGE_MSG"];

/** Where the real checkout stands. */
export interface Standpoint {
  /** The full name of the branch, or `HEAD`. */
  ref: string;
  tip?: string;
  /** Changes when the index or a merge does. */
  files: string;
}

export interface Seed {
  standpoint: Standpoint;
  /** The branches and tags that are known to be there, each as `<id> <name>`. */
  refs: string[];
}

/** The stash is left out, and so are the snapshots of other runs. */
export async function writeSeed(run: Runner, layout: GitLayout, standpoint: Standpoint, to: string): Promise<Seed> {
  const { top, gitDir, common } = layout;
  const { ref, tip } = standpoint;
  for (const name of ["refs/heads", "refs/tags", "info"]) await mkdir(join(to, name), { recursive: true });
  const refs = await writeRefs(run, top, join(to, "packed-refs"));
  await writeFile(join(to, "HEAD"), ref === "HEAD" ? `${tip}\n` : `ref: ${ref}\n`);

  const split = (await readdir(gitDir)).filter((name) => name.startsWith("sharedindex."));
  const copies = [
    ...["info/exclude", "info/attributes", "shallow"].map((name) => [common, name] as const),
    ...["info/sparse-checkout", ...MERGE_FILES, ...split].map((name) => [gitDir, name] as const),
  ];
  for (const [from, name] of copies) await ifPresent(cp(join(from, name), join(to, name), { dereference: true }));
  const index = await ifPresent(stat(join(gitDir, "index")));
  if (index) {
    await copyFile(join(gitDir, "index"), join(to, "index"));
    // Git rereads files that are as new as the index. A newer copy would hide an edit made in that same second.
    await utimes(join(to, "index"), index.atime, Math.floor(index.mtimeMs / 1000));
  }
  return { standpoint, refs };
}

export async function writeRefs(run: Runner, checkout: string, file: string): Promise<string[]> {
  const kinds = ["refs/heads", "refs/remotes", "refs/replace", "refs/tags"];
  const refs = await run.git(checkout, ["for-each-ref", "--format=%(objectname) %(refname)", ...kinds]);
  await writeFile(file, refs && `${refs}\n`);
  return refs.split("\n");
}

/** What says how the real Git directory is laid out, and the includes, whose settings are copied one by one. */
const NOT_COPIED =
  /^(include(if)?\.|core\.(bare|worktree|repositoryformatversion)$|extensions\.(?!objectformat|partialclone))/;
/** An `includeIf` that goes by the Git directory no longer matches, so these are copied from the user's own config too. */
const PERSONAL = /^(user\.|core\.(hookspath|sshcommand|excludesfile|autocrlf)$)/;

/** `hooks` is the folder to take the hooks from, unless the repository names one. */
export async function configFor(run: Runner, { top }: GitLayout, hooks?: string): Promise<string> {
  const copied = (await readSettings(run, top)).filter(({ scope, key }) =>
    /^(local|worktree)$/.test(scope) ? !NOT_COPIED.test(key) : scope !== "command" && PERSONAL.test(key),
  );
  const own = {
    "core.repositoryFormatVersion": "1",
    "core.bare": "false",
    // Nobody is there to unlock a key. The commit that a run ends with is signed by our own step.
    ...{ "commit.gpgSign": "false", "tag.gpgSign": "false" },
    ...{ "core.fsmonitor": "false", "maintenance.auto": "false", "gc.auto": "0" },
  };
  const all = [...(hooks ? [{ key: "core.hookspath", value: hooks }] : []), ...copied];
  // Git refuses to set a key that is there twice, and hook managers set this one.
  const hooksPath = all.findLast(({ key }) => key === "core.hookspath");
  return configText([
    ...all.filter((one) => one.key !== "core.hookspath" || one === hooksPath),
    ...Object.entries(own).map(([key, value]) => ({ key, value })),
  ]);
}

/** Hooks find their helpers by their own path, so each runs where it is. A hook manager replaces only the stand-in. */
export async function forwardHooks(from: string, to: string): Promise<void> {
  await remove(to);
  await mkdir(to, { recursive: true });
  for (const name of (await ifPresent(readdir(from))) ?? []) {
    const hook = shellCommand(join(from, name));
    const script = `#!/bin/sh\n[ ! -x ${hook} ] || exec ${hook} "$@"\n`;
    if (/^[a-z-]+$/.test(name)) await writeFile(join(to, name), script, { mode: 0o755 });
  }
}
