import { type RunOutcome, type ShownRun, secretMask, showRun } from "@workflows/core";
import { EXIT } from "../command.ts";
import { adviceFor, type Failure } from "./advice.ts";
import { print, printError, printJson } from "./print.ts";
import { questionLines } from "./question.ts";
import { endingLines } from "./result.ts";

export interface Conclusion {
  json: boolean;
  /** No secret is masked. */
  raw?: boolean;
  /** The caller says what to do after a success. */
  ownSteps?: boolean;
  runsDir?: string;
  /** The log lines and warnings that were printed while the run worked. */
  seen?: ReadonlySet<string>;
}

/** Prints how a run ended, and on a terminal what to do next. Gives the exit code. */
export async function concludeWith(outcome: RunOutcome, conclusion: Conclusion): Promise<number> {
  const { json, ownSteps, runsDir } = conclusion;
  const shown = json || outcome.status === "failed" ? shownIfReadable(outcome.runId, runsDir) : undefined;
  printOutcome(outcome, shown ?? {}, conclusion);
  const code = outcome.status === "finished" ? outcome.exitCode : EXIT[outcome.status];
  if (!json && process.stdout.isTTY && !(ownSteps && code === EXIT.ok)) {
    const { nextSteps, printSteps } = await import("../terminal/next-steps.ts");
    printSteps(nextSteps(showRun(outcome.runId, { details: false, runsDir })));
  }
  return code;
}

/** A run may have ended for a fault of its store, and its outcome must still be told. */
function shownIfReadable(runId: string, runsDir?: string): ShownRun | undefined {
  try {
    return showRun(runId, { details: false, runsDir });
  } catch {
    return undefined;
  }
}

function printOutcome(
  exact: RunOutcome,
  { edited, worktree }: Partial<ShownRun>,
  { json, raw, seen, runsDir }: Conclusion,
): void {
  const outcome = raw ? exact : masked(exact, runsDir);
  const advice = outcome.status === "failed" ? adviceFor({ ...outcome, edited }) : [];
  if (json)
    printJson({ ...outcome, branch: branchOf(outcome, worktree?.branch), ...(advice.length > 0 && { advice }) });
  else if (outcome.status === "finished") {
    print(...outcome.report);
    printError(...endingLines(outcome, seen));
  } else if (outcome.status === "waiting")
    print(...outcome.questions.flatMap((one) => questionLines(outcome.runId, one)));
  else if (outcome.status === "failed") printError(...failureLines({ ...outcome, edited }));
  else printError(`interrupted; continue with: workflows resume ${outcome.runId}`);
}

function masked(outcome: RunOutcome, runsDir: string | undefined): RunOutcome {
  try {
    return secretMask(outcome.runId, { runsDir })(outcome);
  } catch {
    // The store cannot be read, which is what the outcome is there to say.
    return secretMask()(outcome);
  }
}

export function failureLines(failure: Failure): string[] {
  const { runId, title, error, location } = failure;
  const advice = adviceFor(failure);
  const ways = advice.map(
    ({ purpose, flags }, index) => `${index > 0 ? "or " : ""}${purpose} with: workflows resume ${runId} ${flags}`,
  );
  const isStuck = failure.repeated && advice.some(({ purpose }) => purpose !== "continue");
  return [
    `failed ${title}: ${error}`,
    ...(location ? [`  at ${location}`] : []),
    ...(isStuck ? ["the attempt before failed in the same way, so resuming as it stands will not help"] : []),
    ...(ways.length > 0 ? ways : [`continue with: workflows resume ${runId}`]),
  ];
}

/** A result may say that the work is on another branch than the run's own, or with `null` on none. */
function branchOf(outcome: RunOutcome, own: string | undefined): string | undefined {
  const { branch } = (outcome.status === "finished" ? Object(outcome.result) : {}) as { branch?: unknown };
  if (!own || branch === null) return undefined;
  return typeof branch === "string" ? branch : own;
}
