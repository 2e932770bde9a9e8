import type { Shell } from "../base/shell.ts";
import type { CallRecord } from "../journal/history.ts";
import type { Scope } from "./scope.ts";

/** Looks after what a run's worktrees share with the user: the stash, the config, the hooks and the checkout. */
export interface Watcher {
  /** Warns of what the turn changed there, and never fails it. */
  aroundTurn<T>(scope: Scope, call: CallRecord, turn: () => Promise<T>): Promise<T>;
  /** A shell for our own Git steps, which keeps them to the hooks and the identity from before the first turn. */
  gitShell(shell: Shell, call?: number): Shell;
}

/** The shell for the Git steps of a scope. */
export function gitShellOf({ execution: { host }, id }: Pick<Scope, "execution" | "id">): Shell {
  return host.watcher?.gitShell(host.shell, id) ?? host.shell;
}
