import type { Runner } from "../base/runner.ts";

/**
 * The values that a trailer has in the history of `commit`, each with its newest commit. Reverted commits do not count.
 * The line counts anywhere in a message, since that is where a squash leaves it.
 */
export async function trailerValues(
  run: Runner,
  repository: string,
  commit: string,
  key: string,
): Promise<Map<string, string>> {
  const format = ["-z", "--no-show-signature", "--encoding=UTF-8", "--topo-order", "--format=%H%n%B"];
  const search = ["--fixed-strings", `--grep=${key}:`, "--grep=This reverts commit"];
  const values = new Map<string, string>();
  const reverted = new Set<string>();
  for (const entry of await run.list(repository, ["log", ...format, ...search, "--end-of-options", commit, "--"])) {
    const [id = "", ...message] = entry.split("\n").map((line) => line.trim());
    if (reverted.has(id)) continue;
    for (const line of message) {
      const undone = /^This reverts commit ([0-9a-f]{40,})/.exec(line)?.[1];
      const value = line.startsWith(`${key}:`) && line.slice(key.length + 1).trim();
      if (undone) reverted.add(undone);
      if (value && !values.has(value)) values.set(value, id);
    }
  }
  return values;
}
