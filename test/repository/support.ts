import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { expect } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");

/** Runs a file of scripts/, and gives `{ code, output }`. */
export function script(name, args, cwd = ROOT) {
  const env = { ...process.env, PATH: [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter) };
  const result = spawnSync(process.execPath, [join(ROOT, "scripts", name), ...args], { cwd, env, encoding: "utf8" });
  return { code: result.status, output: result.stdout + result.stderr };
}

export const fails = (text) => ({ code: 1, output: expect.stringContaining(text) });
