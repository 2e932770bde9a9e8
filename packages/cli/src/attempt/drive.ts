import { type RunEvent, type RunOutcome, resumeRun } from "@workflows/core";
import type { Context } from "../input/command.ts";
import { print, printError } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";
import { questionLines } from "../output/question.ts";
import type { Progress } from "../terminal/live-view.ts";
import { type Conclusion, concludeWith } from "./outcome.ts";

type Begin = (options: {
  signal: AbortSignal;
  onEvent(event: RunEvent): void;
  unattended?: boolean;
}) => Promise<RunOutcome>;

interface Driving extends Conclusion {
  /** A backlog was told to ask its questions first, and its last one is for us to answer. */
  afterQuestions?: "go on" | "detach";
}

/** A question that nothing else holds up ends the attempt well within this time, and is then put as its outcome. */
const QUESTION_MS = 1000;

function plainLines(): Progress {
  const lines = new ProgressLines();
  return { onEvent: (event) => printError(...lines.of(event)), pause() {}, end() {} };
}

/** Runs an attempt with its progress on the terminal, asks its questions there, and prints how it ended. */
export async function drive(
  begin: Begin,
  { json, raw, ownSteps, afterQuestions }: Driving,
  context: Context,
): Promise<number> {
  const signal = context.interruptible();
  const watched = !json && process.stdout.isTTY;
  const live = watched && process.stderr.isTTY && process.env.TERM !== "dumb";
  const progress = live ? (await import("../terminal/live-view.ts")).liveView(signal) : plainLines();
  const seen = new Set<string>();
  const unanswered = new Map<number, NodeJS.Timeout>();
  let runId: string | undefined;
  function onEvent(event: RunEvent): void {
    context.onEvent?.(event);
    if (event.type === "run-started" && !runId) print(`run ${event.runId}`);
    if (event.type === "run-started") runId = event.runId;
    if (event.type === "log") seen.add(event.text);
    if (event.type === "warning") seen.add(`warning: ${event.message}`);
    if (event.type === "call-ended") clearTimeout(unanswered.get(event.id));
    if (event.type === "question" && !json) {
      const { question } = event;
      clearTimeout(unanswered.get(question.id));
      unanswered.set(
        question.id,
        setTimeout(() => printError(...questionLines(runId as string, question)), QUESTION_MS),
      );
    }
    progress.onEvent(event);
  }
  function pause(): void {
    for (const timer of unanswered.values()) clearTimeout(timer);
    progress.pause();
  }

  let outcome = await begin({ signal, onEvent, unattended: context.unattended }).finally(pause);
  if (outcome.status === "failed" && outcome.code === "needs-budget" && watched && process.stdin.isTTY) {
    const budget = await (await import("../terminal/ask-budget.ts")).askBudget(signal);
    if (budget !== undefined) outcome = await resumeRun(outcome.runId, { budget, signal, onEvent }).finally(pause);
  }
  while (outcome.status === "waiting" && watched && process.stdin.isTTY) {
    const { askInline } = await import("../terminal/ask-inline.ts");
    const isLast =
      afterQuestions && (outcome.question.schema as { $comment?: string } | undefined)?.$comment === "start";
    if (isLast && afterQuestions === "detach") {
      progress.end();
      const argv = ["resume", outcome.runId, `--question=${outcome.question.id}`, "--answer=yes", "--detach"];
      return (await import("./detach.ts")).detach(argv, { json, isNamed: true }, context);
    }
    const answer = isLast || (await askInline(outcome.question, signal));
    if (answer === undefined) break;
    const question = outcome.question.id;
    outcome = await resumeRun(outcome.runId, { answer, question, signal, onEvent }).finally(pause);
  }
  progress.end();
  const { follower } = outcome;
  const code = await concludeWith(outcome, { json, raw, ownSteps: ownSteps || Boolean(follower), seen });
  return follower ? (await drive((attempt) => resumeRun(follower, attempt), { json, raw }, context)) || code : code;
}
