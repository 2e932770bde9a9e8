import type { Question } from "@workflows/core";
import type { Launch } from "@workflows/core/tool";
import { failure, messageOf } from "../base/errors.ts";
import type { Place } from "../base/place.ts";
import { clip } from "../base/text.ts";
import { type Exit, type Request, runCli } from "../cli/child.ts";
import { refuseUntrusted } from "./catalog.ts";
import { type Ask, LiveQuestions } from "./live-questions.ts";
import type { Outcome } from "./outcome.ts";
import type { Progress } from "./progress.ts";

export interface Driver {
  place: Place;
  progress: Progress;
  signal?: AbortSignal;
  /** Gets each new step. */
  onStep?(line: string): void;
  /** Gives `undefined` when nobody answers, which leaves the run waiting. */
  ask: Ask;
}

/** Of more lines than this that arrive at once, only the last are announced one by one. */
const BURST = 20;

/**
 * Starts or resumes a run, and goes on for as long as its questions are answered. Gives the command's text when it
 * succeeds without a run, as `--help` does, and throws its error when it fails without one.
 */
export async function drive(launch: Launch, driver: Driver): Promise<Outcome | string> {
  const { signal } = driver;
  await refuseUntrusted(launch, driver.place);
  const live = new LiveQuestions(driver.place, driver.ask);
  try {
    let outcome = await attempt(launch, driver, live);
    while (typeof outcome !== "string" && outcome.status === "waiting" && !signal?.aborted) {
      const answer = await ask(outcome.question, driver, live.end(outcome.question));
      live.end();
      if (answer === undefined) break;
      outcome = await deliver(answer, outcome, driver, live);
    }
    return outcome;
  } finally {
    live.end();
  }
}

/** `asked` is the dialog that the question has already, if any. */
async function ask(
  question: Question,
  driver: Driver,
  asked?: Promise<string | undefined>,
): Promise<string | undefined> {
  driver.progress.asking = true;
  const answer = await (asked ?? driver.ask(question));
  driver.progress.asking = false;
  return driver.signal?.aborted ? undefined : answer;
}

/** A resume can be refused for a while, as when another typed run executes, and that must not cost a filled-in form. */
async function deliver(
  answer: string,
  { runId, question: { id } }: { runId: string; question: Question },
  driver: Driver,
  live: LiveQuestions,
): Promise<Outcome | string> {
  const words = [`--question=${id}`, `--answer=${answer}`];
  for (;;) {
    try {
      driver.progress.expectRepeats();
      return await attempt({ resume: runId, words }, driver, live);
    } catch (error) {
      const problem = `run ${runId} did not take the answer: ${messageOf(error)}`;
      const again = await ask({ id, question: `${problem}\nSend it again?`, schema: { type: "boolean" } }, driver);
      if (driver.signal?.aborted) return { runId, status: "interrupted" };
      if (again !== "true") throw failure("answer-refused", `${problem}\nThe answer was: ${clip(answer, 4000)}`, error);
    }
  }
}

async function attempt(
  launch: Launch,
  { place, progress, signal, onStep }: Driver,
  live: LiveQuestions,
): Promise<Outcome | string> {
  let runId: string | undefined;
  const exit = await runCli(place, requestFor(launch, place), {
    signal,
    onEvents(events) {
      for (const event of events) {
        if (event.type === "run-started") runId = event.runId;
        progress.addEvent(event);
        if (runId !== undefined) live.follow(runId, event);
      }
    },
    onLines(lines) {
      progress.addLines(lines.slice(0, -BURST));
      for (const line of lines.slice(-BURST)) {
        progress.addLines([line]);
        onStep?.(line);
      }
    },
  });
  if (runId !== undefined) return outcomeOf(runId, exit, signal);
  if (exit.code === 0) return exit.stdout.trimEnd();
  throw signal?.aborted ? failure("interrupted", "interrupted before the run started") : failure("no-run", exit.stderr);
}

/** The run that another process goes on with, if `text` is what the command prints after a live answer or `--queue`. */
export function handedOver(text: string): { runId: string; status: string; said: string } | undefined {
  const [, runId, status] = /^\{"runId":"([^"]+)","status":"(running|queued)"/m.exec(text) ?? [];
  if (!runId || !status) return undefined;
  const said =
    status === "queued" ? "is queued for a worker" : "has the answer, and goes on in the process that holds it";
  return { runId, status, said: `run ${runId} ${said}` };
}

function requestFor(launch: Launch, { model }: Place): Request {
  if (launch.words.includes("--detach")) {
    throw failure("usage", "a run that Pi starts ends with Pi, so it cannot be detached; use --detach in a terminal");
  }
  const own = launch.words.some((word) => /^--default-model(=|$)/.test(word));
  const flags = ["--json", ...(model && !own ? [`--default-model=${model}`] : []), ...launch.words];
  if ("name" in launch) return { action: "start", argv: [launch.name, ...flags] };
  return { action: "command", argv: ["resume", launch.resume, ...flags] };
}

function outcomeOf(runId: string, { stdout, stderr, code }: Exit, signal?: AbortSignal): Outcome {
  // A typed step may have printed anything before the outcome, even half a line.
  const opening = `{"runId":"${runId}","status":`;
  const lines = stdout.split("\n").slice(0, -1);
  const line = lines.findLast((each) => each.includes(opening));
  if (line) return JSON.parse(line.slice(line.indexOf(opening)));
  if (signal?.aborted) return { runId, status: "interrupted" };
  const error = code === null ? "the run's process was killed" : `the run's process ended early: ${stderr}`;
  // Error process-died: A run that Pi started lost its process.
  return { runId, status: "failed", error, code: "process-died" };
}
