import { pruneRuns } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG } from "../input/flags.ts";
import { print, printJson, shellWord } from "../output/print.ts";

export const prune: Command = {
  syntax: "prune [run-id...]",
  description:
    "Preview, or remove, the worktrees and snapshots of finished runs, or of those named, and the cache. Branches stay",
  flags: { yes: { description: "Remove them" }, json: JSON_FLAG },
  async run(parsed) {
    const runs = parsed.positionals;
    const remove = parsed.switches.has("yes");
    const { pruned, kept, cache } = await pruneRuns({ remove, runs: runs.length > 0 ? runs : undefined });
    const bytes = pruned.reduce((sum, one) => sum + one.bytes, cache?.bytes ?? 0);
    if (parsed.switches.has("json")) {
      printJson({ removed: remove, bytes, pruned, kept, cache });
      return EXIT.ok;
    }
    for (const { branch, bytes, title } of pruned) {
      const what = bytes > 0 ? `worktree of ${branch} (${size(bytes)})` : `snapshots of ${branch}`;
      print(`${remove ? "removed" : "would remove"} the ${what}: ${title}`);
    }
    for (const { runId, reason } of kept) print(`kept ${runId}: ${reason}`);
    if (cache) {
      const what = `${cache.installs} kept installs (${size(cache.bytes)}) and ${cache.passes} passed checks`;
      print(`${remove ? "cleared" : "would clear"} the cache: ${what}`);
    }
    if (pruned.length === 0 && !cache) print("nothing to prune");
    else if (remove) print(`freed ${size(bytes)}`);
    else {
      const command = ["workflows prune", ...runs.map(shellWord), "--yes"].join(" ");
      print(`that would free ${size(bytes)} and keep every branch; go ahead with: ${command}`);
    }
    return EXIT.ok;
  },
};

function size(bytes: number): string {
  const [unit, factor] = Object.entries({ GB: 1e9, MB: 1e6 }).find(([, factor]) => bytes >= factor) ?? ["kB", 1e3];
  return `${(bytes / factor).toFixed(unit === "kB" ? 0 : 1)} ${unit}`;
}
