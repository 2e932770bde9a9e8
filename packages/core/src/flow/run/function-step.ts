import type { Json } from "../../base/json.ts";
import { abortable } from "../../engine/signals.ts";
import type { FunctionStep, Logger } from "../build/types.ts";
import { fitted, fromSaved, toSaved } from "../values.ts";
import { limitOf, withDeadline } from "./deadline.ts";
import type { FlowRun, Visit } from "./flow-run.ts";

/** How long an aborted function may clean up before the run goes on without it. */
const GRACE_MS = 1000;

/** All tries are one call, so a saved failure is final and the count starts afresh on a resume. */
export async function runFunction(flow: FlowRun, visit: Visit<FunctionStep>): Promise<unknown> {
  const { node, path, input } = visit;
  const { hooks, calls } = flow;
  const before = calls.get(path)?.state;
  // Later steps were built on its `undefined`.
  if (node.optional && before === "failed") return undefined;

  async function run(): Promise<Json> {
    hooks.beforeStep?.(path);
    for (let attempt = 1; ; attempt++) {
      try {
        return await flow.begin(() => {
          if (attempt === 1) hooks.onEvent({ type: "step-started", path, input });
          return tryOnce(flow, visit);
        });
      } catch (error) {
        const failure = flow.failure(error);
        if (attempt > (node.retry?.maxRetry ?? 0)) throw error;
        await flow.backOff(path, attempt, failure, node.retry?.backoffMs);
        await flow.checkpoint();
      }
    }
  }

  try {
    const output = fromSaved(await flow.work(path, { kind: "step", label: path, args: {}, run }));
    if (before !== "succeeded") hooks.onEvent({ type: "step-completed", path, output });
    return output;
  } catch (error) {
    const { message, code } = flow.failure(error);
    if (!node.optional) throw error;
    hooks.onEvent({ type: "step-failed", path, optional: true, error: message, code });
    return undefined;
  }
}

async function tryOnce(flow: FlowRun, visit: Visit<FunctionStep>): Promise<Json> {
  const { node, path, frame, input } = visit;
  const log = (level: keyof Logger) => (message: string, data?: unknown) =>
    flow.hooks.onEvent({ type: "step-log", path, level, message, data });
  const logger = { debug: log("debug"), info: log("info"), warn: log("warn"), error: log("error") };
  const args = { input: structuredClone(input), ctx: flow.context(frame, path), logger };

  const limitMs = await limitOf(flow, visit);
  const output = await withDeadline(flow.scope.signal, { limitMs }, async ({ signal, start }) => {
    start();
    const running = flow.guest(() => node.run({ ...args, abortSignal: signal }));
    try {
      return await abortable(running, signal);
    } finally {
      // What it gives after an abort may be partial, so it is not kept.
      if (signal.aborted) await abortable(running, AbortSignal.timeout(GRACE_MS)).catch(() => {});
    }
  });
  const saved = toSaved(output, flow.arms);
  if (!node.output) return saved;
  const value = fromSaved(saved.holes ? structuredClone(saved) : saved);
  return fitted("output", node.output, value) === value ? saved : { output: saved.output as Json };
}
