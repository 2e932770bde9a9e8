// Agents get a Git directory of their own, which borrows the real one's objects. They can write all of it, so it is never
// trusted: no Git runs on it with more rights than theirs, and we only rename its top-level entries, which follows no link.

import { existsSync } from "node:fs";
import { lstat, mkdir, readdir, readFile, rename, rmdir, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import type { Exec } from "../base/exec.ts";
import { exists, ifPresent, readText, remove, touch } from "../base/files.ts";
import { FULL_ID } from "../base/head.ts";
import type { GitLayout } from "../base/layout.ts";
import { ASTRAY, agentsHistory, historyFile, LENT, REAL_LINK, readLink } from "../base/loan.ts";
import { Runner } from "../base/runner.ts";
import { PACK, type Report, readReport } from "./private-report.ts";
import {
  configFor,
  forwardHooks,
  MERGE_FILES,
  type Seed,
  type Standpoint,
  writeRefs,
  writeSeed,
} from "./private-seed.ts";

/** What belongs to the state that a loan replaces, besides the entries that it brings. */
const LEFTOVER = /\.lock$|_HEAD$|^(MERGE_|SQUASH_MSG$|AUTO_MERGE$|rebase-|sequencer$|shallow$|index$|sharedindex\.)/;

export interface PrivateRepositoryOptions {
  layout: GitLayout;
  /** Ours alone. Commands may write only the `gitDir` in it. */
  folder: string;
  /** Its commands are strictly confined, and find it through `mounts`. Otherwise they find it through `link`. */
  strict: boolean;
  /** The prefix of the refs that keep the commits which only another of its branches has. */
  keepIn: string;
  /** Starts our own steps. */
  outside: Exec;
  /** Starts a command with the agents' rights. */
  inside: Exec;
}

/** A change that stays private: to a ref, or to `config`. */
export interface LeftBehind {
  name: string;
  /** The ref of the real repository that keeps its commit. */
  kept?: string;
}

/** Calls must not overlap, but confined commands may be running during one. */
export class PrivateRepository {
  readonly gitDir: string;
  /** Read-only mounts, in order, by which Git finds `gitDir` in the checkout. With `writable`, it is `gitDir` itself. */
  readonly mounts: { from: string; to: string; writable?: true }[];
  readonly #options: PrivateRepositoryOptions;
  readonly #run: Runner;
  #seed?: Seed;
  #config = "";
  /** How the config looked when we wrote it. */
  #configLook?: string;
  /** How `gitDir` looked when the two last agreed. */
  #collected?: string;
  /** The last loan has just read the refs. */
  #isSeededAnew = false;

  constructor(options: PrivateRepositoryOptions) {
    const { layout, folder, outside } = options;
    this.#options = options;
    this.#run = new Runner(outside, undefined);
    this.gitDir = join(folder, "git");
    const hooks = [layout.common, this.gitDir].map((dir) => join(dir, "hooks"));
    const fixedIn = (dir: string): { from: string; to: string }[] => [
      { from: hooks.find(existsSync) ?? join(this.gitDir, "hooks"), to: join(dir, "hooks") },
    ];
    const overFolder = [
      { from: layout.common, to: join(folder, "shared") },
      { from: this.gitDir, to: layout.dotGit, writable: true as const },
      ...fixedIn(layout.dotGit),
    ];
    const overFile = [{ from: join(folder, "link"), to: layout.dotGit }];
    this.mounts = [...fixedIn(this.gitDir), ...(layout.gitDir === layout.dotGit ? overFolder : overFile)];
  }

  /** Brings `gitDir` up to date, if the real branch, index or merge has changed since the two last agreed. */
  async lend(): Promise<void> {
    const { layout, folder } = this.#options;
    this.#seed ??= await this.#open();
    await this.#resetConfig();
    // It would make Git read another config.
    await remove(join(this.gitDir, "commondir"));
    const now = await this.#standpoint();
    this.#isSeededAnew = JSON.stringify(now) !== JSON.stringify(this.#seed?.standpoint);
    if (!this.#isSeededAnew) return;

    const fresh = join(folder, "staging");
    const old = join(folder, "old-refs");
    for (const path of [fresh, old]) await remove(path);
    const seed = await writeSeed(this.#run, layout, now, fresh);
    await ifPresent(rename(join(this.gitDir, "refs"), old));
    if ((await ifPresent(lstat(old)))?.isDirectory())
      await ifPresent(rename(join(old, "stash"), join(fresh, "refs/stash")));
    await this.#removeWhere((name) => LEFTOVER.test(name) || name === "info");
    for (const name of await readdir(fresh)) await this.#moveIn(join(fresh, name), name);
    await this.#agree(seed);
  }

  /** Shows the branches and tags that the real repository has gained or moved since the loan began. */
  async refreshRefs(): Promise<void> {
    if (this.#isSeededAnew) return;
    const { layout, folder } = this.#options;
    const seed = this.#seed as Seed;
    const [file, known] = [join(folder, "outgoing"), new Set(seed.refs)];
    const added = (await writeRefs(this.#run, layout.top, file)).filter((line) => !known.has(line));
    if (added.length === 0) return;
    await this.#moveIn(file, "packed-refs");
    await this.#agree({ ...seed, refs: [...seed.refs, ...added] }, "");
  }

  /** Makes the `.git` file of a linked worktree lead here, or with `false` to the real Git directory again. */
  async link(lent: boolean): Promise<void> {
    const { layout, folder } = this.#options;
    // An agent may have put something else there, which is for the next step to report.
    const now = await readLink(layout.top);
    if (now?.gitDir !== layout.gitDir || (!lent && !now.lentTo)) return;
    const draft = join(folder, "link.new");
    await mkdir(folder, { recursive: true });
    // A relative path still leads here after the run has moved.
    await writeFile(draft, `gitdir: ${lent ? relative(layout.top, this.gitDir) : layout.gitDir}\n`);
    await rename(draft, layout.dotGit);
    // `git worktree remove` refuses a worktree that has this folder, even an empty one.
    const modules = join(layout.gitDir, "modules");
    await (lent ? mkdir(modules, { recursive: true }) : rmdir(modules).catch(() => {}));
  }

  /** After a kill, takes over what was done here since, and leads the worktree back. */
  async reclaim(): Promise<LeftBehind[]> {
    if (!(await readLink(this.#options.layout.top))?.lentTo) return [];
    try {
      this.#seed ??= await this.#open();
      return await this.#takeWork();
    } finally {
      await this.link(false);
    }
  }

  /** Takes over the checked-out branch, the index and a merge in progress. */
  async collect(): Promise<LeftBehind[]> {
    const config = (await this.#resetConfig()) ? [{ name: "config" }] : [];
    return [...config, ...(await this.#takeWork())];
  }

  async #takeWork(): Promise<LeftBehind[]> {
    const { layout, folder, inside } = this.#options;
    const seed = this.#seed;
    if (!seed || (await this.#look()) === this.#collected) return [];
    // One of our own steps came between, and wins.
    if (JSON.stringify(await this.#standpoint()) !== JSON.stringify(seed.standpoint)) return [];

    const { ref, tip: before = "" } = seed.standpoint;
    const cwd = layout.top;
    const look = await this.#look();
    const report = await readReport(inside, { gitDir: this.gitDir, cwd, ref, before });
    const pack = (await this.#moveOut(PACK)) ?? "";
    // This computes each object's id anew, so no object that exists can be replaced.
    await this.#run.redirected(cwd, 'unpack-objects -q --strict <"$1"', pack);

    const { tip } = report;
    if (FULL_ID.test(tip) && tip !== before) await this.#setRef(ref, tip, before);
    await this.#takeIndex(report.index);
    for (const name of MERGE_FILES) await this.handBack(join(layout.gitDir, name));
    await remove(join(folder, "incoming"));

    const known = new Set(seed.refs);
    const changed = report.refs.filter((line) => !known.has(line) && !line.endsWith(` ${ref}`));
    const left = await this.#note(report, changed, seed);
    await this.#agree({ standpoint: await this.#standpoint(), refs: [...seed.refs, ...changed] }, look);
    return left;
  }

  /** Saves what the real Git directory has no place for. `changed` are the refs that have moved. */
  async #note({ tip, astray, reflog }: Report, changed: string[], seed: Seed): Promise<LeftBehind[]> {
    const { layout, strict, keepIn } = this.#options;
    const marker = join(layout.gitDir, ASTRAY);
    await (astray === undefined ? remove(marker) : writeFile(marker, astray));

    const refs = changed
      .map((line) => line.split(" ") as [id: string, name: string])
      .filter(([id]) => FULL_ID.test(id));
    const tracking = refs.filter(([, name]) => name.startsWith("refs/remotes/"));
    // A confined agent must not pass its own commits off as other people's.
    const fetched = [...(await agentsHistory(layout.gitDir)).fetched, ...(strict ? [] : tracking.map(([id]) => id))];
    await writeFile(historyFile(layout.gitDir), JSON.stringify({ reflog, fetched }));

    const left: LeftBehind[] = [];
    for (const [id, name] of refs.filter((one) => !tracking.includes(one))) {
      if (id === tip && name.startsWith("refs/heads/") && !seed.refs.some((line) => line.endsWith(` ${name}`)))
        continue;
      const kept =
        id === tip || seed.refs.some((line) => line.startsWith(id)) ? undefined : `${keepIn}/${id.slice(0, 8)}`;
      if (kept) await this.#setRef(kept, id);
      left.push({ name, kept });
    }
    return left;
  }

  async #setRef(...update: string[]): Promise<void> {
    const args = ["update-ref", "-m", "workflows: an agent's command", "--", ...update];
    await this.#run.git(this.#options.layout.top, args, { config: BOOKKEEPING });
  }

  /** Makes the next loan start afresh, for a `gitDir` that a command has damaged. */
  async discard(): Promise<void> {
    this.#seed = undefined;
    await remove(join(this.#options.folder, "seed.json"));
  }

  /** Removes the locks that a killed Git left. No confined command may be running. */
  async unlock(): Promise<void> {
    await this.#removeWhere((name) => name.endsWith(".lock"));
  }

  /** For a file in the real Git directory, such as a commit message for a hook: makes a copy, and gives its path. */
  async handOver(path: string): Promise<string> {
    if (dirname(path) !== this.#options.layout.gitDir) return path;
    const copy = join(this.#options.folder, "outgoing");
    await writeFile(copy, await readFile(path));
    await this.#moveIn(copy, basename(path));
    return join(this.gitDir, basename(path));
  }

  /** Makes a file in the real Git directory what its copy is now. */
  async handBack(path: string): Promise<void> {
    if (dirname(path) !== this.#options.layout.gitDir) return;
    const taken = await this.#moveOut(basename(path));
    if (!taken) return remove(path);
    await writeFile(path, await readFile(taken));
    await this.#moveIn(taken, basename(path));
  }

  /**
   * A change lasts for one command. To refuse it would keep husky, which sets what is already set, from installing its
   * hooks. Gives whether a setting differed.
   */
  async #resetConfig(): Promise<boolean> {
    if ((await looksOf(this.gitDir, ["config"])) === this.#configLook) return false;
    const found = await this.#moveOut("config");
    const fresh = join(this.#options.folder, "outgoing");
    await writeFile(fresh, this.#config);
    await this.#moveIn(fresh, "config");
    this.#configLook = await looksOf(this.gitDir, ["config"]);
    const bare = (text = ""): string => text.replace(/["\s]/g, "").toLowerCase();
    return bare(found && (await readText(found))) !== bare(this.#config);
  }

  /** Gives what an earlier attempt lent, so that a stash or a rebase goes on after a resume. */
  async #open(): Promise<Seed | undefined> {
    const { layout, folder, strict } = this.#options;
    const shared = join(folder, "shared");
    const saved = await readText(join(folder, "seed.json"));
    if (saved === undefined) {
      await remove(this.gitDir);
      for (const name of ["objects/info", "hooks"]) await mkdir(join(this.gitDir, name), { recursive: true });
      await writeFile(join(this.gitDir, "objects/info/alternates"), `${join(shared, "objects")}\n`);
    }
    // A mount is about to cover a real `.git` folder. Where nothing can be mounted, the link leads there.
    const mounted = layout.gitDir === layout.dotGit && process.platform === "linux";
    if (!mounted) await remove(shared);
    await (mounted ? mkdir(shared, { recursive: true }) : symlink(layout.common, shared));
    await writeFile(join(folder, "link"), `gitdir: ${this.gitDir}\n`);
    if (!strict) {
      await writeFile(join(folder, REAL_LINK), layout.gitDir);
      await touch(join(layout.gitDir, LENT));
      await forwardHooks(join(layout.common, "hooks"), join(this.gitDir, "hooks"));
      // The histories of its submodules are this worktree's alone.
      await mkdir(join(layout.gitDir, "modules"), { recursive: true });
      await remove(join(this.gitDir, "modules"));
      await symlink(join(layout.gitDir, "modules"), join(this.gitDir, "modules"));
    }
    this.#config = await configFor(this.#run, layout, strict ? join(shared, "hooks") : undefined);
    this.#configLook = undefined;
    await this.unlock();
    return saved === undefined ? undefined : JSON.parse(saved);
  }

  /** Only the entries that differ are set, so Git need not read all the files again. It checks each path. */
  async #takeIndex(listing: string): Promise<void> {
    const { top } = this.#options.layout;
    const real = await this.#run.git(top, ["ls-files", "--stage"], { config: { "core.quotePath": "true" } });
    const entries = (text: string): Set<string> => new Set(text.split("\n").filter(Boolean));
    const [had, has] = [entries(real), entries(listing)];
    const pathOf = (entry: string): string => entry.slice(entry.indexOf("\t") + 1);
    const differing = [...had, ...has].filter((entry) => had.has(entry) !== has.has(entry));
    const paths = new Set(differing.map(pathOf));
    if (paths.size === 0) return;
    const lines = [
      ...differing.map((entry) => entry.replace(/^\d+/, "0")),
      ...[...has].filter((entry) => paths.has(pathOf(entry))),
    ];
    await this.#run.git(top, ["update-index", "--replace", "--index-info"], {
      input: `${lines.join("\n")}\n`,
      config: BOOKKEEPING,
    });
  }

  async #agree(seed: Seed, look?: string): Promise<void> {
    const file = join(this.#options.folder, "seed.json");
    this.#seed = seed;
    this.#collected = look ?? (await this.#look());
    await writeFile(`${file}.new`, JSON.stringify(seed));
    await rename(`${file}.new`, file);
  }

  async #standpoint(): Promise<Standpoint> {
    const { top, gitDir } = this.#options.layout;
    const [branch, [tip], files] = await Promise.all([
      this.#run.headRef(top),
      this.#run.resolve(top, ["HEAD"]),
      looksOf(gitDir, ["index", "MERGE_HEAD", ASTRAY]),
    ]);
    return { ref: branch || "HEAD", tip, files };
  }

  #look(): Promise<string> {
    const ref = this.#seed?.standpoint.ref ?? "HEAD";
    return looksOf(
      this.gitDir,
      ["index", "HEAD", "MERGE_HEAD", "packed-refs", "logs/HEAD", "refs/heads", "refs/tags", dirname(ref), ref].filter(
        (name) => name !== ".",
      ),
    );
  }

  async #removeWhere(test: (name: string) => boolean): Promise<void> {
    for (const name of (await readdir(this.gitDir)).filter(test)) await remove(join(this.gitDir, name));
  }

  async #moveIn(from: string, name: string): Promise<void> {
    const to = join(this.gitDir, name);
    if ((await ifPresent(lstat(to)))?.isDirectory()) await remove(to);
    await rename(from, to);
  }

  /** Gives the new path of an entry, if it is a plain file. */
  async #moveOut(name: string): Promise<string | undefined> {
    const path = join(this.#options.folder, "incoming");
    await remove(path);
    if (await exists(join(this.gitDir, name))) await rename(join(this.gitDir, name), path);
    return (await ifPresent(lstat(path)))?.isFile() ? path : undefined;
  }
}

async function looksOf(folder: string, names: string[]): Promise<string> {
  const found = await Promise.all(names.map((name) => ifPresent(lstat(join(folder, name), { bigint: true }))));
  return found.map((stats) => (stats ? `${stats.ino} ${stats.mtimeNs} ${stats.size}` : "")).join();
}
