import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { BIN, cli } from "../../../../test/support/cli.ts";
import { until } from "../../../../test/support/processes.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { shellWord } from "../../src/output/shell-word.ts";

/** Holds a script until the test opens the gate. */
const GATE = `await sh('echo $$ > "$GATE/pid"; until [ -e "$GATE/open" ] || [ ! -d "$GATE" ]; do sleep 0.05; done', { label: "gate" });`;

const SCRIPTS = {
  gated: `export const meta = { args: { item: { type: "text", positional: true } }, exit: { odd: 7 } };
    phase("before"); await sh("echo first"); ${GATE} await sh("echo second");
    return { status: "odd", report: ["got " + args.item] };`,
  asks: `return "answered " + await input("Which colour?");`,
  fails: `await sh("test -e fixed");`,
  commits: `export const meta = {
      args: { dirty: { type: "boolean" }, idle: { type: "boolean" }, status: { type: "string", default: "made" } },
      worktree: true, exit: { stopped: 1 } };
    if (!args.idle) await sh("echo $$ > new.txt; git add -A; git commit -q -m 'Add new.txt' -m 'It was missing.'");
    if (args.dirty) await sh("echo draft > draft.txt");
    return { status: args.status, report: ["made it"] };`,
  parent: `export const meta = { worktree: true }; await run("commits", { repo: "." }); return "ok";`,
};

/** A user in a repository that has the scripts above, and `scripts` besides. */
export function project({ scripts = {}, env = {}, server } = {}) {
  const files = Object.entries({ ...SCRIPTS, ...scripts }).map(([name, text]) => [
    `.workflows/workflows/${name}.js`,
    text,
  ]);
  const gate = tempDir();
  const open = () => writeFileSync(join(gate, "open"), "");
  onTestFinished(open);
  return {
    ...cli(tempRepo(Object.fromEntries(files)), { server, env: { GATE: gate, ...env } }),
    gate,
    open,
    atGate: () => until(() => existsSync(join(gate, "pid"))),
  };
}

export function addOrigin(repository) {
  const origin = tempDir();
  git(origin, "init", "--quiet", "--bare");
  git(repository, "remote", "add", "origin", origin);
  git(repository, "push", "--quiet", "origin", "main");
  return origin;
}

export function refs(repository, prefix) {
  return git(repository, "for-each-ref", "--format=%(refname)", prefix).split("\n").filter(Boolean);
}

/** Runs our arguments, or a shell's command line, on a pseudo-terminal. `text()` has no escapes, and `raw()` has. */
export function terminal(user, command, { columns = 80, rows = 24, env = {} } = {}) {
  const line = Array.isArray(command) ? [process.execPath, BIN, ...command].map(shellWord).join(" ") : command;
  const sized = `stty cols ${columns} rows ${rows}; ${line}`;
  const args = process.platform === "linux" ? ["-qec", sized, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", sized];
  const settings = { TERM: "xterm", NO_COLOR: "", SHELL: "/bin/sh", GIT_PAGER: "cat", GIT_EDITOR: "true" };
  const child = spawn("script", args, { cwd: user.cwd, env: { ...user.env, ...settings, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  let raw = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    raw += chunk;
  });
  const text = () => stripVTControlCharacters(raw).replaceAll("\r", "");
  return {
    text,
    raw: () => raw,
    type: (keys) => child.stdin.write(keys),
    shows: (words) => until(() => text().includes(words)),
    done: new Promise((resolve) => child.on("close", (code) => resolve({ code, raw, text: text() }))),
  };
}
