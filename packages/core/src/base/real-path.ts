import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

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

/** A folder contains itself. */
export function contains(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}
