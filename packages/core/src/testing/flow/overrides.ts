import { ScriptedTurn } from "../../backends/scripted/scripted-model.ts";
import { WorkflowError } from "../../base/errors.ts";
import { walk } from "../../flow/build/tree.ts";
import type { Body, FlowNode, FunctionStep, StepArguments, WorkflowNode } from "../../flow/build/types.ts";

/** A function in place of the step's work, or `reply(value)` or `throws(error)`. */
// biome-ignore lint/suspicious/noExplicitAny: overrides go by name, so the compiler cannot know the step's input.
export type StepOverride = ((args: StepArguments<any>) => unknown) | ScriptedTurn;
export type StepOverrides = Readonly<Record<string, StepOverride>>;

export function requireSteps(workflow: WorkflowNode, option: string, names: string[], kinds: string[]): void {
  const known = new Set([...walk(workflow.nodes)].flatMap(({ node }) => (kinds.includes(node.kind) ? node.name : [])));
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined) return;
  const message = `${option} names the unknown step ${unknown}; it can name ${[...known].join(", ") || "none"}`;
  // Error unknown-step: No step has that name.
  throw new WorkflowError("unknown-step", message);
}

/** The workflow with a function step for each override. That keeps the schemas and policy of the real step. */
export function withOverrides(workflow: WorkflowNode, overrides: StepOverrides): WorkflowNode {
  requireSteps(workflow, "steps", Object.keys(overrides), [
    "function",
    "agent",
    "questionnaire",
    "interactive",
    "workflow",
    "map",
  ]);
  function replace(node: FlowNode): FlowNode {
    if ("arms" in node) return { ...node, arms: node.arms.map(replace) as Body[] };
    if ("body" in node) return { ...node, body: replace(node.body) as Body };
    if (Object.hasOwn(overrides, node.name)) return stub(node, overrides[node.name] as StepOverride);
    return node.kind === "workflow" ? { ...node, nodes: node.nodes.map(replace) } : node;
  }
  return { ...workflow, nodes: workflow.nodes.map(replace) };
}

function stub(step: FlowNode, override: StepOverride): FunctionStep {
  const { name, input, retry, maxDurationMs, optional } = step as FunctionStep;
  async function run(args: StepArguments): Promise<unknown> {
    if (!(override instanceof ScriptedTurn)) return override(args);
    await override.effect?.();
    if ("error" in override.does) throw override.does.error;
    return "text" in override.does ? override.does.text : override.does.answer;
  }
  return { kind: "function", name, input, output: outputOf(step), retry, maxDurationMs, optional, run };
}

function outputOf(node: FlowNode | undefined): FunctionStep["output"] {
  if (node?.kind === "workflow") return outputOf(node.nodes.at(-1));
  if (node?.kind === "agent") return node.output ?? { type: "string" };
  return node && "output" in node ? node.output : undefined;
}
