// The background process is this same command line, so it checks and reads whatever a foreground run would. Its stderr
// comes to us until it says that it holds the run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Context, EXIT } from "./command.ts";
import { plain, print, printError, printJson, progressLine } from "./output/print.ts";

const IN_BACKGROUND = "WORKFLOWS_IN_BACKGROUND";
/** Nothing else that we print has a NUL. */
const STARTED = "\0started ";

/** Gives the exit code as soon as the run has started, or has failed to. */
export async function detach(argv: readonly string[], { json }: { json: boolean }, context: Context): Promise<number> {
  const signal = context.interruptible();
  const child = spawn(process.execPath, [...process.execArgv, process.argv[1] as string, ...argv], {
    detached: true,
    env: { ...process.env, [IN_BACKGROUND]: "1" },
    stdio: [process.stdin.isTTY ? "ignore" : "inherit", "ignore", "pipe"],
  });
  signal.addEventListener("abort", () => child.kill("SIGINT"));
  const closed = once(child, "close");

  for await (const line of createInterface({ input: child.stderr })) {
    const [before = "", runId] = line.split(STARTED);
    if (before || !runId) printError(before);
    if (!runId) continue;
    print(`run ${runId}`);
    if (json) printJson({ runId, status: "running" });
    else if (process.stdout.isTTY) {
      const { printSteps, runningSteps } = await import("./terminal/next-steps.ts");
      printSteps(runningSteps(runId));
    }
    return EXIT.ok;
  }
  const [code, killedBy] = await closed;
  if (killedBy && !signal.aborted)
    printError(`workflows: ${killedBy} ended the background process before the run started`);
  return code ?? (signal.aborted ? EXIT.interrupted : EXIT.failed);
}

/** In the background process, the context that reports back. Elsewhere, `undefined`. */
export function backgroundContext(context: Context): Context | undefined {
  if (!process.env[IN_BACKGROUND]) return undefined;
  // The run's commands may start runs of their own.
  delete process.env[IN_BACKGROUND];
  let file: string | undefined;
  return {
    ...context,
    onEvent(event) {
      if (event.type === "run-started") {
        file = join(event.runDir, "progress.log");
        process.stderr.write(`${STARTED}${event.runId}\n`);
      }
      // The journal does not keep these lines, and nobody sees our stderr any more.
      for (const line of progressLine(event)) if (file) appendFileSync(file, `${plain(line)}\n`);
    },
  };
}
