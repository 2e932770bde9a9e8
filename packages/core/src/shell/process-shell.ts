import type { Shell } from "../base/shell.ts";
import { Launcher } from "./launcher.ts";
import { ProcessGroups } from "./process-groups.ts";
import { endProcesses, RUN_MARKER } from "./processes.ts";
import { runCommand } from "./run-command.ts";

export interface ProcessShellOptions {
  runId: string;
  /** Variables of this process that commands do not inherit. */
  without?: readonly string[];
  /** Called just before commands fail with `command-lost`. They may still be running then. */
  onLost?(message: string): void;
}

/** A launcher takes about as long to start as it saves on this many commands. */
const LAUNCHER_AFTER = 20;

export function createProcessShell({ runId, without = [], onLost }: ProcessShellOptions): Shell {
  const inherited: Record<string, string | undefined> = { ...process.env, [RUN_MARKER]: runId };
  const removed = Object.fromEntries(without.map((name) => [name, undefined]));
  for (const name of without) delete inherited[name];
  let groups: ProcessGroups | undefined;
  let launcher: Launcher | undefined;
  let commands = 0;

  return {
    run(argv, options) {
      groups ??= new ProcessGroups();
      // A caller may pass on all of our own environment, which must not bring back what was removed.
      const added = Object.entries(options.env ?? {}).filter(
        ([name, value]) => !((name in removed || name === RUN_MARKER) && value === process.env[name]),
      );
      const env = added.length > 0 ? { ...inherited, ...Object.fromEntries(added) } : inherited;
      if (launcher?.ready && !options.onOutput) return launcher.run(argv, { ...options, env });
      if (++commands === LAUNCHER_AFTER) launcher = new Launcher(inherited, onLost);
      return runCommand(argv, { ...options, env }, groups);
    },
    async close() {
      if (!groups) return;
      if (launcher) await Promise.all([launcher.close(), endProcesses(undefined, groups.live())]);
      launcher = undefined;
      await endProcesses(runId, groups.live());
      groups.close();
      groups = undefined;
    },
  };
}
