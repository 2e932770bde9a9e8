// Starts the built command, so these tests need `pnpm build` first.
import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { agentDir } from "./model-server.ts";
import { tempDir } from "./temp.ts";

export const BIN = fileURLToPath(new URL("../../packages/cli/dist/bin.js", import.meta.url));

/**
 * A user in `cwd`, with runs of their own. With `server`, Pi's anthropic provider is that model server.
 * A concurrent test gives its own `onTestFinished` as `atEnd`, since the global one belongs to the test that began last.
 * `run(args, options)` resolves to `{ code, signal, stdout, stderr, lines, errorLines, runId, json }`.
 * `start` gives `{ child, done, stdout(), stderr() }` at once. Options: `input`, `openStdin`, `env` and `cwd`.
 */
export function cli(cwd, { server, env: extra = {}, atEnd = onTestFinished } = {}) {
  const state = tempDir();
  const runsDir = join(state, "workflows", "runs");
  const env = {
    ...process.env,
    XDG_STATE_HOME: state,
    ...(server && { PI_CODING_AGENT_DIR: agentDir(server) }),
    ...extra,
  };

  function start(args, options = {}) {
    const stdin = options.input !== undefined || options.openStdin ? "pipe" : "ignore";
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd: options.cwd ?? cwd,
      env: { ...env, ...options.env },
      stdio: [stdin, "pipe", "pipe"],
    });
    atEnd(() => void child.kill("SIGKILL"));
    if (options.input !== undefined) child.stdin.on("error", () => {}).end(options.input);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const done = new Promise((resolve) => child.on("close", (code, signal) => resolve(describe(code, signal, output))));
    return { child, done, stdout: () => output.stdout, stderr: () => output.stderr };
  }

  return {
    cwd,
    env,
    runsDir,
    start,
    run: (args, options) => start(args, options).done,
    /** The names of all run directories. */
    runDirs: () => (existsSync(runsDir) ? readdirSync(runsDir).filter((name) => name !== ".cache") : []),
  };
}

function describe(code, signal, { stdout, stderr }) {
  const split = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
  const lines = split(stdout);
  const result = {
    code,
    signal,
    stdout,
    stderr,
    lines,
    errorLines: split(stderr),
    runId: /^run (\S+)/m.exec(stdout)?.[1],
  };
  return Object.defineProperty(result, "json", { get: () => JSON.parse(lines.at(-1)) });
}
