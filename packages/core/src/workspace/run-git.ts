import { createGit, type Git } from "@workflows/git";
import type { Shell } from "../base/shell.ts";
import type { Settings } from "../journal/entries.ts";

/** Git for a run's own steps. Its processes end with the run, and its hooks keep to the run's time limit. */
export function runGit(shell: Shell, signal: AbortSignal, { commandTimeoutMs }: Settings): Git {
  return createGit({ exec: (argv, options) => shell.run(argv, options), signal, hookTimeoutMs: commandTimeoutMs });
}
