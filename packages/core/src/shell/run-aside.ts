import { once } from "node:events";
import { type Clock, durationText } from "../base/clock.ts";
import { describeError } from "../base/errors.ts";
import { spawn } from "../base/on-demand.ts";
import { oneLine } from "../base/text.ts";
import { NO_PROMPTS } from "./environment.ts";
import { signalProcess } from "./processes.ts";
import { startWatcher } from "./watcher.ts";

export interface AsideOptions {
  cwd: string;
  input: string;
  timeoutMs: number;
  clock: Clock;
}

/**
 * Runs a command line that is no part of a run, so what it leaves in the background stays: that may be the run's own
 * resume. Gives what went wrong, if anything did, and never rejects.
 */
export async function runAside(line: string, options: AsideOptions): Promise<string | undefined> {
  const { cwd, input, timeoutMs, clock } = options;
  const cleanUps: (() => void)[] = [];
  try {
    const watcher = startWatcher();
    cleanUps.push(watcher.close);
    const env = { ...process.env, ...NO_PROMPTS, WORKFLOWS_QUEUE: undefined };
    const child = spawn("sh", ["-c", line], { cwd, env, detached: true, stdio: ["pipe", "ignore", "pipe"] });
    const exited = once(child, "exit");
    if (child.pid === undefined) await exited;
    const group = child.pid as number;
    watcher.watch([group]);
    let late = false;
    let stderr = "";
    const giveUp = (): void => {
      late = signalProcess(-group, "SIGKILL");
    };
    cleanUps.push(clock.after(timeoutMs, giveUp), () => child.stderr.destroy());
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-200);
    });
    child.stdin.on("error", () => {}).end(input);
    const [code, signal] = await exited;
    if (code === 0) return undefined;
    if (late) return `it did not end within ${durationText(timeoutMs)}`;
    return [signal ?? `exit code ${code}`, oneLine(stderr, 200)].filter(Boolean).join(": ");
  } catch (error) {
    return describeError(error).message;
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}
