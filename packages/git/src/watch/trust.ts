import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { defaultExec, type Exec, type ExecOptions } from "../exec.ts";
import { canonical } from "../files.ts";
import { commonDir, findGitDir, type Worktree } from "../records.ts";
import { Runner } from "../runner.ts";
import { differing, type Hooks, readHooks, standIn } from "./hook-folder.ts";

/** A hook that is not as it was. */
export interface UntrustedHook {
  path: string;
  change: "appeared" | "changed" | "removed";
  /** A copy of it as it was. */
  original?: string;
}

interface State {
  /** The variables that give the author and the committer, and `hooksPath`, which is empty when it is not set. */
  settings: Record<string, string>;
  /** By folder, since a relative `core.hooksPath` gives each worktree its own. */
  hooks: Record<string, Hooks>;
}

interface Repository {
  path: string;
  trusted: State;
  /** How the last process left it, unless that was killed. */
  left?: State;
}

const RUNS_HOOKS = /^(?:hook|push|fetch|update-ref|worktree|commit|checkout|switch|merge|rebase|cherry-pick|revert)$/;
const NEEDS_IDENTITY = /^(?:var|commit|commit-tree|merge|rebase|cherry-pick|revert)$/;

/**
 * Remembers the hooks and the identity that repositories had before an agent first worked in them, and keeps Git
 * commands to those. What changes between `leave` and the next use is the user's doing, and is trusted in turn.
 */
export class Trust {
  readonly #run: Runner;
  readonly #folder: string;
  #repositories?: Promise<Record<string, Repository>>;

  /** It keeps its files in `folder`. */
  constructor(folder: string, exec: Exec = defaultExec) {
    this.#run = new Runner(exec, undefined);
    this.#folder = folder;
  }

  /** Trusts what it finds, unless it has seen this repository and this folder of hooks before. */
  async take({ repository, path }: Pick<Worktree, "repository" | "path">): Promise<void> {
    const [all, common] = [await this.#load(), await commonDir(path)];
    if (!all[common]) {
      const settings = await this.#settings(path);
      all[common] ??= { path: repository, trusted: { settings, hooks: {} } };
    }
    const { settings, hooks } = all[common].trusted;
    const folders = await Promise.all([path, repository].map((top) => hooksFolder(top, settings.hooksPath)));
    const unseen = folders.filter((folder) => !hooks[folder]);
    for (const folder of unseen) hooks[folder] = readHooks(folder);
    if (unseen.length > 0) this.#save(all);
  }

  /** The hooks of the checkout at `path` that differ from the trusted ones. */
  async untrusted(path: string): Promise<UntrustedHook[]> {
    const trusted = await this.#trusted(path);
    if (!trusted) return [];
    const folder = await hooksFolder(path, trusted.settings.hooksPath);
    const now = readHooks(folder);
    const before = trusted.hooks[folder] ?? now;
    return differing(before, now).map((name) => {
      if (!(name in before)) return { path: join(folder, name), change: "appeared" };
      const original = join(standIn(this.#folder, folder, before), name);
      return { path: join(folder, name), change: name in now ? "changed" : "removed", original };
    });
  }

  /** The environment for a command of this package. `onUntrusted` gets the hooks that it is kept from. */
  async environment(
    [program, command = ""]: readonly string[],
    { cwd, env = {} }: ExecOptions,
    onUntrusted: (hooks: UntrustedHook[]) => void,
  ): Promise<ExecOptions["env"]> {
    const runsHooks = RUNS_HOOKS.test(command) && !Object.values(env).includes("core.hooksPath");
    const trusted = program === "git" && (runsHooks || NEEDS_IDENTITY.test(command)) && (await this.#trusted(cwd));
    if (!trusted) return env;
    const { hooksPath, ...identity } = trusted.settings;
    const pinned = NEEDS_IDENTITY.test(command) ? { ...identity, ...env } : env;
    if (!runsHooks) return pinned;

    const untrusted = await this.untrusted(cwd);
    if (untrusted.length === 0 && (await this.#hooksPath(cwd)) === hooksPath) return pinned;
    onUntrusted(untrusted);
    const folder = await hooksFolder(cwd, hooksPath);
    const count = Number(env.GIT_CONFIG_COUNT ?? process.env.GIT_CONFIG_COUNT) || 0;
    return {
      ...pinned,
      GIT_CONFIG_COUNT: String(count + 1),
      [`GIT_CONFIG_KEY_${count}`]: "core.hooksPath",
      [`GIT_CONFIG_VALUE_${count}`]:
        untrusted.length > 0 ? standIn(this.#folder, folder, trusted.hooks[folder] ?? {}) : folder,
    };
  }

  /** Call it once no agent's process is alive. */
  async leave(): Promise<void> {
    const all = (await this.#repositories) ?? {};
    for (const repository of Object.values(all)) repository.left = await this.#state(repository);
    if (Object.keys(all).length > 0) this.#save(all);
    this.#repositories = undefined;
  }

  async #trusted(path: string): Promise<State | undefined> {
    return (await findGitDir(path)) ? (await this.#load())[await commonDir(path)]?.trusted : undefined;
  }

  #load(): Promise<Record<string, Repository>> {
    this.#repositories ??= this.#read();
    return this.#repositories;
  }

  async #read(): Promise<Record<string, Repository>> {
    const file = join(this.#folder, "trusted.json");
    if (!existsSync(file)) return {};
    const all: Record<string, Repository> = JSON.parse(readFileSync(file, "utf8"));
    for (const [common, repository] of Object.entries(all)) {
      const { trusted, left, path } = repository;
      if (!(await findGitDir(path))) delete all[common];
      else if (left) {
        const now = await this.#state(repository);
        adopt(trusted.settings, left.settings, now.settings);
        for (const [folder, hooks] of Object.entries(trusted.hooks))
          adopt(hooks, left.hooks[folder] ?? {}, now.hooks[folder] ?? {});
        repository.left = undefined;
      }
    }
    this.#save(all);
    return all;
  }

  #save(all: Record<string, Repository>): void {
    const file = join(this.#folder, "trusted.json");
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(`${file}.new`, JSON.stringify(all));
    renameSync(`${file}.new`, file);
  }

  async #state({ path, trusted }: Repository): Promise<State> {
    const hooks = Object.fromEntries(Object.keys(trusted.hooks).map((folder) => [folder, readHooks(folder)]));
    return { settings: await this.#settings(path), hooks };
  }

  async #settings(path: string): Promise<State["settings"]> {
    const settings: State["settings"] = { hooksPath: await this.#hooksPath(path) };
    for (const role of ["AUTHOR", "COMMITTER"]) {
      const { stdout } = await this.#run.attempt(path, ["var", `GIT_${role}_IDENT`]);
      const [, name, email = ""] = /^(.*) <(.*)> /.exec(stdout) ?? [];
      if (name) Object.assign(settings, { [`GIT_${role}_NAME`]: name, [`GIT_${role}_EMAIL`]: email });
    }
    return settings;
  }

  #hooksPath(path: string): Promise<string> {
    return this.#run.git(path, ["config", "--type=path", "--get", "core.hooksPath"], { allow: [1] });
  }
}

async function hooksFolder(path: string, hooksPath: string | undefined): Promise<string> {
  return hooksPath ? resolve(await canonical(path), hooksPath) : join(await commonDir(path), "hooks");
}

function adopt(trusted: Record<string, string>, left: Record<string, string>, now: Record<string, string>): void {
  for (const key of differing(left, now)) {
    if (now[key] === undefined) delete trusted[key];
    else trusted[key] = now[key];
  }
}
