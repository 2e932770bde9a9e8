// What runs keep for each other: the results of installs, the checks that passed, and the numbers of the slots.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { acquireLock, isLocked, type Lock } from "@workflows/store";
import type { Asked } from "./asked.ts";
import type { Captured } from "./capture.ts";

/** The packages that an install takes from elsewhere on this machine. */
export interface Outside {
  /** Archives, folders of archives, and the folders of packages. */
  paths: string[];
  /** Changes whenever one of those packages does. */
  stamp: string;
}

/** The result of one install. Its files are beside this. */
export interface Install extends Captured {
  command: string;
  asked: Asked;
  outside: Outside;
  /** The hash of the manifests, and that of the other tracked files that it depends on. */
  manifests: string;
  sources: string;
  /** A check has failed on a copy of it, and passed on an install from nothing. */
  isUnusable?: boolean;
}

const MOST_BYTES = 5e9;
/** A pass that is older says little, since tests also depend on the date and on the machine. */
const DAYS = { installs: 30, passes: 7 };
const DAY_MS = 86_400_000;

export class Cache {
  readonly path: string;

  constructor(runsDir: string) {
    this.path = join(runsDir, ".cache");
  }

  folder(name: "installs" | "passes" | "locks"): string {
    mkdirSync(join(this.path, name), { recursive: true, mode: 0o700 });
    return join(this.path, name);
  }

  /** The most recently used comes first. */
  installs(): (Install & { folder: string; usedAt: number })[] {
    return this.#filesIn("installs")
      .flatMap((folder) => {
        const file = join(folder, "install.json");
        const stats = statSync(file, { throwIfNoEntry: false });
        return stats ? { ...JSON.parse(readFileSync(file, "utf8")), folder, usedAt: stats.mtimeMs } : [];
      })
      .sort((a, b) => b.usedAt - a.usedAt);
  }

  /** An install counts from the moment that this is written, and writing it again marks it as used. */
  note(folder: string, install: Install): void {
    write(join(folder, "install.json"), install);
  }

  async forget(folder: string): Promise<void> {
    await rm(join(folder, "install.json"), { force: true });
    await rm(folder, { recursive: true, force: true });
  }

  pass<T>(key: string): T | undefined {
    const file = join(this.path, "passes", key);
    return existsSync(file) && !isOlder(file, DAYS.passes) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }

  async notePass(key: string, result: object): Promise<void> {
    write(join(this.folder("passes"), key), result);
    for (const file of this.#filesIn("passes")) if (isOlder(file, DAYS.passes)) await rm(file, { force: true });
  }

  /** The newest install stays, however large it is. */
  async bound(): Promise<void> {
    let total = 0;
    for (const [index, { folder, bytes, usedAt }] of this.installs().entries()) {
      total += bytes;
      if (index > 0 && (total > MOST_BYTES || Date.now() - usedAt > DAYS.installs * DAY_MS)) await this.forget(folder);
    }
    // A kill has left these.
    for (const folder of this.#filesIn("installs"))
      if (!existsSync(join(folder, "install.json")) && isOlder(folder, 1)) await this.forget(folder);
  }

  summary(): { installs: number; passes: number; bytes: number } {
    const installs = this.installs();
    const bytes = installs.reduce((sum, one) => sum + one.bytes, 0);
    return { installs: installs.length, passes: this.#filesIn("passes").length, bytes };
  }

  async clear(): Promise<void> {
    for (const { folder } of this.installs()) await this.forget(folder);
    for (const file of this.#filesIn("passes")) await rm(file, { force: true });
    await this.bound();
  }

  tryLock(name: string): Lock | undefined {
    const file = join(this.folder("locks"), name);
    return isLocked(file) ? undefined : acquireLock(file);
  }

  #filesIn(name: string): string[] {
    const folder = join(this.path, name);
    return existsSync(folder) ? readdirSync(folder).map((one) => join(folder, one)) : [];
  }
}

function isOlder(path: string, days: number): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > days * DAY_MS;
}

function write(file: string, value: object): void {
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(value), { flush: true });
  renameSync(`${file}.${process.pid}`, file);
}
