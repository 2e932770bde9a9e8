import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { tempDir } from "./temp.ts";

const FIND = join(import.meta.dirname, "../../scripts/find-program");

/** Its path. It is installed if need be, from these packages of conda-forge if any are given. */
export function findProgram(name, ...packages) {
  return join(execFileSync(FIND, [name, ...packages], { encoding: "utf8" }).trim(), name);
}

export const newestGit = () => findProgram("git", "git");
export const newestPython = () => findProgram("python3", "python>=3.14", "pip", "setuptools", "pytest");

/** Sets variables until the test ends. */
export function useEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Puts a program first on the PATH until the test ends, without the others in its folder. */
export function useProgram(path) {
  const folder = tempDir();
  symlinkSync(path, join(folder, path.split("/").at(-1)));
  useEnv({ PATH: folder + delimiter + process.env.PATH });
}
