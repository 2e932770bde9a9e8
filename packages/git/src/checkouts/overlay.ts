import { rm } from "node:fs/promises";
import { join } from "node:path";
import { requireGitDir } from "../base/records.ts";
import { idsOf, listQuietly, type Place, quietly } from "./place.ts";

export interface Overlay {
  /** The commit to build on. */
  onto: string;
  /** The commit whose versions of `paths` are taken. A path that it lacks is removed. */
  from: string;
  paths: string[];
  /** Texts by path, in place of those versions. */
  texts?: Record<string, string>;
}

/** Makes a commit that is on no branch, and touches neither the index nor the files. */
export async function overlay(place: Place, given: Overlay): Promise<string> {
  const [onto, from] = await idsOf(place, "commit", [given.onto, given.from]);
  const wanted = new Set(given.paths);
  const fields = await listQuietly(place, ["diff-tree", "-r", "-z", "--no-renames", onto, from]);
  const entries = fields.flatMap((path, index) => {
    const [, mode, , id] = index % 2 === 1 && wanted.has(path) ? (fields[index - 1] as string).split(" ") : [];
    return mode ? [`${mode} ${id}\t${path}\0`] : [];
  });
  for (const [path, input] of Object.entries(given.texts ?? {})) {
    entries.push(`100644 ${await quietly(place, ["hash-object", "-w", "--stdin"], { input })}\t${path}\0`);
  }

  // With this ending, `clearLocks` sweeps up an index that a kill left.
  const env = { GIT_INDEX_FILE: join(await requireGitDir(place.path), `overlay-${crypto.randomUUID()}.lock`) };
  const options = { env, config: { "core.sparseCheckout": "false", "index.sparse": "false" } };
  try {
    await quietly(place, ["read-tree", onto], options);
    await quietly(place, ["update-index", "-z", "--replace", "--index-info"], { ...options, input: entries.join("") });
    const tree = await quietly(place, ["write-tree"], options);
    return await quietly(place, ["commit-tree", "--no-gpg-sign", "-m", "Overlay", "-p", onto, tree]);
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}
