import type { ResumeOptions, RunEvent, StartOptions } from "@workflows/core";
import type { Queue } from "@workflows/core/queue";
import { type Context, EXIT } from "../command.ts";
import { wait } from "../commands/wait.ts";
import type { Parsed } from "../flags.ts";
import { print, printError, printJson } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";
import { withQueue } from "./connect.ts";
import { withCopy } from "./route.ts";

const lines = new ProgressLines();
const onEvent = (event: RunEvent): void => printError(...lines.of(event));

export async function enqueue(
  workflow: string,
  options: StartOptions,
  { json }: { json: boolean },
  context: Context,
): Promise<number> {
  const { runId, items } = await withQueue(context, (queue) =>
    queue.enqueue(workflow, { ...options, onEvent, signal: context.interruptible() }),
  );
  if (!items?.length) return announce(runId, json, items);
  print(...items.map((item) => `run ${item.runId}`));
  if (json) printJson({ status: "queued", items });
  else printError(...items.map((item) => `queued ${item.name} as ${item.runId}`));
  return EXIT.ok;
}

/** A finished run that stays finished gives its outcome again, as a local one does. */
export async function resumeQueued(
  queue: Queue,
  id: string,
  options: ResumeOptions,
  parsed: Parsed,
  context: Context,
): Promise<number> {
  const { runId, queued, answered } = await queue.resume(id, { ...options, onEvent });
  if (answered !== undefined) {
    print(`run ${runId}`);
    if (parsed.switches.has("json")) printJson({ runId, status: "running", answered });
    else print(`answered question ${answered}; the run goes on, so wait for it with: workflows wait ${runId}`);
    return EXIT.ok;
  }
  if (queued) return announce(runId, parsed.switches.has("json"));
  return withCopy(queue, runId, context, (copy) => wait.run(parsed, copy));
}

async function announce(runId: string, json: boolean, items?: unknown[]): Promise<number> {
  print(`run ${runId}`);
  if (json) printJson({ runId, status: "queued", items });
  else if (process.stdout.isTTY) {
    const { printSteps, runningSteps } = await import("../terminal/next-steps.ts");
    print("It is queued for a worker.");
    printSteps(runningSteps(runId));
  }
  return EXIT.ok;
}
