import { type Clock, SLOW_MS, systemClock } from "../base/clock.ts";
import type { Shell } from "../base/shell.ts";
import { oneLine } from "../base/text.ts";
import { NO_PROMPTS } from "./environment.ts";
import { type Marker, type ProcessTable, systemTable } from "./process-table.ts";
import { ProcessTracker } from "./process-tracker.ts";
import { RUN_MARKER, runMarker } from "./processes.ts";
import { runCommand } from "./run-command.ts";

export interface ProcessShellOptions {
  runId: string;
  /** Variables of this process that commands do not inherit. */
  without?: readonly string[];
  clock?: Clock;
  /** A file in which to note the living processes, for `endProcesses` after a kill. */
  record?: string;
  /** Called with the name of a command that has run for `SLOW_MS`. */
  onSlow?(name: string): void;
  table?: ProcessTable;
}

/** Holds the path of the child shell that started a process. */
const SHELL_MARKER = "WORKFLOWS_SHELL";

export function createProcessShell(options: ProcessShellOptions): Shell {
  const { runId, without = [], clock = systemClock, record, onSlow, table = systemTable } = options;
  const inherited: Record<string, string | undefined> = { ...process.env, ...NO_PROMPTS };
  for (const name of without) delete inherited[name];
  const tracker = new ProcessTracker(table, record);

  function shellAt(path: string): Shell {
    const below: Marker = { name: SHELL_MARKER, accepts: (value) => value.startsWith(path) };
    return {
      async run(argv, given) {
        // A caller may pass on all of our own environment, which must not bring back what was removed.
        const added = Object.entries(given.env ?? {}).filter(
          ([name, value]) => !(without.includes(name) && value === process.env[name]),
        );
        const env = { ...inherited, ...Object.fromEntries(added), [RUN_MARKER]: runId, [SHELL_MARKER]: path };
        const warn = given.dialogue ? undefined : onSlow;
        const cancel = warn && clock.after(SLOW_MS, () => warn(oneLine(given.label ?? nameOf(argv), 80)));
        tracker.prepare();
        const host = { clock, track: (group: number) => tracker.add(path, group) };
        return runCommand(argv, { ...given, env }, host).finally(() => cancel?.());
      },
      child: () => shellAt(`${path}${crypto.randomUUID()}/`),
      close: () => tracker.end(path, path === "" ? runMarker(runId) : below),
    };
  }
  return shellAt("");
}

export function nameOf(argv: readonly string[]): string {
  return (argv[1] === "-c" && argv.length === 3 ? argv.slice(2) : argv).join(" ");
}
