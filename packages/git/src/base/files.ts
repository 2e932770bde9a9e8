import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { chmod, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

/** `undefined` when nothing of the expected kind is at the path. Any other failure stays one. */
export async function ifPresent<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** Each Git step takes a dozen such looks at small files, and a trip through the thread pool costs more than one of them. */
function look<T>(read: () => T): Promise<T | undefined> {
  return ifPresent(new Promise<T>((resolve) => resolve(read())));
}

export async function exists(path: string): Promise<boolean> {
  return (await look(() => lstatSync(path, { throwIfNoEntry: false }))) !== undefined;
}

export async function readText(path: string): Promise<string | undefined> {
  return (await look(() => readFileSync(path, "utf8")))?.replace(/\r?\n$/, "");
}

/** Whether there is nothing at `path`, or only an empty folder. */
export async function isVacant(path: string): Promise<boolean> {
  return !(await exists(path)) || (await ifPresent(readdir(path)))?.length === 0;
}

/** The path as Git records it, without symbolic links, also when its end does not exist. */
export async function canonical(path: string): Promise<string> {
  const absolute = resolve(path);
  return (
    (await look(() => realpathSync.native(absolute))) ?? join(await canonical(dirname(absolute)), basename(absolute))
  );
}

export async function remove(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    // Some build tools, such as Go's, leave read-only folders.
    if ((error as NodeJS.ErrnoException).code !== "EACCES") throw error;
    await makeWritable(path);
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function makeWritable(folder: string): Promise<void> {
  await ifPresent(chmod(folder, 0o700));
  for (const entry of (await ifPresent(readdir(folder, { withFileTypes: true }))) ?? []) {
    if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
  }
}

/**
 * A file beside a folder that is being made. Git cannot tell a finished checkout from one that a kill cut short, so
 * this is what says that the folder is ours and holds no work yet.
 */
export function unfinishedMarker(folder: string): string {
  return `${resolve(folder)}.unfinished`;
}

/** For what a checkout's commands need and no commit may hold, such as build output. It is removed with the checkout. */
export function sideFolder(checkout: string): string {
  return `${resolve(checkout)}.local`;
}

export async function touch(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, "");
}

/** Whether the folder is missing or empty, or was being made or removed when a process was killed. */
export async function isGone(folder: string): Promise<boolean> {
  return (await isVacant(folder)) || exists(unfinishedMarker(folder));
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
export function lineage(file: string): string[] {
  const parts = file.split("/").filter(Boolean);
  return parts.map((_, index) => parts.slice(0, index + 1).join("/"));
}
