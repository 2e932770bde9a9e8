// These tests fetch our dependencies from npm's configured registry, and need `pnpm build` first.
import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { agentDir, startModelServer } from "../support/model-server.ts";
import { startRegistry } from "../support/registry.ts";
import { shipHandler } from "../support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../support/temp.ts";

export const ROOT = join(import.meta.dirname, "../..");

/** Without what `pnpm exec` adds, through which an install could lean on this checkout. */
export function outsideEnv(extra = {}) {
  const own = /^(NODE_PATH|INIT_CWD|PNPM_.*|npm_(?!config_).*|npm_config_user_agent)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  const folders = env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules/.bin"));
  const npm = { npm_config_audit: "false", npm_config_fund: "false", npm_config_prefer_offline: "true" };
  return { ...env, ...npm, PATH: folders.join(delimiter), ...extra };
}

/** A registry of our packages, whose installs share their downloads with every other through npm's usual cache. */
export async function registryWithSharedCache() {
  const registry = await startRegistry();
  const usual = execFileSync("npm", ["config", "get", "cache"], { cwd: tempDir(), encoding: "utf8", stdio: "pipe" });
  // Only the downloads. The rest of that cache has what npx installed, which may be an older build.
  const downloads = join(usual.trim(), "_cacache");
  for (const folder of [downloads, registry.env.npm_config_cache]) mkdirSync(folder, { recursive: true });
  symlinkSync(downloads, join(registry.env.npm_config_cache, "_cacache"));
  // An earlier run may have served another build on this port.
  return { ...registry, env: { ...registry.env, npm_config_prefer_offline: "false" } };
}

/** Rejects, with the output, unless the program succeeds. */
export async function run([program, ...args], options) {
  const running = promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options });
  running.child.stdin.end();
  onTestFinished(() => void running.child.kill());
  return running.catch((error) => {
    error.message += error.stdout ?? "";
    throw error;
  });
}

/** A repository of this checkout's files as they are now, committed or not, with `files` in place of some. */
export function copyOfRepository(files = {}) {
  const copy = tempDir();
  for (const file of git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  }
  writeFiles(copy, files);
  git(copy, "init", "--quiet");
  git(copy, "add", "--all");
  git(copy, "commit", "--quiet", "--message", "Copy");
  return copy;
}

const TYPED = `
  import { createStep, createWorkflow } from "@workflows/core/flow";
  import { Type } from "typebox";
  const step = createStep({ name: "word", output: Type.String(), run: (): string => "typed and run" });
  export default createWorkflow({ name: "typed" }).then(step).commit();`;

/** A user with a project of their own, whose model is scripted. */
export async function newUser({ env: extra = {}, handler = shipHandler(), settings } = {}) {
  const server = await startModelServer(handler);
  onTestFinished(() => server.close());
  const cwd = tempRepo({ "plan.md": "Add a greeting\n", "typed.workflow.ts": TYPED });
  const env = outsideEnv({ PI_CODING_AGENT_DIR: agentDir(server, settings), XDG_STATE_HOME: tempDir(), ...extra });
  return { cwd, env, server };
}

export function expectShipped({ cwd }) {
  const branch = git(cwd, "for-each-ref", "--format=%(refname)", "refs/heads/ship");
  expect(git(cwd, "log", "--format=%s", `main..${branch}`)).toBe("Add a greeting");
  expect(git(cwd, "log", "-1", "--format=%(trailers)", branch)).toBe("Rounds: 2\nJudge: 1.00");
  expect(git(cwd, "show", `${branch}:add-a-greeting.txt`)).toBe("round 2");
}

export async function expectShips(command, user) {
  const { stdout } = await run([...command, "ship", "plan.md"], { cwd: user.cwd, env: user.env });
  expect(stdout).toContain("shipped Add a greeting in 2 rounds");
  expectShipped(user);
}

/** Runs a whole `ship`, and then what needs the files and dependencies that `ship` does not. */
export async function expectWorkingCommand(command, user) {
  const workflows = async (...args) => (await run([...command, ...args], { cwd: user.cwd, env: user.env })).stdout;
  await expectShips(command, user);
  expect(await workflows("./typed.workflow.ts")).toContain("typed and run");
  expect(await workflows("--help")).toContain("resume");
  // An install from Git has the root's version, which is kept equal to the command's.
  expect(await workflows("--version")).toBe(
    `${JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version}\n`,
  );
  await workflows("init");
  expect(await workflows()).toMatch(/^(?=.*\bhello\b)(?=.*\boptimize\b)/s);
}
