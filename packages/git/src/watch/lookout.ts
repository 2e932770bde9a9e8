import { stat } from "node:fs/promises";
import { join } from "node:path";
import { defaultExec, type Exec } from "../exec.ts";
import { ifPresent } from "../files.ts";
import { commonDir, requireGitDir } from "../records.ts";
import { Runner } from "../runner.ts";
import { BOOKKEEPING } from "../snapshot.ts";

export interface StashEntry {
  commit: string;
  /** Such as `WIP on main: 1234567 Add a test`. */
  message: string;
}

export interface CheckoutState {
  /** The commit, and the branch or `(detached)`. */
  head: string;
  branch: string;
  /** The paths with uncommitted changes, and whether Git tracks each. An untracked folder is one path. */
  files: Record<string, "tracked" | "untracked">;
}

const OPTIONS = { config: BOOKKEEPING };

/** Reads what the worktrees of a repository share with its checkout, and changes nothing. */
export class Lookout {
  readonly #run: Runner;
  readonly #read = new Map<string, { stamp: string; output: Promise<string[]> }>();

  constructor(exec: Exec = defaultExec) {
    this.#run = new Runner(exec, undefined);
  }

  /** Newest first. */
  async stash(repository: string): Promise<StashEntry[]> {
    const common = await commonDir(repository);
    const files = ["logs/refs/stash", "reftable/tables.list"].map((file) => join(common, file));
    const args = ["log", "-g", "-z", "--no-show-signature", "--format=%H %gs", "--ignore-missing", "refs/stash", "--"];
    return (await this.#list(repository, args, files)).map((entry) => {
      const space = entry.indexOf(" ");
      return { commit: entry.slice(0, space), message: entry.slice(space + 1) };
    });
  }

  /** The files that a stash entry changes or adds. */
  stashedFiles(repository: string, commit: string): Promise<string[]> {
    const args = ["stash", "show", "-z", "--name-only", "--no-renames", "--include-untracked", commit];
    return this.#run.list(repository, args, OPTIONS);
  }

  /** The values of each key in the repository's own config. */
  async config(repository: string): Promise<Record<string, string[]>> {
    const file = join(await commonDir(repository), "config");
    const values: Record<string, string[]> = {};
    for (const entry of await this.#list(repository, ["config", "--local", "--list", "-z"], [file])) {
      const [key = "", ...lines] = entry.split("\n");
      values[key] = [...(values[key] ?? []), lines.length > 0 ? lines.join("\n") : "true"];
    }
    return values;
  }

  async checkout(path: string): Promise<CheckoutState> {
    await requireGitDir(path);
    const format = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
    const args = ["status", ...format, "--untracked-files=normal", "--ignore-submodules=all"];
    const entries = await this.#run.list(path, args, OPTIONS);
    const header = (name: string): string =>
      entries.find((entry) => entry.startsWith(`# branch.${name} `))?.split(" ")[2] ?? "";
    const files = entries.flatMap((entry) => {
      const file = /^(?:\? |1(?: \S+){7} |u(?: \S+){9} )(.*)$/s.exec(entry)?.[1];
      return file ? [[file, entry.startsWith("?") ? "untracked" : "tracked"]] : [];
    });
    return { head: header("oid"), branch: header("head"), files: Object.fromEntries(files) };
  }

  /** When the checkout last moved to another commit or branch, in milliseconds since 1970. */
  async movedAt(path: string): Promise<number> {
    const gitDir = await requireGitDir(path);
    const files = ["HEAD", "logs/HEAD", "index"].map((file) => ifPresent(stat(join(gitDir, file))));
    const [head, log, index] = await Promise.all(files);
    return Math.max(head?.ctimeMs ?? 0, (log ?? index)?.ctimeMs ?? 0);
  }

  /** Git is asked again only when one of the files that it would read has changed. Without them there is nothing. */
  async #list(repository: string, args: string[], files: string[]): Promise<string[]> {
    const found = await Promise.all(files.map((file) => ifPresent(stat(file, { bigint: true }))));
    if (!found.some(Boolean)) return [];
    const stamp = found.map((stats) => [stats?.ino, stats?.size, stats?.ctimeNs]).join();
    let known = this.#read.get(files.join());
    if (known?.stamp !== stamp) known = { stamp, output: this.#run.list(repository, args, OPTIONS) };
    this.#read.set(files.join(), known);
    return known.output;
  }
}
