import { lstat, readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { ifPresent, lineage } from "../base/files.ts";
import { listQuietly, type Place } from "./place.ts";

const UNFINISHED = { MERGE_HEAD: "merge", CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };
const NAMED = 10;

/** Why the files of a checkout cannot go from one commit to the other, if they cannot. */
export async function obstacleIn(checkout: Place, from: string, to: string): Promise<string | undefined> {
  const { run, path, branch } = checkout;
  const operation = Object.values(UNFINISHED)[(await run.resolve(path, Object.keys(UNFINISHED))).findIndex(Boolean)];
  if (operation) return `a ${operation} is unfinished in ${path}, which has ${branch}`;

  const changed = await changedPaths(checkout, from, to);
  const named = (paths: string[]): string =>
    paths.slice(0, NAMED).join(", ") + (paths.length > NAMED ? `, and ${paths.length - NAMED} more` : "");
  const [edits, untracked] = [await editsAmong(checkout, changed, to), await untrackedAt(checkout, changed)];
  if (edits.length + untracked.length === 0) return undefined;
  const ignored = untracked.length > 0 ? ` (Git has no copy of ${named(untracked)}, so move that away)` : "";
  return `${path} has ${branch} checked out, with uncommitted work in ${named([...edits, ...untracked])}${ignored}`;
}

/** By path, the mode and the object that `to` has there. The mode of a path that it lacks is all zeros. */
export type ChangedPaths = Map<string, { mode: string; id: string; added: boolean }>;

export async function changedPaths(place: Place, from: string, to: string): Promise<ChangedPaths> {
  const fields = await listQuietly(place, ["diff-tree", "-r", "-z", "--no-renames", from, to]);
  const changed: ChangedPaths = new Map();
  for (let index = 0; index < fields.length; index += 2) {
    const [, mode = "", , id = "", status] = (fields[index] as string).split(" ");
    changed.set(fields[index + 1] as string, { mode, id, added: status === "A" });
  }
  return changed;
}

/** Git itself would name only the first file that it refuses. */
async function editsAmong(checkout: Place, changed: ChangedPaths, to: string): Promise<string[]> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=all"];
  const edits = (await listQuietly(checkout, status)).filter((entry) => changed.has(entry.slice(3)));
  if (edits.length === 0) return [];
  const differing = new Set(await listQuietly(checkout, ["diff-index", "--cached", "-z", "--name-only", to]));
  // What is staged exactly as `to` has it loses nothing.
  return edits.filter((entry) => entry[1] !== " " || differing.has(entry.slice(3))).map((entry) => entry.slice(3));
}

/**
 * The files outside the index that stand where a new file or one of its folders goes. Git takes an ignored one for
 * worthless, and removes it, even with a whole folder of them.
 */
async function untrackedAt(checkout: Place, changed: ChangedPaths): Promise<string[]> {
  const found = new Set<string>();
  for (const [path, { mode }] of changed) {
    for (const part of /^0+$/.test(mode) ? [] : lineage(path)) {
      const place = join(checkout.path, part);
      const stats = await ifPresent(lstat(place));
      if (stats?.isDirectory() && part === path && mode !== "160000") {
        for (const entry of await readdir(place, { recursive: true, withFileTypes: true })) {
          if (!entry.isDirectory()) found.add(relative(checkout.path, join(entry.parentPath, entry.name)));
        }
      }
      if (stats?.isDirectory()) continue;
      if (stats && changed.get(part)?.added !== false) found.add(part);
      break;
    }
  }
  if (found.size === 0) return [];
  for (const tracked of await listQuietly(checkout, ["ls-files", "-z"])) found.delete(tracked);
  return [...found];
}
