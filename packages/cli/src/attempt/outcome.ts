import {
  type Action,
  commandOf,
  flagWords,
  type RunOutcome,
  readBrief,
  readStanding,
  resultOf,
  type Standing,
  secretMask,
  showRun,
  workingActions,
} from "@workflows/core";
import { EXIT } from "../input/command.ts";
import { briefLines } from "../output/brief.ts";
import { print, printError, printJson } from "../output/print.ts";
import { questionLines } from "../output/question.ts";
import { endingLines } from "../output/result.ts";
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
export async function concludeWith(exact: RunOutcome, conclusion: Conclusion): Promise<number> {
  const { json, raw, seen, ownSteps, runsDir } = conclusion;
  const outcome = raw ? exact : masked(exact, runsDir);
  const { runId, status } = outcome;
  const code = status === "finished" ? outcome.exitCode : EXIT[status];
  const hasSteps = !json && process.stdout.isTTY && !(ownSteps && code === EXIT.ok);
  // A run may have ended for a fault of its store, and its outcome must still be told.
  const standing =
    json || hasSteps || status === "failed" ? await readStanding(runId, { runsDir }).catch(() => undefined) : undefined;

  if (json) printJson({ ...outcome, ...(standing && (await forPrograms(outcome, standing, runsDir))) });
  else if (status === "finished") {
    print(...outcome.report);
    printError(...endingLines(outcome, seen));
  } else if (status === "waiting") print(...outcome.questions.flatMap((one) => questionLines(runId, one)));
  else if (status === "failed") printError(...failureLines(outcome, standing));
  else printError(`interrupted; continue with: workflows resume ${runId}`);
  if (hasSteps && standing) (await import("../terminal/next-steps.ts")).printSteps(furtherActions(standing));
  return code;
}

/** For a run that another process goes on with. It `isNamed` if its id has been printed. Gives the exit code. */
export async function announceRun(
  run: { runId: string; status: string; items?: unknown },
  json: boolean,
  isNamed = false,
): Promise<number> {
  print(isNamed ? "It goes on in the background." : `run ${run.runId}`);
  if (json) printJson(run);
  else if (process.stdout.isTTY) {
    if (run.status === "queued") print("It is queued for a worker.");
    (await import("../terminal/next-steps.ts")).printSteps(workingActions(run.runId));
  }
  return EXIT.ok;
}

export function announceAnswer(runId: string, answered: number, json: boolean): number {
  print(`run ${runId}`);
  if (json) printJson({ runId, status: "running", answered });
  else print(`answered question ${answered}; the run goes on, so wait for it with: workflows wait ${runId}`);
  return EXIT.ok;
}

/** Each action with its command line. */
export function withCommands(standing: Standing): Standing & { actions: (Action & { command: string })[] } {
  return { ...standing, actions: standing.actions.map((action) => ({ ...action, command: commandOf(action) })) };
}

async function forPrograms(outcome: RunOutcome, standing: Standing, runsDir?: string): Promise<object> {
  const own = showRun(outcome.runId, { details: false, runsDir }).worktree?.branch;
  const { branch = own } = resultOf(outcome.status === "finished" ? outcome.result : undefined);
  const advice = outcome.status === "failed" ? waysOn(standing).filter(({ flags }) => flags) : [];
  return {
    branch: (own && branch) ?? undefined,
    ...(advice.length > 0 && { advice }),
    standing: withCommands(standing),
    ...(/^(ready|read-first)$/.test(standing.state) && {
      brief: briefLines(await readBrief(outcome.runId, { runsDir })),
    }),
  };
}

/** The lines of an ending that is not final say how to resume it or to answer it. */
export function furtherActions({ state, actions }: Standing): Action[] {
  const isSaid = ({ kind }: Action): boolean => kind === "answer" || (state === "failed" && kind === "resume");
  return actions.filter((action) => !isSaid(action));
}

function waysOn(standing?: Standing): { purpose: string; flags: string }[] {
  return (standing?.actions ?? []).flatMap((action) =>
    action.kind === "resume"
      ? {
          purpose: action.purpose.replace(/^./, (first) => first.toLowerCase()),
          flags: flagWords(action.flags).join(" "),
        }
      : [],
  );
}
function masked(outcome: RunOutcome, runsDir: string | undefined): RunOutcome {
  try {
    return secretMask(outcome.runId, { runsDir })(outcome);
  } catch {
    // The store cannot be read, which is what the outcome is there to say.
    return secretMask()(outcome);
  }
}

type Failure = { runId: string; title: string; error?: string; location?: string; repeated?: object };

export function failureLines({ runId, title, error, location, repeated }: Failure, standing?: Standing): string[] {
  const ways = waysOn(standing).filter(({ flags }) => flags);
  const isStuck = repeated && ways.some(({ purpose }) => purpose !== "continue");
  return [
    `failed ${title}: ${error}`,
    ...(location ? [`  at ${location}`] : []),
    ...(isStuck ? ["the attempt before failed in the same way, so resuming as it stands will not help"] : []),
    ...ways.map(
      ({ purpose, flags }, index) => `${index > 0 ? "or " : ""}${purpose} with: workflows resume ${runId} ${flags}`,
    ),
    ...(ways.length > 0 ? [] : [`continue with: workflows resume ${runId}`]),
  ];
}
