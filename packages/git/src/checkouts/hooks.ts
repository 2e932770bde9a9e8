// `git commit` runs all of its hooks or none, and never says which one refused. So we run each by itself.
import { join } from "node:path";
import { configEnvironment, type Environment } from "../base/environment.ts";
import { GitError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { requireGitDir } from "../base/records.ts";
import { hooksPlace } from "../repository/status.ts";
import { type Place, quietly } from "./place.ts";

/** A rejection keeps the end of the output, where the reason usually is. */
const OUTPUT_CHARS = 8000;

export interface Hooks {
  /** False when none of these would run. */
  mayHave(...names: string[]): Promise<boolean>;
  /** Runs a hook as `git commit` would. Gives what it printed if it refused. */
  run(name: string, ...args: string[]): Promise<string | undefined>;
}

/** The hooks of one commit, which all see the same author and date. */
export async function commitHooks(place: Place): Promise<Hooks> {
  const { folder, config } = await hooksPlace(place.run, place.path);
  const hasConfigured = Object.keys(await place.run.hooksOff(place.path)).length > 0;
  let env: Environment | undefined;
  const mayHave = async (...names: string[]): Promise<boolean> =>
    hasConfigured || (await Promise.all(names.map((name) => exists(join(folder, name))))).includes(true);
  return {
    mayHave,
    async run(name, ...args) {
      if (!(await mayHave(name))) return undefined;
      env ??= { ...configEnvironment(config), ...(await commitVariables(place)) };
      return runHook(place, env, name, args);
    },
  };
}

async function commitVariables(place: Place): Promise<Environment> {
  const [, author, email, date] = /^(.*) <(.*)> (.*)$/.exec(await quietly(place, ["var", "GIT_AUTHOR_IDENT"])) ?? [];
  return {
    GIT_INDEX_FILE: join(await requireGitDir(place.path), "index"),
    GIT_EDITOR: ":",
    GIT_AUTHOR_NAME: author,
    GIT_AUTHOR_EMAIL: email,
    GIT_AUTHOR_DATE: `@${date}`,
  };
}

async function runHook(
  { run, path }: Place,
  env: Environment,
  name: string,
  args: string[],
): Promise<string | undefined> {
  const { code, stdout, stderr } = await run
    .attempt(path, ["hook", "run", "--ignore-missing", name, "--", ...args], { env, timeoutMs: run.hookTimeoutMs })
    .catch((cause: unknown) => {
      if (!(cause instanceof GitError && cause.code === "git-timeout")) throw cause;
      const problem = `the ${name} hook did not end within ${(run.hookTimeoutMs as number) / 1000} s`;
      throw new GitError("git-timeout", `${problem}; mend it, or raise --command-timeout`, { cause });
    });
  if (code === 0) return undefined;
  return (stdout + stderr).trim().slice(-OUTPUT_CHARS) || `the ${name} hook ended with exit code ${code}`;
}

/** Many formatting hooks fix the files and then refuse the commit, which gets one more try with their fixes. */
export async function runPreCommit(place: Place, hooks: Hooks): Promise<string | undefined> {
  const rejection = await hooks.run("pre-commit");
  if (rejection === undefined) return undefined;
  const before = await quietly(place, ["write-tree"]);
  await quietly(place, ["add", "--update", "--sparse"]);
  return (await quietly(place, ["write-tree"])) === before ? rejection : hooks.run("pre-commit");
}
