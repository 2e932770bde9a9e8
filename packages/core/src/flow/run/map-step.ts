import type { FlowNode } from "../build/types.ts";
import type { FlowRun, Visit } from "./flow-run.ts";

export async function runMap(
  flow: FlowRun,
  { node, path, frame }: Visit<FlowNode & { kind: "map" }>,
): Promise<unknown> {
  const { calls, hooks } = flow;
  const replayed = calls.get(path)?.state === "succeeded";
  if (!replayed) hooks.beforeStep?.(path);
  const output = await flow.decide(path, "map", path, () => {
    hooks.onMap?.({ type: "step-started", path, input: undefined });
    return node.map(flow.context(frame, path));
  });
  if (!replayed) hooks.onMap?.({ type: "step-completed", path, output });
  return output;
}
