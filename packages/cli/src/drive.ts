import { type RunEvent, type RunOutcome, resumeRun } from "@workflows/core";
import type { Context } from "./command.ts";
import { type Conclusion, concludeWith } from "./output/outcome.ts";
import { print, printError, progressLine } from "./output/print.ts";

type Begin = (options: { signal: AbortSignal; onEvent(event: RunEvent): void }) => Promise<RunOutcome>;

export interface Progress {
  onEvent(event: RunEvent): void;
  /** The attempt is over, and the terminal is needed for something else. */
  pause(): void;
  /** No further attempt follows. */
  end(): void;
}

const LINES: Progress = { onEvent: (event) => printError(...progressLine(event)), pause() {}, end() {} };

/** Runs an attempt with its progress on the terminal, asks its questions there, and prints how it ended. */
export async function drive(begin: Begin, { json, ownSteps }: Conclusion, context: Context): Promise<number> {
  const signal = context.interruptible();
  const watched = !json && process.stdout.isTTY;
  const live = watched && process.stderr.isTTY && process.env.TERM !== "dumb";
  const progress = live ? (await import("./terminal/live-view.ts")).liveView(signal) : LINES;
  let announced = false;
  function onEvent(event: RunEvent): void {
    context.onEvent?.(event);
    if (event.type === "run-started" && !announced) print(`run ${event.runId}`);
    if (event.type === "run-started") announced = true;
    progress.onEvent(event);
  }

  let outcome = await begin({ signal, onEvent }).finally(progress.pause);
  while (outcome.status === "waiting" && watched && process.stdin.isTTY) {
    const { askInline } = await import("./ask-inline.ts");
    const answer = await askInline(outcome.question, signal);
    if (answer === undefined) break;
    const question = outcome.question.id;
    outcome = await resumeRun(outcome.runId, { answer, question, signal, onEvent }).finally(progress.pause);
  }
  progress.end();
  return concludeWith(outcome, { json, ownSteps });
}
