// Watches what an install reads and writes in a checkout, keeps what it wrote, and gives that to other checkouts.
import { type BigIntStats, constants, existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sideFolder } from "@workflows/git";
import { contains } from "../../base/real-path.ts";

/** Paths start at the top of the checkout. */
export interface Captured {
  /** The files that the install has read, and the folders that it has listed, each with a slash at its end. `null` on a file system that does not record reads. */
  read: string[] | null;
  /** What it made, changed or removed. */
  written: string[];
  /** The links and the text files that name the checkout in which it ran. These start at the install's folder. */
  placed: string[];
  /** What names that checkout in those, and the run's own caches. */
  names: string[];
  bytes: number;
}

type Seen = Map<string, BigIntStats>;

const LARGEST_TEXT = 4 * 1024 * 1024;
/** Longer than a tick of the clock that stamps files. */
const TICK_MS = 20;
const AT_ONCE = 64;

/** Visits all that is in a folder, and enters the folders for which `visit` gives true. */
async function walk(
  top: string,
  visit: (path: string, stats: BigIntStats) => boolean | Promise<boolean>,
): Promise<void> {
  const paths = await fs.readdir(top);
  async function look(path: string): Promise<void> {
    const stats = await fs.lstat(join(top, path), { bigint: true });
    if (!(await visit(path, stats)) || !stats.isDirectory()) return;
    for (const name of await fs.readdir(join(top, path))) paths.push(join(path, name));
  }
  while (paths.length > 0) await Promise.all(paths.splice(-AT_ONCE).map(look));
}

/** Call it before the install. A file system records the first read after a change, and often no later one. */
export async function watch(top: string): Promise<Seen> {
  const seen: Seen = new Map();
  await walk(top, (path, stats) => Boolean(seen.set(path, stats)));
  seen.set(".", await fs.lstat(top, { bigint: true }));
  for (const [path, stats] of seen) {
    if (!stats.isDirectory() && stats.atimeNs <= stats.mtimeNs) continue;
    await fs.lutimes(join(top, path), 0, stats.mtime);
    seen.set(path, await fs.lstat(join(top, path), { bigint: true }));
  }

  await sleep(TICK_MS);
  return seen;
}

/** Moves what the install wrote from the checkout `top` into `folder`. */
export async function capture(top: string, before: Seen, folder: string, names: string[]): Promise<Captured> {
  const [read, written, gone] = [new Set<string>(), [] as string[], new Set(before.keys())];
  // This shows whether reads are recorded.
  await fs.readFile(join(top, ".git"));
  function visit(path: string, now: BigIntStats): boolean {
    const was = before.get(path);
    gone.delete(path);
    if (was?.isDirectory() && now.isDirectory()) {
      if (was.atimeNs !== now.atimeNs) read.add(`${path}/`);
      return true;
    }
    if (was && (was.atimeNs !== now.atimeNs || was.ctimeNs !== now.ctimeNs)) read.add(path);
    if (!was || was.mtimeNs !== now.mtimeNs || was.mode !== now.mode || was.ino !== now.ino) written.push(path);
    return false;
  }
  visit(".", await fs.lstat(top, { bigint: true }));
  await walk(top, visit);
  const files = join(folder, "files");
  await fs.mkdir(files, { recursive: true });
  for (const path of written) {
    await fs.mkdir(dirname(join(files, path)), { recursive: true });
    await fs.rename(join(top, path), join(files, path));
  }
  if (existsSync(sideFolder(top))) await fs.rename(sideFolder(top), sideFolder(files));

  // A copy by reflink is no read.
  const twins = Map.groupBy(before.keys(), (path) => `${before.get(path)?.size} ${basename(path)}`);
  const [placed, total] = [[] as string[], { bytes: 0 }];
  await walk(folder, async (path, stats) => {
    const file = join(folder, path);
    total.bytes += Number(stats.blocks) * 512;
    if (stats.isFile()) for (const twin of twins.get(`${stats.size} ${basename(path)}`) ?? []) read.add(twin);
    const text = stats.isSymbolicLink() ? await anchored(file, files, top) : await ownCopy(file, stats);
    if (names.some((name) => text?.includes(name))) placed.push(path);
    return true;
  });
  const isRecorded = read.delete(".git");
  return { read: isRecorded ? [...read].sort() : null, written: [...written, ...gone], placed, names, ...total };
}

/** Gives a link's target. One that leaves the checkout becomes absolute, since other checkouts lie at other depths. */
async function anchored(link: string, files: string, top: string): Promise<string> {
  const target = await fs.readlink(link);
  const meant = resolve(dirname(top + link.slice(files.length)), target);
  if (isAbsolute(target) || contains(top, meant)) return target;
  await fs.rm(link);
  await fs.symlink(meant, link);
  return meant;
}

/** Gives a file's content if it is text. A hard link, as into pnpm's store, would let others change it. */
async function ownCopy(file: string, stats: BigIntStats): Promise<Buffer | undefined> {
  if (!stats.isFile()) return undefined;
  if (stats.nlink > 1) {
    await fs.copyFile(file, `${file}.copy~`, constants.COPYFILE_FICLONE);
    await fs.utimes(`${file}.copy~`, stats.atime, stats.mtime);
    await fs.rename(`${file}.copy~`, file);
  }
  const content = stats.size <= LARGEST_TEXT ? await fs.readFile(file) : undefined;
  return content?.includes(0) ? undefined : content;
}

/** Makes the checkout `top` as the install has left its own. `names` take the place of the captured ones. */
export async function restore(
  folder: string,
  captured: Captured,
  { top, names }: { top: string; names: string[] },
  copy: (from: string, to: string) => Promise<void>,
): Promise<void> {
  const files = join(folder, "files");
  for (const path of captured.written) await fs.rm(join(top, path), { recursive: true, force: true });
  await copy(`${files}/.`, top);
  if (existsSync(sideFolder(files))) {
    await fs.rm(sideFolder(top), { recursive: true, force: true });
    await copy(sideFolder(files), sideFolder(top));
  }
  const moved = (text: string): string =>
    captured.names.reduce((all, name, index) => all.replaceAll(name, () => names[index] as string), text);
  for (const path of captured.placed) {
    const file = top + join(folder, path).slice(files.length);
    const stats = await fs.lstat(file);
    const old = await (stats.isSymbolicLink() ? fs.readlink(file) : fs.readFile(file, "latin1"));
    await fs.rm(file);
    if (stats.isSymbolicLink()) await fs.symlink(moved(old), file);
    else await fs.writeFile(file, moved(old), { encoding: "latin1", mode: stats.mode });
    // A build tool would take a newer file for a change, and Python an equally old one for what it has compiled.
    if (!file.endsWith(".py")) await fs.lutimes(file, stats.atime, stats.mtime);
  }
}
