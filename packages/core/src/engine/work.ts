import type { Work } from "../base/confinement.ts";
import type { Scope } from "./scope.ts";

/** Each readable directory is a mount, and a command has room for only so many. */
const NEWEST_CHILDREN = 200;

/** Marks a command as the scope's. It may read the directories of its own run, of those above it and of its children. */
export function workOf({ execution, id, runId, workspace }: Scope, confine?: boolean): Work {
  function runs(): string[] {
    const { calls } = execution.journal;
    const children = [...calls.values()].filter((call) => call.parent === id && call.runId).slice(-NEWEST_CHILDREN);
    const above = [];
    for (let call = calls.get(id); call; call = calls.get(call.parent)) above.push(call);
    return [runId, ...[...above, ...children].flatMap((call) => call.runId ?? [])];
  }
  return { folder: workspace.worktree?.path ?? workspace.cwd, runs, confine };
}
