import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Every process of a run inherits this variable, so it can be found after it has left its process group. */
export const RUN_MARKER = "WORKFLOWS_RUN_ID";

/** The time between SIGTERM and SIGKILL, in which Git removes its lock files. */
export const GRACE_MS = 1000;

/** False when no such process is left. A negative `pid` is a process group. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Ends the given process groups and every process that carries the marker of the run, if one is given. */
export async function endProcesses(runId: string | undefined, groups: Iterable<number> = []): Promise<void> {
  let left = [...[...groups].map((group) => -group), ...markedProcesses(runId)];
  if (left.length === 0) return;
  for (const pid of left) signalProcess(pid, "SIGTERM");
  for (let waited = 0; left.length > 0 && waited < GRACE_MS; waited += 10) {
    await sleep(10);
    left = left.filter((pid) => signalProcess(pid, 0));
  }
  // A process may have started another on its way out.
  left.push(...markedProcesses(runId));
  while (left.filter((pid) => signalProcess(pid, "SIGKILL")).length > 0) {
    await sleep(10);
    left = markedProcesses(runId);
  }
}

function markedProcesses(runId: string | undefined): number[] {
  if (runId === undefined) return [];
  const marker = `${RUN_MARKER}=${runId}`;
  const found = process.platform === "linux" ? searchProc(`${marker}\0`) : searchPs(marker);
  return found.filter((pid) => pid !== process.pid);
}

function searchProc(marker: string): number[] {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && readFileSync(`/proc/${pid}/environ`).includes(marker);
      } catch {
        return false; // It has ended, or belongs to another user.
      }
    });
}

function searchPs(marker: string): number[] {
  return execFileSync("ps", ["-xEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: Infinity })
    .split("\n")
    .filter((line) => line.includes(marker))
    .map((line) => Number.parseInt(line, 10));
}
