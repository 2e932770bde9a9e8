// What a private Git directory starts from. All of it is written in a folder that no confined command can change.
import { copyFile, cp, mkdir, readdir, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exists, ifPresent } from "./files.ts";
import type { GitLayout } from "./layout.ts";
import type { Runner } from "./runner.ts";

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
  const kinds = ["refs/heads", "refs/remotes", "refs/replace", "refs/tags"];
  const refs = await run.git(top, ["for-each-ref", "--format=%(objectname) %(refname)", ...kinds]);
  await writeFile(join(to, "packed-refs"), refs && `${refs}\n`);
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
  return { standpoint, refs: refs.split("\n") };
}

/** `shared` is where confined commands see the real repository. */
export async function configFor(run: Runner, layout: GitLayout, shared: string): Promise<string> {
  // An `includeIf` that goes by the Git directory no longer matches, so these are settled here.
  const wanted = "^(user\\.(name|email)|core\\.hookspath|extensions\\.(objectformat|partialclone))$";
  const found = await run.list(layout.top, ["config", "-z", "--get-regexp", wanted], { allow: [1] });
  const own = join(layout.gitDir === layout.common ? shared : layout.gitDir, "config.worktree");
  const settings: string[][] = [
    ["include.path", join(shared, "config")],
    ...((await exists(join(layout.gitDir, "config.worktree"))) ? [["include.path", own]] : []),
    ["core.repositoryFormatVersion", "1"],
    ["core.bare", "false"],
    ...new Map([
      ["core.hookspath", join(shared, "hooks")],
      ...found.map((setting) => setting.split(/\n(.*)/s, 2) as [string, string]),
    ]),
    // Keys and sockets are out of reach. The commit that a run ends with is signed outside.
    ...["commit.gpgSign", "tag.gpgSign", "core.fsmonitor", "maintenance.auto"].map((key) => [key, "false"]),
    ["gc.auto", "0"],
  ];
  const quoted = (value: string): string => value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  const lines = settings.map(([key = "", value = ""]) => `[${key.replace(".", "]\n\t")} = "${quoted(value)}"\n`);
  return lines.join("");
}
