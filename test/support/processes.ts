import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { vi } from "vitest";

/** A zombie has ended, even when nobody has collected it yet. */
export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 20 });
}

/** Waits until a process has written its id to `file`. */
export function pidFrom(file) {
  return until(() => existsSync(file) && Number(readFileSync(file, "utf8")));
}
