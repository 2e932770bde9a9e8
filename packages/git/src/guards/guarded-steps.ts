// Git runs other programs in three ways: hooks, the filters and drivers of its config, and another Git in each nested
// repository, which reads that repository's config. In a checkout that an agent writes, any of them can be the agent's.

import { appendFile } from "node:fs/promises";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { configEnvironment, type Environment } from "../base/environment.ts";
import type { Exec, ExecOptions, Outcome } from "../base/exec.ts";
import { canonical, exists } from "../base/files.ts";
import type { GitLayout } from "../base/layout.ts";
import { commonDir } from "../base/records.ts";
import { Runner } from "../base/runner.ts";
import { hooksSetting } from "../repository/status.ts";

/** At the top level of a checkout, and with `SETTINGS`, these start nothing that the checkout's files could define. */
const HARMLESS = new Set(
  `cat-file check-ignore check-ref-format commit-tree config diff-tree fetch for-each-ref log ls-remote ls-tree merge-base
  push remote rev-list rev-parse show-ref symbolic-ref update-ref var version`.split(/\s+/),
);

const SETTINGS = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "fetch.recurseSubmodules": "false",
  "push.recurseSubmodules": "no",
  "submodule.recurse": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};

/** A hook gets the Git directory and the index that the agent's own Git uses. */
const AS_AN_AGENT = { GIT_DIR: undefined, GIT_INDEX_FILE: undefined };
/** Runs the hooks that the config has for the event `$0`. Each reads the input anew, so that has to be a file. */
const RUN_CONFIGURED = `input=$(mktemp) && cat > "$input" &&
  git -c core.hooksPath=/dev/null hook run --ignore-missing --to-stdin="$input" "$0" -- "$@"`;
/** Git skips a hook that is not executable. */
const RUN_FILE = '[ ! -x "$0" ] || exec "$0" "$@"';

/** What a step may change, besides the files of the checkout. */
export interface StepRights {
  write: string[];
  /** Inside those, what decides which programs Git runs. */
  except: string[];
}

export interface Guards {
  /** Starts a command with all of the user's rights. */
  free: Exec;
  /** The checkout that holds a folder, if agents write there. It has no layout unless it was a repository before that. */
  checkoutAt(cwd: string): Promise<{ top: string; layout?: GitLayout } | undefined>;
  /** Starts one of our steps confined, on the real repository. */
  step(argv: readonly string[], options: ExecOptions, rights: StepRights): Promise<Outcome>;
  /** Starts a hook as an agent's command is started. */
  hook: Exec;
}

/** Starts this package's Git commands so that nothing which an agent wrote runs unconfined. */
export function guardSteps(guards: Guards): Exec {
  return async (argv, given) => {
    const [program, command = "", ...args] = argv;
    const checkout = await guards.checkoutAt(given.cwd);
    if (command === "worktree" && args[0] === "add") return addWorktree(guards, argv, given);
    // A change to a ref starts a hook, and after a landing the user's checkout has an agent's files for it to run.
    if (!checkout)
      return guards.free(argv, /^(fetch|update-ref)$/.test(command) ? await hookless(guards, given) : given);
    if (program === "gh") {
      // It runs `git status` where it is started, and the Git directory tells it the same remotes.
      const cwd = checkout.layout?.common ?? "/";
      return guards.free(argv, { ...guarded(given), cwd });
    }
    if (command === "hook") return guards.hook(argv, { ...given, env: { ...given.env, ...AS_AN_AGENT } });

    const { top, layout } = checkout;
    const atTop = layout && (await canonical(given.cwd)) === top;
    // These two ask where the hooks are, and start none.
    const asks = atTop && (command === "config" || command === "rev-parse");
    const options = asks ? guarded(given, {}) : atTop ? await hookless(guards, given) : guarded(given);
    if (atTop && command === "push" && !args.includes("--no-verify")) {
      const refusal = await beforePush(guards, args, given);
      if (refusal) return refusal;
    }
    const lists = command === "ls-files" && !args.some((arg) => /^(-m|--modified|--eol)$/.test(arg));
    // Submodules are populated, with the user's credentials, before any agent has been in the checkout.
    if (command === "submodule" || (atTop && (HARMLESS.has(command) || lists))) return guards.free(argv, options);
    return guards.step(argv, options, layout ? await rightsIn(layout) : { write: [], except: [] });
  };
}

function guarded(options: ExecOptions, settings: Record<string, string> = SETTINGS): ExecOptions {
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter);
  const env: Environment = { ...options.env, ...configEnvironment(settings, options.env), PATH };
  return { ...options, env };
}

async function hookless({ free }: Guards, options: ExecOptions): Promise<ExecOptions> {
  return guarded(options, { ...SETTINGS, ...(await new Runner(free, options.signal).hooksOff(options.cwd)) });
}

function storesOf(common: string): string[] {
  return ["objects", "refs", "logs", "reftable", "lfs", "rr-cache"].map((name) => join(common, name));
}

