import type { WorkerEvent } from "@workflows/core/queue";
import { type Command, EXIT } from "../input/command.ts";
import { noPositionals } from "../input/flags.ts";
import { print, printError, warn } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";

export const worker: Command = {
  syntax: "worker",
  description: "Take runs from the queue in WORKFLOWS_QUEUE, until Ctrl+C or SIGTERM hands them back",
  flags: {
    concurrency: { value: "n", description: "How many runs it takes at once. Default: 1" },
    confine: { description: "Confine every run, also one that was queued without --confine" },
    "runs-dir": { value: "folder", description: "Where it works. The path must be the same on every worker" },
  },
  async run(parsed, context) {
    noPositionals(parsed);
    const { queueUrl } = await import("../queue/connect.ts");
    const { runWorker } = await import("@workflows/core/queue");
    const { concurrency, "runs-dir": runsDir } = parsed.values;
    const confine = parsed.switches.has("confine");
    await runWorker(queueUrl(context), { concurrency, runsDir, confine, signal: context.interruptible(), onEvent });
    return EXIT.ok;
  },
};

/** Of the runs that this worker has now. */
const progress = new Map<string, ProgressLines>();

function onEvent(event: WorkerEvent): void {
  if (event.type === "claimed") progress.set(event.runId, new ProgressLines());
  if (event.type === "ended" || event.type === "left") progress.delete(event.runId);

  if (event.type === "ready") {
    print(`worker ${event.name} takes ${event.concurrency} at a time, in ${event.runsDir}`);
  } else if (event.type === "warning") {
    warn(event.message);
  } else if (event.type === "run") {
    const lines = (progress.get(event.runId) ?? new ProgressLines()).of(event.event);
    printError(...lines.map((line) => `${event.runId} ${line}`));
  } else if (event.type === "claimed") {
    print(`${event.runId} claimed, epoch ${event.epoch}`);
  } else if (event.type === "ended") {
    const { status, error } = event.outcome;
    print(`${event.runId} ${status}${error === undefined ? "" : `: ${error}`}`);
  } else {
    print(`${event.runId} ${event.saved ? "handed back" : "dropped"}: ${event.reason}`);
  }
}
