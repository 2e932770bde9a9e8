import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Throws a message for the agent when writing to the absolute `path` would change the user's checkout. */
export function assertOutsideCheckout(path: string, places: { checkout: string; worktree: string }): void {
  const target = destination(path);
  const checkout = destination(places.checkout);
  const worktree = destination(places.worktree);
  if (!contains(checkout, target) || (contains(checkout, worktree) && contains(worktree, target))) return;
  throw new Error(
    `${path} is in the user's checkout, which this run must leave as it is. Work in ${places.worktree} instead, ` +
      `where this file is ${join(places.worktree, relative(checkout, target))}.`,
  );
}

/** Where a write would land, also when the file, its folders or the target of a link do not exist yet. */
export function destination(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  const folder = destination(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return join(folder, basename(path));
  const link = readlinkSync(path);
  // `join` would cancel a `..` against a link before it, which the file system does not.
  return destination(isAbsolute(link) ? link : `${folder}${sep}${link}`);
}

function contains(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}
