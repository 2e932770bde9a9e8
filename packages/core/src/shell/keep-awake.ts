import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** Keeps the machine from idle sleep, if it has a program for that, until the function that it returns is called. */
export function keepAwake(why: string): () => void {
  const inhibitors = { caffeinate: ["-i"], "systemd-inhibit": ["--what=idle", "--who=workflows", `--why=${why}`] };
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  for (const [name, args] of Object.entries(inhibitors)) {
    const program = folders.map((folder) => join(folder, name)).find(existsSync);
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
