import { spawn } from "node:child_process";
import { findProgram } from "../base/programs.ts";

/** Keeps the machine from idle sleep, if it has a program for that, until the function that it returns is called. */
export function keepAwake(why: string): () => void {
  const inhibitors = { caffeinate: ["-i"], "systemd-inhibit": ["--what=idle", "--who=workflows", `--why=${why}`] };
  for (const [name, args] of Object.entries(inhibitors)) {
    const program = findProgram(name);
    if (!program) continue;
    // Both hold for as long as their command runs, and `cat` ends with its input, however we end.
    const child = spawn(program, [...args, "cat"], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
    // Without a session bus or the right to ask, the run goes on all the same.
    child.on("error", () => {}).unref();
    child.stdin?.on("error", () => {});
    return () => {
      child.stdin?.end();
      child.kill();
    };
  }
  return () => {};
}