async function rightsIn({ dotGit, gitDir, common }: GitLayout): Promise<StepRights> {
  const inGitDir = (...names: string[]): string[] => names.map((name) => join(gitDir, name));
  if (gitDir === common) {
    const except = inGitDir("config", "config.worktree", "hooks", "info", "worktrees");
    return { write: [gitDir], except: gitDir === dotGit ? except : [...except, dotGit] };
  }
  // Only a file that exists can be made read-only.
  await appendFile(join(gitDir, "config.worktree"), "");
  return {
    write: [gitDir, ...storesOf(common)],
    except: [dotGit, ...inGitDir("commondir", "gitdir", "config.worktree")],
  };
}

/** The commit may be an agent's, so its `post-checkout` hook runs apart, and so does a filter that could be a file of it. */
async function addWorktree(guards: Guards, argv: readonly string[], given: ExecOptions): Promise<Outcome> {
  const path = argv.at(-2) as string;
  const run = new Runner(guards.free, given.signal);
  const filters = await run.list(given.cwd, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], {
    allow: [1],
  });
  // Git LFS is a program of the user's, and needs their credentials.
  const add = filters.every((key) => key.startsWith("filter.lfs.")) ? guards.free : addConfined.bind(null, guards);
  const added = await add(argv, await hookless(guards, given));
  if (added.code !== 0) return added;
  // As Git does, this takes a relative `core.hooksPath` from the checkout in which the command was given.
  const hooks = await findHooks(run, given.cwd, "post-checkout");
  if (hooks.length === 0) return added;
  const [head = ""] = await run.resolve(path, ["HEAD"]);
  return (await runHooks(guards, hooks, ["0".repeat(head.length), head, "1"], { ...given, cwd: path })) ?? added;
}

async function addConfined(guards: Guards, argv: readonly string[], given: ExecOptions): Promise<Outcome> {
  const cwd = argv.at(-2) as string;
  const added = await guards.free([...argv.slice(0, 3), "--no-checkout", ...argv.slice(3)], given);
  const layout = added.code === 0 ? (await guards.checkoutAt(cwd))?.layout : undefined;
  if (!layout) return added;
  return guards.step(
    ["git", "reset", "--hard", "--quiet"],
    { ...given, cwd, env: { ...given.env, ...AS_AN_AGENT } },
    await rightsIn(layout),
  );
}

/** Runs the `pre-push` hook as Git would. Gives the outcome that stops the push, if there is one. */
async function beforePush(guards: Guards, args: string[], given: ExecOptions): Promise<Outcome | undefined> {
  const { cwd, signal } = given;
  const run = new Runner(guards.free, signal);
  const hooks = await findHooks(run, cwd, "pre-push");
  if (hooks.length === 0) return undefined;
  const [remote = "", refspec = ""] = args.slice(args.indexOf("--") + 1);
  const [source = "", ref = ""] = refspec.replace(/^\+/, "").split(":");
  const url = (await run.git(cwd, ["remote", "get-url", "--push", "--", remote], { allow: [2] })) || remote;
  const [commit = ""] = await run.resolve(cwd, [source]);
  const listed = await run.git(cwd, ["ls-remote", "--", url, ref], { allow: [128] });
  const input = `${source} ${commit} ${ref} ${listed.split("\t")[0] || "0".repeat(commit.length)}\n`;
  const env = { ...given.env, GIT_LFS_SKIP_PUSH: "1" };
  const words = [remote, url.replace(/(?<=:\/\/)[^/@]*:[^/@]*@/, "")];
  const refusal = await runHooks(guards, hooks, words, { ...given, env, input });
  if (refusal) return { ...refusal, stderr: refusal.stdout + refusal.stderr };
  // The upload of large files is that hook's job too, and needs the user's credentials.
  if (!(await exists(join(await commonDir(cwd), "lfs/objects")))) return undefined;
  const uploaded = await guards.free(["git", "lfs", "pre-push", remote, url], {
    ...(await hookless(guards, given)),
    input,
  });
  return uploaded.code === 0 ? undefined : uploaded;
}

/** The commands that run the hooks of an event, in Git's order: those of the config, and then the file. */
export async function findHooks(run: Runner, cwd: string, event: string): Promise<string[][]> {
  const config = await hooksSetting(run, cwd);
  const file = resolve(cwd, await run.git(cwd, ["rev-parse", "--git-path", `hooks/${event}`], { config }));
  const configured = Object.keys(await run.hooksOff(cwd)).length > 0;
  return [
    ...(configured ? [["sh", "-c", RUN_CONFIGURED, event]] : []),
    ...((await exists(file)) ? [["sh", "-c", RUN_FILE, file]] : []),
  ];
}

/** Gives the outcome of the first that fails. */
async function runHooks(
  guards: Guards,
  hooks: string[][],
  args: string[],
  given: ExecOptions,
): Promise<Outcome | undefined> {
  for (const hook of hooks) {
    const outcome = await guards.hook([...hook, ...args], { ...given, env: { ...given.env, ...AS_AN_AGENT } });
    if (outcome.code !== 0) return outcome;
  }
  return undefined;
}
