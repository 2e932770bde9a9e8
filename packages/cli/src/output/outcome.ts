import { type RunOutcome, showRun } from "@workflows/core";
import { EXIT } from "../command.ts";
import { print, printError, printJson } from "./print.ts";
import { questionLines } from "./question.ts";

export interface Conclusion {
  json: boolean;
  /** The caller says what to do after a success. */
  ownSteps?: boolean;
  runsDir?: string;
}

/** Prints how a run ended, and on a terminal what to do next. Gives the exit code. */
export async function concludeWith(outcome: RunOutcome, { json, ownSteps, runsDir }: Conclusion): Promise<number> {
  printOutcome(outcome, { json });
  const code = outcome.status === "finished" ? outcome.exitCode : EXIT[outcome.status];
  if (!json && process.stdout.isTTY && !(ownSteps && code === EXIT.ok)) {
    const { nextSteps, printSteps } = await import("../terminal/next-steps.ts");
    printSteps(nextSteps(showRun(outcome.runId, { details: false, runsDir })));
  }
  return code;
}

function printOutcome(outcome: RunOutcome, { json }: { json: boolean }): void {
  if (json) printJson(outcome);
  else if (outcome.status === "finished") print(...outcome.report);
  else if (outcome.status === "waiting")
    print(...outcome.questions.flatMap((one) => questionLines(outcome.runId, one)));
  else if (outcome.status === "failed") printError(...failureLines(outcome));
  else printError(`interrupted; continue with: workflows resume ${outcome.runId}`);
}

type Failure = Pick<RunOutcome, "runId" | "title" | "usage"> & { error?: string; code?: string; location?: string };

export function failureLines({ runId, title, error, code, location, usage }: Failure): string[] {
  // A plain resume would stop again at once, so the line offers as much again as was spent.
  const raise = code === "budget-exhausted" ? ` --budget ${Math.ceil(usage.cost * 200) / 100}` : "";
  return [
    `failed ${title}: ${error}`,
    ...(location ? [`  at ${location}`] : []),
    `continue with: workflows resume ${runId}${raise}`,
  ];
}
