import { join } from "node:path";
import { describeError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import type { Ending } from "../journal/entries.ts";
import { readEntries } from "../journal/read.ts";
import { readHeader, readInputs } from "../journal/saved-run.ts";
import { spendOf } from "../journal/totals.ts";
import { Execution, type Host } from "./execution.ts";
import { markRepeated } from "./repeated-failure.ts";
import type { Scope } from "./scope.ts";
import { SHUTDOWN, Stop } from "./stop.ts";
import { plainWorkspace } from "./workspace.ts";

const POLL_MS = 200;

export interface Finish {
  result: Json;
  report: string[];
  exitCode: number;
}

/** A workflow's code. It runs inside `execution.working`, and settles only when all of its calls have. */
export type Program = (scope: Scope) => Promise<Finish>;

/** Makes one attempt at the run in `host.store`, and saves how it ended. It leaves no conversation or process behind. */
export async function execute(host: Host, program: Program): Promise<{ ending: Ending; execution: Execution }> {
  const execution = new Execution(host);
  const stopWatching = watch(execution);
  let ending: Ending;
  try {
    ending = { status: "finished", ...(await execution.working(async () => program(await enter(execution)))) };
  } catch (error) {
    const stop = execution.stopped ?? (error instanceof Stop ? error : undefined);
    ending = stop?.ending ?? { status: "failed", error: describeError(error) };
  }
  stopWatching();
  await execution.close();
  await host.shell.close();

  try {
    if (ending.status === "finished") warnOfUndelivered(execution);
    ending = markRepeated(execution, ending);
    execution.journal.end(ending);
  } catch (error) {
    if (ending.status !== "failed") ending = { status: "failed", error: describeError(error) };
  }
  return { ending, execution };
}

/** Listens for what comes from outside: an interrupt, the deadline and messages. Gives the function that ends this. */
function watch(execution: Execution): () => void {
  const { host, clock, deadline, inbox } = execution;
  const interrupt = (): void =>
    execution.stop(new Stop({ status: "interrupted", ...(host.signal?.reason === SHUTDOWN && { shutdown: true }) }));
  if (host.signal?.aborted) interrupt();
  host.signal?.addEventListener("abort", interrupt);
  // The deadline goes by the time of day, which a timer would miss after the machine was suspended.
  function look(): void {
    if (deadline && deadline.time <= clock.now()) execution.stop(deadline.stop);
    inbox.collect();
  }
  look();
  const poll = (host.mailbox ?? deadline) && setInterval(look, POLL_MS);
  return () => {
    host.signal?.removeEventListener("abort", interrupt);
    clearInterval(poll);
  };
}

function warnOfUndelivered(execution: Execution): void {
  for (const { text } of execution.inbox.undelivered()) {
    execution.emit({
      type: "warning",
      message: `the run finished before an agent could be told: ${oneLine(text, 200)}`,
    });
  }
}

async function enter(execution: Execution): Promise<Scope> {
  const { host, journal, signal } = execution;
  const { runId, workflow, title, cwd } = readHeader(host.store);
  const runDir = join(host.runsDir, runId);
  const resumed = readEntries(host.store, "attempt").length > 1;
  execution.emit({ type: "run-started", runId, workflow, title, runDir, resumed });
  if (resumed) execution.emit({ type: "spend", ...spendOf(journal.totals) });

  const warn = (message: string): void => execution.emit({ type: "warning", message });
  const outer = plainWorkspace(cwd);
  const workspace = await host.enterWorkspace({ journal, call: 0, runId, workflow, outer, signal, warn });
  return { execution, id: 0, runId, runDir, depth: 0, workspace, inputs: readInputs(host.store), signal };
}
