import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { createWorkflowerRuntime, type WorkflowerRuntime } from "@workflows/pi-extension";
import { Type } from "typebox";

const GOOD_ENOUGH = 4;
const MAX_REWORKS = 3;

/** Code decides whether to go round again. The model only supplies the rating. */
async function route(wf: WorkflowerRuntime): Promise<{ text: string; handedOff: boolean }> {
  const rating = await wf.state.getValue("review.rating");
  if (typeof rating !== "number") throw new Error("No review has saved a number as review.rating. Tell the user.");
  const reworks = Number((await wf.state.getValue("rework.count")) ?? 0);
  if (rating >= GOOD_ENOUGH || reworks >= MAX_REWORKS) {
    const verdict = rating >= GOOD_ENOUGH ? "Accepted" : `Not accepted after ${reworks} reworks`;
    return { text: `${verdict}, with ${rating} of 5. The user can finish with /next.`, handedOff: false };
  }
  const handoff = await wf.handoff("feature-rework");
  if (!handoff.ok) throw new Error(handoff.message);
  await wf.state.set("rework.count", reworks + 1);
  // Otherwise a review that saved no rating would be routed on this one.
  await wf.state.set("review.rating", null);
  return { text: `Rated ${rating} of 5, so rework ${reworks + 1} of ${MAX_REWORKS} begins.`, handedOff: true };
}

export function registerRouter(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "feature_route",
    label: "Route the feature",
    description: "Accept the feature or send it back for rework. Call it only when a workflow step says so.",
    parameters: Type.Object({}),
    async execute(_id, _params, _signal, _onUpdate, ctx) {
      const { text, handedOff } = await route(createWorkflowerRuntime(pi, ctx));
      return { content: [{ type: "text", text }], details: {}, terminate: handedOff };
    },
  });
}
