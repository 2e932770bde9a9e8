import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pulledCopy, readLog, readOutcome, WorkflowError } from "@workflows/core";
import type { Queue } from "@workflows/core/queue";
import { type Command, type Context, EXIT } from "../input/command.ts";
import type { Parsed } from "../input/flags.ts";
import { warn } from "../output/print.ts";
import { warnOfObstacle, withQueue } from "./connect.ts";

/** These read a queued run as they read a local one. */
const READERS = ["show", "log", "wait"];
/** These take the id of a child run too. */
const CHILD_READERS = ["show", "log"];
/** These change it through `context.queue`. */
const WRITERS = ["stop", "resume", "delete", "steer"];

/** Gives the exit code, or `undefined` when the command names no run or a local one, and so needs no database. */
export async function runIfQueued(command: Command, parsed: Parsed, context: Context): Promise<number | undefined> {
  const [id, ...more] = parsed.positionals;
  const names = (name: string): boolean => command.syntax.startsWith(`${name} `);
  const children = CHILD_READERS.some(names);
  if (command.buildsOnRun)
    for (const one of parsed.positionals) await pullIfQueued(one.split(/\s/, 1)[0] as string, context);
  if (![...READERS, ...WRITERS].some(names) || id === undefined || (more.length > 0 && !names("steer")))
    return undefined;
  const notHere =
    missingLocally(id, children) ??
    ((WRITERS.some(names) ? pulledCopy(id) : await hasGoneOn(id, context)) && `no run ${id} here`);
  if (!notHere) return undefined;
  return withQueue(context, async (queue) => {
    const found = await queue.find(id, { children }).catch((error: WorkflowError) => {
      if (error.code === "no-run" && !missingLocally(id, children)) return undefined;
      throw error.code === "no-run" ? new WorkflowError(error.code, `${notHere}, or in the queue`) : error;
    });
    if (!found) return undefined;
    const { runId } = found;
    const run = (given: Context): number | Promise<number> =>
      command.run({ ...parsed, positionals: [children ? id : runId, ...more] }, { ...given, queue });
    return READERS.some(names)
      ? withCopy(queue, runId, context, run, { patches: parsed.values.html !== undefined })
      : run(context);
  });
}

/** Whether a run that was pulled has been resumed in the queue since. Without the queue, its copy has to serve. */
async function hasGoneOn(id: string, context: Context): Promise<boolean> {
  const copy = pulledCopy(id);
  const now = copy && (await withQueue(context, (queue) => queue.find(copy.runId)).catch(() => undefined));
  return Boolean(now && (now.state !== "finished" || now.endedAt !== copy?.endedAt));
}

/** A change is revised, dropped and landed on this machine. */
async function pullIfQueued(id: string, context: Context): Promise<void> {
  if (!/^[\dT-]{4,15}(-[0-9a-f]*)?$|^[0-9a-f]{8}$/i.test(id)) return;
  if (!missingLocally(id, true) && !(await hasGoneOn(id, context))) return;
  await withQueue(context, async (queue) => {
    const found = await queue.find(id, { children: true }).catch(() => undefined);
    if (found?.state === "finished") await queue.pull(found.runId);
    else if (found)
      throw new WorkflowError(
        "run-unfinished",
        `run ${id} is in the queue, and is ${found.state}; let it finish first`,
      );
  });
}

/** Gives `action` a context whose only run is a copy of the queued one, which follows it. */
export async function withCopy(
  queue: Queue,
  runId: string,
  context: Context,
  action: (context: Context) => number | Promise<number>,
  { patches = false }: { patches?: boolean } = {},
): Promise<number> {
  const interrupted = context.interruptible();
  const runsDir = mkdtempSync(join(tmpdir(), "workflows-"));
  process.on("exit", () => rmSync(runsDir, { recursive: true, force: true }));
  const mirror = await queue.mirror(runId, { runsDir, patches });
  const done = new AbortController();
  const signal = AbortSignal.any([interrupted, done.signal]);
  const running = Promise.resolve().then(() => action({ ...context, runsDir }));
  const following = mirror.follow({
    signal,
    onOutage: ({ message }) => warn(`still waiting: ${message}`),
    onObstacle: (reason) => warnOfObstacle("the run", reason),
  });
  try {
    return await Promise.race([running, following.then(() => running)]);
  } catch (error) {
    if (interrupted.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    // The copy stays open until the process exits, or a command that still follows it would take the run for over.
    done.abort();
  }
}

/** What a local command would say of the id, if that is that there is no such run. */
function missingLocally(id: string, children: boolean): string | undefined {
  try {
    if (children) readLog(id, { after: Number.MAX_SAFE_INTEGER });
    else readOutcome(id);
  } catch (error) {
    if ((error as WorkflowError).code === "no-run") return (error as Error).message;
  }
  return undefined;
}
