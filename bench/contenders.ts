import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import { tempDir } from "../test/support/temp.ts";
import type { Process } from "./measure.ts";

export const BIN: string = join(import.meta.dirname, "../packages/cli/dist/bin.js");
const PEERS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "workflows", "bench-peers");

export type Work = "noop" | "spawn";

/** Opening a session is a journaled call that does nothing else. With its profile in a variable, no model is loaded. */
export const SCRIPT: string = `export const meta = { args: { work: { type: "string" }, count: { type: "number" }, fail: { type: "boolean" } } };
const profile = "default";
for (let i = 0; i < args.count; i++) await (args.work === "noop" ? session(profile) : sh(["true"]));
if (args.fail) throw new Error("stop here, so that a resume replays the calls");`;

/** The peers get plain JavaScript, so that they do not pay for the stripping of types. */
export function installPeers(): void {
  const source = join(import.meta.dirname, "peers");
  mkdirSync(PEERS, { recursive: true });
  copyFileSync(join(source, "package.json"), join(PEERS, "package.json"));
  for (const file of readdirSync(source).filter((name) => name.endsWith(".ts"))) {
    const code = stripTypeScriptTypes(readFileSync(join(source, file), "utf8")).replace("./work.ts", "./work.js");
    writeFileSync(join(PEERS, file.replace(/ts$/, "js")), code);
  }
  execFileSync("npm", ["install", "--ignore-scripts", "--loglevel=error"], { cwd: PEERS, stdio: ["ignore", 2, 2] });
}

/** A process with a new store. For a peer, starting it again resumes. */
export function peer(name: string, work: Work, count: number): Process {
  return { args: [join(PEERS, `${name}.js`), join(tempDir(), "store.sqlite"), work, String(count)] };
}

/** The command, in a new project with runs of its own. */
export function user(cwd: string = tempDir({ "calls.js": SCRIPT }), env: Record<string, string> = {}): User {
  const state = tempDir();
  const run = (...args: string[]): Process => ({ args: [BIN, ...args], cwd, env: { ...env, XDG_STATE_HOME: state } });
  const calls = (work: Work, count: number, ...more: string[]): Process =>
    run("calls.js", `--work=${work}`, `--count=${count}`, ...more);
  return { runsDir: join(state, "workflows", "runs"), run, calls };
}

export interface User {
  runsDir: string;
  run(...args: string[]): Process;
  calls(work: Work, count: number, ...more: string[]): Process;
}
