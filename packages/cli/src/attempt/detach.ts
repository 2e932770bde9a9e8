// The background process is this same command line, so it checks and reads whatever a foreground run would. Its stderr
// comes to us until it says that it holds the run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Context, EXIT } from "../input/command.ts";
import { plain, printError } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";
import { announceRun } from "./outcome.ts";

const IN_BACKGROUND = "WORKFLOWS_IN_BACKGROUND";
/** Nothing else that we print has a NUL. */
const STARTED = "\0started ";

/** Gives the exit code as soon as the run has started, or has failed to. */
export async function detach(
  argv: readonly string[],
  { json, isNamed }: { json: boolean; isNamed?: boolean },
  context: Context,
): Promise<number> {
  const stdin = process.stdin.isTTY ? "ignore" : "inherit";
  const started = await startDetached(argv, { signal: context.interruptible(), stdin, onLine: printError });
  return "code" in started ? started.code : announceRun({ runId: started.runId, status: "running" }, json, isNamed);
}

/** `onLine` gets what the process says until it holds the run. */
export async function startDetached(
  argv: readonly string[],
  { signal, stdin, onLine }: { signal: AbortSignal; stdin: "ignore" | "inherit"; onLine(line: string): void },
): Promise<{ runId: string } | { code: number }> {
  const child = spawn(process.execPath, [...process.execArgv, process.argv[1] as string, ...argv], {
    detached: true,
    env: { ...process.env, [IN_BACKGROUND]: "1" },
    stdio: [stdin, "ignore", "pipe"],
  });
  const interrupt = (): void => void child.kill("SIGINT");
  signal.addEventListener("abort", interrupt);
  const closed = once(child, "close");

  for await (const line of createInterface({ input: child.stderr })) {
    const [before = "", runId] = line.split(STARTED);
    if (before || !runId) onLine(before);
    if (!runId) continue;
    signal.removeEventListener("abort", interrupt);
    return { runId };
  }
  const [code, killedBy] = await closed;
  if (killedBy && !signal.aborted) onLine(`workflows: ${killedBy} ended the background process before the run started`);
  return { code: code ?? (signal.aborted ? EXIT.interrupted : EXIT.failed) };
}

/** In the background process, the context that reports back. Elsewhere, `undefined`. */
export function backgroundContext(context: Context): Context | undefined {
  if (!process.env[IN_BACKGROUND]) return undefined;
  // The run's commands may start runs of their own.
  delete process.env[IN_BACKGROUND];
  const lines = new ProgressLines();
  let file: string | undefined;
  return {
    ...context,
    unattended: true,
    onEvent(event) {
      if (event.type === "run-started") {
        file = join(event.runDir, "progress.log");
        // The base and the warnings about it follow at once, and the user must see them before we are cut off.
        queueMicrotask(() => process.stderr.write(`${STARTED}${event.runId}\n`));
      }
      for (const line of lines.of(event)) if (file) appendFileSync(file, `${plain(line)}\n`);
    },
  };
}
