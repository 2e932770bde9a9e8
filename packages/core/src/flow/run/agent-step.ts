import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { CallRecord } from "../../journal/history.ts";
import { joinPath, withoutNumbers, withoutRounds } from "../build/tree.ts";
import type { AgentStep } from "../build/types.ts";
import { MAY_ASK, questionsIn } from "../questions/agent-protocol.ts";
import { formatAnswers } from "../questions/helpers.ts";
import { takeTurn, tokensOf } from "./agent-turn.ts";
import { type FlowRun, keyOf, type Thread, type Visit } from "./flow-run.ts";
import { askUser } from "./question.ts";

export async function runAgent(flow: FlowRun, visit: Visit<AgentStep>): Promise<unknown> {
  const name = threadName(visit, await resumableOf(flow, visit));
  const thread = (name === undefined ? undefined : flow.threads.get(name)) ?? {};
  if (name !== undefined) flow.threads.set(name, thread);
  if (thread.user !== undefined) {
    const message = `it runs beside ${thread.user}, which has the same resumable key; give each its own`;
    // Error conversation-in-use: Concurrent steps share a `resumable` key.
    throw new WorkflowError("conversation-in-use", message);
  }
  thread.user = visit.path;
  const output = await converse(flow, visit, thread, name !== undefined);
  thread.user = undefined;
  return output;
}

/** A computed key is saved, since later turns are built on the conversation that it chose. */
async function resumableOf(flow: FlowRun, { node: { resumable }, path, frame }: Visit<AgentStep>): Promise<unknown> {
  if (typeof resumable !== "function") return resumable;
  return flow.decide(keyOf(path, "conversation"), "conversation", path, async () => {
    const key = await resumable({ ctx: flow.context(frame, path) });
    if (typeof key === "string" && key !== "") return key;
    throw new WorkflowError("bad-call", "its resumable gave no name; return a string that names the conversation");
  });
}

/** The conversation that a step shares with others, if any. */
function threadName({ node, path, frame }: Visit<AgentStep>, resumable: unknown): string | undefined {
  if (typeof resumable === "string") return `key ${resumable}`;
  if (resumable) return `step ${joinPath(withoutRounds(frame.item ?? ""), withoutNumbers(path))}`;
  return node.background || frame.lane !== undefined ? undefined : "foreground";
}

/** Each turn is a call. A retry is a new turn with the same prompt, from where the conversation stood before. */
async function converse(flow: FlowRun, visit: Visit<AgentStep>, thread: Thread, shared: boolean): Promise<unknown> {
  const { node, path, input } = visit;
  const { calls, hooks } = flow;
  const maxRetry = node.retry?.maxRetry ?? 0;
  let earlier: CallRecord[] = [];
  let prompt: string | undefined;
  let failures = 0;
  let started = false;

  for (let turn = 1; ; turn++) {
    const key = keyOf(path, `turn ${turn}`);
    const saved = calls.get(key);
    if (saved?.state === "failed") {
      const retried = calls.get(keyOf(path, `turn ${turn + 1}`)) !== undefined;
      // Later steps may be built on an optional step's `undefined`, so its count outlives the process.
      if (node.optional && ++failures > maxRetry && !retried) return undefined;
      if (retried || node.optional || tokensOf(flow, [...earlier, saved]) > (node.maxTokens ?? Infinity)) {
        earlier = [];
        continue;
      }
    }
    // A prompt that throws fails the try, so that `retry` and `optional` hold for it too.
    let unprompted: unknown;
    try {
      if (saved?.state !== "succeeded") prompt ??= await firstPrompt(flow, visit);
    } catch (error) {
      if (!node.optional && maxRetry === 0) {
        // The members beside it take their slots first.
        await flow.checkpoint();
        throw error;
      }
      unprompted = error;
    }
    const text = prompt ?? "";

    async function run(call: CallRecord): Promise<Json> {
      if (!started) hooks.beforeStep?.(path);
      await flow.checkpoint();
      if (!started && earlier.length === 0) hooks.onEvent({ type: "step-started", path, input });
      started = true;
      if (unprompted) throw unprompted;
      hooks.onTurn?.(node.name);
      return takeTurn(flow, visit, call, { prompt: text, earlier, more: shared });
    }

    let output: Json;
    try {
      output = await flow.work(key, { kind: "ask", label: path, args: { prompt: text }, run }, thread.last);
    } catch (error) {
      if (flow.crashed && calls.get(key)?.state === "open") {
        hooks.warn(`${path} did not finish, because no model request starts after a crash; a resume goes on with it`);
      }
      const failure = flow.failure(error);
      if (++failures <= maxRetry) {
        earlier = [];
        await flow.backOff(path, failures, failure, node.retry?.backoffMs);
        continue;
      }
      if (!node.optional) throw error;
      hooks.onEvent({ type: "step-failed", path, optional: true, error: failure.message, code: failure.code });
      return undefined;
    }

    const call = calls.get(key) as CallRecord;
    thread.last = call.id;
    const questionnaire = node.asks ? questionsIn(output) : undefined;
    if (!questionnaire) {
      if (started) hooks.onEvent({ type: "step-completed", path, output });
      return output;
    }
    earlier = [...earlier, call];
    prompt = formatAnswers(await askUser(flow, { ...visit, key: keyOf(path, `question ${turn}`) }, questionnaire));
  }
}

async function firstPrompt(flow: FlowRun, { node, path, frame, input }: Visit<AgentStep>): Promise<string> {
  const prompt = await flow.guest(() => node.prompt({ input: structuredClone(input), ctx: flow.context(frame, path) }));
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw new WorkflowError("bad-call", "its prompt is empty or not a string; return the text for the agent");
  }
  return node.asks ? `${prompt}\n\n${MAY_ASK}` : prompt;
}
