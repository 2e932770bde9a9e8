import type { Json, JsonObject } from "../../base/json.ts";
import { typedValue } from "../../calls/question.ts";
import type { AnswerCheck } from "../../sessions/answer.ts";
import type { InteractiveStep } from "../build/types.ts";
import { misfit, requireFit, toSaved } from "../values.ts";
import { type FlowRun, keyOf, type Visit } from "./flow-run.ts";
import { awaitUser } from "./question.ts";

/** The request is a call of its own, so every attempt shows the one that was built first. */
export async function runInteractive(flow: FlowRun, visit: Visit<InteractiveStep>): Promise<unknown> {
  const { node, path, frame, input } = visit;
  const { calls, hooks } = flow;
  const [requestKey, key] = [keyOf(path, "request"), keyOf(path, "response")];
  if (calls.get(requestKey)?.state !== "succeeded") {
    hooks.beforeStep?.(path);
    await flow.checkpoint();
    hooks.onEvent({ type: "step-started", path, input });
  }
  const request = (await flow.decide(requestKey, "request", path, async () => {
    const built = await node.buildRequest({ input: structuredClone(input), ctx: flow.context(frame, path) });
    requireFit("output", node.request, toSaved(built).output, "request");
    return built;
  })) as Json;

  const replayed = calls.get(key)?.state === "succeeded";
  const renderer = hooks.file === undefined ? undefined : { file: hooks.file, step: path };
  const output = await awaitUser(
    flow,
    { path, frame, key },
    {
      heading: node.description,
      shown: { schema: node.output as JsonObject, request, ...(renderer && { renderer }) },
      check: responseCheck(node.output),
      announce: (violation) => hooks.onEvent({ type: "interaction-requested", path, request, violation }),
    },
  );
  if (!replayed) hooks.onEvent({ type: "step-completed", path, output });
  return output;
}

/** Text is read as JSON first, since that is how the value from `render` travels. */
function responseCheck(schema: object): AnswerCheck {
  return (given) => {
    const typed = typeof given === "string" ? typedValue(given) : undefined;
    const isWord = typeof typed === "boolean" && String(typed) !== given;
    const readings = (isWord ? [given, typed] : [typed, given]).filter((one) => one !== undefined);
    const problems = readings.map((one) => misfit(schema, one));
    if (problems.includes(undefined)) return { accepted: true, answer: readings[problems.indexOf(undefined)] as Json };
    return { accepted: false, problem: problems[0] ?? "the answer is missing" };
  };
}
