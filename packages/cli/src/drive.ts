import { type RunEvent, type RunOutcome, resumeRun } from "@workflows/core";
import type { Context } from "./command.ts";
import { exitCodeOf, printOutcome } from "./output/outcome.ts";
import { print, printError, warn } from "./output/print.ts";

type Begin = (options: { signal: AbortSignal; onEvent(event: RunEvent): void }) => Promise<RunOutcome>;

/** Runs an attempt with its progress on the terminal, asks its questions there, and prints how it ended. */
export async function drive(begin: Begin, { json }: { json: boolean }, context: Context): Promise<number> {
  const signal = context.interruptible();
  let announced = false;
  function onEvent(event: RunEvent): void {
    context.onEvent?.(event);
    if (event.type === "run-started" && !announced) print(`run ${event.runId}`);
    if (event.type === "run-started") announced = true;
    if (event.type === "phase") printError(event.title);
    if (event.type === "log") printError(event.text);
    if (event.type === "warning") warn(event.message);
  }

  let outcome = await begin({ signal, onEvent });
  while (outcome.status === "waiting" && !json && process.stdin.isTTY && process.stdout.isTTY) {
    const { askInline } = await import("./ask-inline.ts");
    const answer = await askInline(outcome.question, signal);
    if (answer === undefined) break;
    outcome = await resumeRun(outcome.runId, { answer, question: outcome.question.id, signal, onEvent });
  }
  printOutcome(outcome, { json });
  return exitCodeOf(outcome);
}
