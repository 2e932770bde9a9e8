// Moves work between machines: a clone on each side, and packs of what the remote lacks.
import { randomUUID } from "node:crypto";
import { mkdir, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { BASE_ENVIRONMENT } from "./environment.ts";
import { complaint, GitError } from "./errors.ts";
import { defaultExec, type Exec } from "./exec.ts";
import { exists, remove } from "./files.ts";
import { checkedRef, commonDir } from "./records.ts";
import { gitFailed, Runner } from "./runner.ts";
import { BOOKKEEPING } from "./snapshot.ts";

const QUIET = { config: { ...BOOKKEEPING, "gc.auto": "0", "maintenance.auto": "false" } };

export class Transfer {
  readonly #exec: Exec;
  readonly #signal: AbortSignal | undefined;
  readonly #run: Runner;

  constructor({ exec = defaultExec, signal }: { exec?: Exec; signal?: AbortSignal } = {}) {
    this.#exec = exec;
    this.#signal = signal;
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
      const input = [commit, ...(await this.#present(repository, tips)).map((tip) => `^${tip}`), ""].join("\n");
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
      const draft = `${cache}.${randomUUID()}`;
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
    const input = [...tips, ...(await this.#present(repository, known)).map((id) => `^${id}`), ""].join("\n");
    await this.#redirected(repository, 'pack-objects --quiet --revs --thin --stdout >"$1"', file, input);
  }

  /** The repository must have what was `known` to the pack. */
  unpack(repository: string, file: string): Promise<void> {
    return this.#redirected(repository, 'unpack-objects -q <"$1"', file);
  }

  /** `Exec` carries only text, and a pack is binary. */
  async #redirected(cwd: string, command: string, file: string, input?: string): Promise<void> {
    const options = { cwd, env: BASE_ENVIRONMENT, input, signal: this.#signal };
    const outcome = await this.#exec(["sh", "-c", `exec git ${command}`, "sh", file], options);
    if (outcome.code !== 0) throw gitFailed(cwd, command.split(" "), outcome);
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
