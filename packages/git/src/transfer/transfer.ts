// Moves work between machines: a clone on each side, and packs of what the remote lacks.
import { lstat, mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { complaint, GitError } from "../base/errors.ts";
import { defaultExec, type Exec } from "../base/exec.ts";
import { exists, ifPresent, remove } from "../base/files.ts";
import { checkedRef, commonDir } from "../base/records.ts";
import { gitFailed, Runner } from "../base/runner.ts";
import { sha256 } from "../base/text.ts";
import { lfsPath, lfsStore, pointerIds } from "./lfs.ts";

const QUIET = { config: { ...BOOKKEEPING, "gc.auto": "0", "maintenance.auto": "false" } };

export class Transfer {
  readonly #run: Runner;

  constructor({ exec = defaultExec, signal }: { exec?: Exec; signal?: AbortSignal } = {}) {
    this.#run = new Runner(exec, signal);
  }

  /** The address of `origin`, or of the only remote, without any login that is written into it. */
  async remoteUrl(repository: string): Promise<string | undefined> {
    const remotes = (await this.#run.git(repository, ["remote"])).split("\n").filter(Boolean);
    const remote = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === "origin");
    if (!remote) return undefined;
    const url = await this.#run.git(repository, ["remote", "get-url", "--", remote]);
    // Git takes an address for a path unless a colon comes before its first slash.
    return /^[^/]*:/.test(url) ? url.replace(/^(https?:\/\/)[^/]*@/i, "$1") : resolve(repository, url);
  }

  /** The checkout that a worktree, or the checkout itself, belongs to. */
  async mainCheckout(path: string): Promise<string> {
    return dirname(await commonDir(path));
  }

  /** Whether a fresh clone of `url` would have the commit. It may download objects, and changes no ref. */
  async remoteHas(repository: string, url: string, commit: string): Promise<boolean> {
    const listed = await this.#reach(repository, url, ["ls-remote", "--heads", "--tags", "--", url]);
    const tips = [...new Set(listed.match(/^[0-9a-f]+/gm))];
    const reached = async (): Promise<boolean> => {
      const input = await this.#range(repository, [commit], tips);
      return (await this.#run.git(repository, ["rev-list", "--max-count=1", "--stdin"], { input })) === "";
    };
    if (await reached()) return true;
    await this.fetch(repository, url, tips);
    return reached();
  }

  /** Downloads those of the commits that the repository lacks, and changes no ref. */
  async fetch(repository: string, url: string, commits: string[]): Promise<void> {
    const present = new Set(await this.#present(repository, commits));
    const missing = commits.filter((commit) => !present.has(commit));
    const args = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--stdin"];
    if (missing.length > 0) await this.#reach(repository, url, [...args, "--", url], `${missing.join("\n")}\n`);
  }

  /** Clones without a checkout. The clone borrows objects from `cache`, which clones of one address may share. */
  async clone(url: string, destination: string, cache: string): Promise<void> {
    const cwd = dirname(cache);
    for (const folder of [cwd, dirname(destination)]) await mkdir(folder, { recursive: true, mode: 0o700 });
    if (await exists(cache)) {
      // Another clone may be updating it. Whatever it then lacks, our clone downloads for itself.
      const update = ["fetch", "--quiet", "--force", "--", url, "refs/heads/*:refs/heads/*"];
      await this.#run.attempt(cwd, [`--git-dir=${cache}`, ...update], QUIET);
    } else {
      const draft = `${cache}.${crypto.randomUUID()}`;
      try {
        await this.#reach(cwd, url, ["clone", "--quiet", "--bare", "--", url, draft]);
        await rename(draft, cache).catch(async (error: unknown) => {
          if (!(await exists(cache))) throw error;
        });
      } finally {
        await remove(draft);
      }
    }
    const options = ["--quiet", "--no-checkout", "--origin=origin", `--reference-if-able=${cache}`];
    await this.#reach(cwd, url, ["clone", ...options, "--", url, destination]);
  }

  /** The object id of each branch, tag and snapshot ref, by its full name. */
  async refs(repository: string): Promise<Record<string, string>> {
    const args = ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags", "refs/workflows"];
    const lines = (await this.#run.git(repository, args)).split("\n").filter(Boolean);
    return Object.fromEntries(lines.map((line) => line.split(" ")));
  }

  treeOf(repository: string, commit: string): Promise<string | undefined> {
    return this.#run.resolve(repository, [`${commit}^{tree}`]).then(([tree]) => tree);
  }

  async setRefs(repository: string, refs: Record<string, string>): Promise<void> {
    const input = Object.entries(refs).map(([name, id]) => `update ${checkedRef("", name)}\0${id}\0\0`);
    await this.#run.git(repository, ["update-ref", "-z", "--stdin"], { ...QUIET, input: input.join("") });
  }

  /** Points HEAD at a branch, or else at the commit, and leaves the index and the files alone. */
  async setHead(path: string, branch: string | undefined, commit: string): Promise<void> {
    const attach = branch && ["symbolic-ref", "HEAD", checkedRef("refs/heads/", branch)];
    await this.#run.git(path, attach || ["update-ref", "--no-deref", "--", "HEAD", commit], QUIET);
  }

  /** Creates a branch or moves it forward; with `force`, anywhere. False when Git refuses, as it does in a checkout. */
  async moveBranch(repository: string, branch: string, commit: string, force: boolean): Promise<boolean> {
    const refspec = `${force ? "+" : ""}${commit}:${checkedRef("refs/heads/", branch)}`;
    const args = ["fetch", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--", ".", refspec];
    const outcome = await this.#run.attempt(repository, args, QUIET);
    if (outcome.code === 0 || /non-fast-forward|refusing to fetch into/i.test(outcome.stderr))
      return outcome.code === 0;
    throw gitFailed(repository, args, outcome);
  }

  /** Writes what `tips` have and `known` lack to `file`. A changed file is saved as its difference. */
  async pack(repository: string, file: string, tips: string[], known: string[]): Promise<void> {
    const input = await this.#range(repository, tips, known);
    await this.#run.redirected(repository, 'pack-objects --quiet --revs --thin --stdout >"$1"', file, input);
  }

  /** The repository must have what was `known` to the pack. */
  unpack(repository: string, file: string): Promise<void> {
    return this.#run.redirected(repository, 'unpack-objects -q <"$1"', file);
  }

  /** The files in the repository's LFS store that `tips` point to and `known` do not. A pack has only their pointers. */
  async lfsFiles(repository: string, tips: string[], known: string[]): Promise<string[]> {
    const store = await lfsStore(this.#run, repository);
    if (!(await exists(store))) return [];
    // LFS takes no longer file for a pointer.
    const small = ["--filter=blob:limit=1024", "--filter=object:type=blob", "--filter-provided-objects"];
    const blobs = await this.#run.git(repository, ["rev-list", "--objects", "--no-object-names", ...small, "--stdin"], {
      input: await this.#range(repository, tips, known),
    });
    const contents = blobs && (await this.#run.git(repository, ["cat-file", "--batch"], { input: `${blobs}\n` }));
    const files: string[] = [];
    for (const id of pointerIds(contents)) {
      if (await exists(lfsPath(store, id))) files.push(lfsPath(store, id));
    }
    return files;
  }

  /** Puts a file into the repository's LFS store, which needs no `git lfs`. */
  async addLfsFile(repository: string, content: Uint8Array): Promise<void> {
    const file = lfsPath(await lfsStore(this.#run, repository), sha256(content));
    if (await exists(file)) return;
    const draft = `${file}.${crypto.randomUUID()}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, content);
    await rename(draft, file);
  }

  /** Turns the filters of Git LFS on in this repository, unless they are on. */
  async useLfs(repository: string): Promise<void> {
    if (await this.#run.git(repository, ["config", "filter.lfs.smudge"], { allow: [1] })) return;
    const outcome = await this.#run.attempt(repository, ["lfs", "install", "--local", "--skip-repo"]);
    if (outcome.code === 0) return;
    const problem = `the work has files of Git LFS, which cannot be turned on here: ${complaint(outcome)}`;
    throw new GitError("git-failed", `${problem}; install git-lfs`);
  }

  /** The size of the files in a worktree that differ from `commit`, and were written after the time `since`. */
  async bytesWritten(path: string, commit: string, since: number): Promise<number> {
    const changed = await this.#run.list(path, ["diff-index", "-z", "--name-only", commit, "--"], QUIET);
    const added = await this.#run.list(path, ["ls-files", "-z", "--others", "--exclude-standard"], QUIET);
    const found = await Promise.all([...changed, ...added].map((name) => ifPresent(lstat(join(path, name)))));
    return found.reduce((sum, stats) => sum + (stats && stats.ctimeMs > since ? stats.size : 0), 0);
  }

  /** The input with which Git walks what `tips` have and `known` lack. */
  async #range(repository: string, tips: string[], known: string[]): Promise<string> {
    return [...tips, ...(await this.#present(repository, known)).map((id) => `^${id}`), ""].join("\n");
  }

  async #present(repository: string, ids: string[]): Promise<string[]> {
    const found = await this.#run.resolve(repository, ids);
    return ids.filter((_, index) => found[index]);
  }

  async #reach(cwd: string, url: string, args: string[], input?: string): Promise<string> {
    const outcome = await this.#run.attempt(cwd, args, { ...QUIET, input });
    if (outcome.code === 0) return outcome.stdout;
    const remedy = "check the address, and that Git can read it without asking for a password";
    throw new GitError("clone-failed", `cannot read the repository ${url}: ${complaint(outcome)}; ${remedy}`);
  }
}
