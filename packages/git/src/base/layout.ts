import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { canonical, ifPresent, readText } from "./files.ts";
import { commonDir, findGitDir, recordedPath } from "./records.ts";

/** Where Git keeps what belongs to a checkout. No path has a symbolic link in it. */
export interface GitLayout {
  top: string;
  /** The `.git` file or folder in `top`. */
  dotGit: string;
  gitDir: string;
  /** The Git directory that all worktrees of the repository share. */
  common: string;
  /** The object folders of other repositories that it reads from. */
  borrowed: string[];
}

/** `undefined` unless `folder` is the top level of a checkout. */
export async function layoutOf(folder: string): Promise<GitLayout | undefined> {
  const top = await canonical(folder);
  const gitDir = await findGitDir(top);
  if (!gitDir) return undefined;
  const common = await commonDir(top);
  const alternates = (await readText(join(common, "objects/info/alternates")))?.split("\n").filter(Boolean) ?? [];
  const borrowed = await Promise.all(alternates.map((path) => canonical(resolve(common, "objects", path))));
  return { top, dotGit: join(top, ".git"), gitDir, common, borrowed };
}

/** The linked worktrees of the repository. */
export async function checkoutsOf({ common }: GitLayout): Promise<string[]> {
  const ids = (await ifPresent(readdir(join(common, "worktrees")))) ?? [];
  return (await Promise.all(ids.map((id) => recordedPath(join(common, "worktrees", id))))).flatMap(
    (path) => path ?? [],
  );
}
