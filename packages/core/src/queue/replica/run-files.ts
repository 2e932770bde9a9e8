import { type BigIntStats, existsSync, lstatSync, readdirSync } from "node:fs";
import { chmod, mkdir, readFile, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { sideFolder } from "@workflows/git";
import { errorCode } from "../../base/errors.ts";
import type { RunPaths } from "../../base/paths.ts";
import { checkoutsIn } from "../../workspace/fresh-checkout.ts";
import type { SavedFile } from "./checkpoints.ts";

/** The files that a run keeps in its directory and those of its children, such as the patches that a reviewer reads. */
export class RunFiles {
  readonly #runsDir: string;
  /** How each path looked when it was last saved. */
  #saved = new Map<string, string>();

  constructor(runsDir: string) {
    this.#runsDir = runsDir;
  }

  /** What differs from the last call that succeeded. `count` gets the size of each file before it is read. */
  async changes(
    dirs: Iterable<RunPaths>,
    count: (bytes: number, name: string) => void,
  ): Promise<Record<string, SavedFile>> {
    const changes: Record<string, SavedFile> = {};
    const present = new Map([...dirs].flatMap((paths) => [...this.#scan(paths)]));
    for (const name of this.#saved.keys()) if (!present.has(name)) changes[name] = null;
    for (const [name, stats] of present) {
      if (this.#saved.get(name) === look(stats)) continue;
      count(Number(stats.size), name);
      changes[name] = await read(join(this.#runsDir, name), stats);
    }
    this.#saved = new Map([...present].map(([name, stats]) => [name, look(stats)]));
    return changes;
  }

  async apply(changes: Record<string, SavedFile>): Promise<void> {
    for (const [name, file] of Object.entries(changes)) {
      const path = join(this.#runsDir, name);
      // A removed folder comes before its files, so a path may lead through what is a file by now.
      await rm(path, { recursive: true, force: true }).catch(unlessGone);
      this.#saved.delete(name);
      if (!file) continue;
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      if ("folder" in file) await mkdir(path);
      else if ("link" in file) await symlink(file.link, path);
      else await writeFile(path, file.content, "base64").then(() => chmod(path, file.mode));
      this.#saved.set(name, look(lstatSync(path, { bigint: true })));
    }
  }

  /** A folder comes before what is in it. */
  *#scan(paths: RunPaths): Generator<[string, BigIntStats]> {
    const { dir, store, lock, stopRequest, inbox, processes, agentOutput, worktree, clone } = paths;
    const ours = new Set([
      lock,
      stopRequest,
      inbox,
      processes,
      agentOutput,
      checkoutsIn(dir),
      paths.confinement,
      sideFolder(worktree),
    ]);
    for (const end of ["", "-wal", "-shm", ".synced"]) ours.add(store + end);
    for (const path of [worktree, clone]) for (const end of ["", ".unfinished", ".copying"]) ours.add(path + end);
    const folders = existsSync(dir) ? [dir] : [];
    for (const folder of folders) {
      for (const path of list(folder).filter((path) => !ours.has(path))) {
        const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
        if (!stats || !(stats.isDirectory() || stats.isFile() || stats.isSymbolicLink())) continue;
        if (stats.isDirectory()) folders.push(path);
        yield [relative(this.#runsDir, path), stats];
      }
    }
  }
}

function look(stats: BigIntStats): string {
  return stats.isDirectory() ? "folder" : [stats.ino, stats.size, stats.mode, stats.ctimeNs].join();
}

function list(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch (error) {
    return unlessGone(error) ?? [];
  }
}

async function read(path: string, stats: BigIntStats): Promise<SavedFile> {
  if (stats.isDirectory()) return { folder: true };
  try {
    if (stats.isSymbolicLink()) return { link: await readlink(path) };
    return { mode: Number(stats.mode) & 0o777, content: await readFile(path, "base64") };
  } catch (error) {
    return unlessGone(error);
  }
}

/** A call that still runs may remove a file while we look. */
function unlessGone(error: unknown): null {
  if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return null;
  throw error;
}
