import type { AgentToolResult, ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { TUnsafe } from "typebox";
import type { JsonValue } from "../base/types.ts";
import { createWorkflowerRuntime, orThrow } from "./runtime.ts";

/** Both generations of Pi take plain JSON Schema, which spares the package root an import that only Pi can resolve. */
function parameters<T>(properties: Record<keyof T, object>): TUnsafe<T> {
  return { type: "object", properties, required: Object.keys(properties) } as unknown as TUnsafe<T>;
}

function reply(text: string, details: unknown): AgentToolResult<unknown> {
  return { content: [{ type: "text", text }], details };
}

const key = { type: "string", description: "A flat key, such as review.rating" };

// A refusal is thrown, because Pi 0.73 ignores a returned `isError`.
export function registerTools(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "workflower_handoff",
    label: "Workflow handoff",
    description:
      "Leave the active workflow and start another in the same garden. Call it only when the step tells you to, once, as your last action. Writing /wf:<id> in a reply starts nothing.",
    parameters: parameters<{ workflowId: string }>({ workflowId: { type: "string", description: "What to start" } }),
    async execute(_id, { workflowId }, _signal, _onUpdate, ctx) {
      const result = await orThrow(createWorkflowerRuntime(pi, ctx).handoff(workflowId));
      return { ...reply(result.message, result), terminate: true };
    },
  });
  pi.registerTool({
    name: "workflower_state_set",
    label: "Set garden state",
    description:
      "Save a small fact that later steps of this garden need, such as a rating or a decision. Reports, plans and diffs belong in output files.",
    parameters: parameters<{ key: string; value: unknown }>({
      key,
      value: { description: "Any JSON value. Send numbers, booleans and lists as such, not inside a string." },
    }),
    async execute(_id, { key, value }, _signal, _onUpdate, ctx) {
      const result = await orThrow(createWorkflowerRuntime(pi, ctx).state.set(key, value as JsonValue));
      return reply(result.message, result);
    },
  });
  pi.registerTool({
    name: "workflower_state_get",
    label: "Get garden state",
    description: "Read one fact that an earlier step of this garden saved.",
    parameters: parameters<{ key: string }>({ key }),
    async execute(_id, { key }, _signal, _onUpdate, ctx) {
      const result = await orThrow(createWorkflowerRuntime(pi, ctx).state.get(key));
      return reply(result.entry ? `${key} = ${JSON.stringify(result.entry.value)}` : `${key} is not set.`, result);
    },
  });
  pi.registerTool({
    name: "workflower_state_list",
    label: "List garden state",
    description: "List the keys of the facts saved in this garden.",
    parameters: parameters({}),
    async execute(_id, _params, _signal, _onUpdate, ctx) {
      const { keys } = await orThrow(createWorkflowerRuntime(pi, ctx).state.list());
      return reply(keys.join("\n") || "No garden state is set.", { ok: true, keys });
    },
  });
}
