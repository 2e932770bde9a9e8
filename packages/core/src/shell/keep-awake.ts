import type { ChildProcess } from "node:child_process";
import { spawn } from "../base/on-demand.ts";
import { findProgram } from "../base/programs.ts";

/** No machine falls asleep this soon after a command, so a short run starts no process for it. */
const AFTER_MS = 1000;

/** Keeps the machine from idle sleep, if it has a program for that, until the function that it returns is called. */
export function keepAwake(why: string): () => void {
  const inhibitors = { caffeinate: ["-i"], "systemd-inhibit": ["--what=idle", "--who=workflows", `--why=${why}`] };
  let child: ChildProcess | undefined;
  const timer = setTimeout(() => {
    for (const [name, args] of Object.entries(inhibitors)) {
      const program = child ? undefined : findProgram(name);
      if (!program) continue;
      // Both hold for as long as their command runs, and `cat` ends with its input, however we end.
      child = spawn(program, [...args, "cat"], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
      // Without a session bus or the right to ask, the run goes on all the same.
      child.on("error", () => {}).unref();
      child.stdin?.on("error", () => {});
    }
  }, AFTER_MS);
  return () => {
    clearTimeout(timer);
    child?.stdin?.end();
    child?.kill();
  };
}
