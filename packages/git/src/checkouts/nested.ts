import { mkdir, readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { exists, ifPresent } from "../base/files.ts";
import { listQuietly, type Place, quietly } from "./place.ts";

export interface NestedRepository {
  path: string;
  /** Where its `.git` is now. */
  history: string;
}

/**
 * Turns each repository that was made inside the checkout into plain files, since Git would commit only a pointer to
 * it. Its `.git` moves into `keepIn`, where a repeated call finds it again. Submodules stay as they are.
 */
export async function absorbRepositories(place: Place, base: string, keepIn: string): Promise<NestedRepository[]> {
  const seen = new Set<string>();
  for (let found = await findNested(place, base); found.length > 0; ) {
    for (const path of found) {
      seen.add(path);
      const gitDir = join(place.path, path, ".git");
      if (!(await exists(gitDir))) continue;
      await mkdir(keepIn, { recursive: true });
      await rename(gitDir, join(keepIn, `${encodeURIComponent(path)}.git`));
    }
    const input = found.map((path) => `${path}\0`).join("");
    await quietly(place, ["update-index", "-z", "--force-remove", "--stdin"], { input });
    // One that was inside another shows only now.
    found = (await findNested(place, base)).filter((path) => !seen.has(path));
  }
  const kept = (await ifPresent(readdir(keepIn))) ?? [];
  return kept.sort().map((name) => ({ path: decodeURIComponent(name.slice(0, -4)), history: join(keepIn, name) }));
}

async function findNested(place: Place, base: string): Promise<string[]> {
  const untracked = await listQuietly(place, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const staged = await listQuietly(place, ["diff-index", "--cached", "-z", "--ignore-submodules=none", base, "--"]);
  const found = [
    ...untracked.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)),
    ...staged.filter((_, index) => index % 2 === 1 && /^:(?!160000)\d+ 160000 /.test(staged[index - 1] as string)),
  ];
  if (found.length === 0) return [];
  const declared = await listQuietly(place, ["config", "-z", "--file", ".gitmodules", "--list"], { allow: [128] });
  return found.filter((path) => !declared.some((setting) => setting.endsWith(`.path\n${path}`)));
}
