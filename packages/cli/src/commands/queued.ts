import type { ResumeOptions, RunEvent, StartOptions } from "@workflows/core";
import type { Queue } from "@workflows/core/queue";
import { announceAnswer, announceRun } from "../attempt/outcome.ts";
import { type Context, EXIT } from "../input/command.ts";
import type { Parsed } from "../input/flags.ts";
import { print, printError, printJson } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";
import { withQueue } from "../queue/connect.ts";
import { withCopy } from "../queue/route.ts";
import { wait } from "./wait.ts";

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
  if (!items?.length) return announceRun({ runId, status: "queued", items }, json);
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
  if (answered !== undefined) return announceAnswer(runId, answered, parsed.switches.has("json"));
  if (queued) return announceRun({ runId, status: "queued" }, parsed.switches.has("json"));
  return withCopy(queue, runId, context, (copy) => wait.run(parsed, copy));
}
