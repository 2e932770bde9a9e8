import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { Journal } from "../../journal/journal.ts";
import { walk, withoutNumbers } from "../build/tree.ts";
import type { FlowNode, WorkflowNode } from "../build/types.ts";
import { questionsIn } from "../questions/agent-protocol.ts";
import { fromSaved, misfit } from "../values.ts";

/** The kind of node that makes a call, by the word in its key or else by the call's kind. */
const MADE_BY: Record<string, FlowNode["kind"]> = {
  step: "function",
  map: "map",
  turn: "agent",
  question: "agent",
  conversation: "agent",
  request: "interactive",
  response: "interactive",
  form: "questionnaire",
  arms: "branch",
  again: "loop",
  items: "foreach",
};

/** Holds what earlier attempts saved against the file as it is now, before anything more is spent. */
export function checkSavedSteps(journal: Journal, workflow: WorkflowNode): void {
  const nodes = new Map([...walk(workflow.nodes)].map(({ path, node }) => [path, node]));
  const orphans = [];
  for (const call of journal.callsOf(0)) {
    const [path = "", part] = call.key.split("//");
    const node = nodes.get(withoutNumbers(path));
    const kind = MADE_BY[part?.split(" ")[0] ?? call.kind];
    if (call.state === "open" && node?.kind !== kind) orphans.push(call);
    if (call.state !== "succeeded") continue;

    let problem: string | undefined;
    if (!node) problem = "the workflow has no such step now";
    else if (node.kind !== kind) problem = `it was of the kind ${kind}, and is now of the kind ${node.kind}`;
    else if (!/^(question|conversation|request)/.test(part ?? ""))
      problem = resultProblem(node, JSON.parse(journal.result(call)));
    if (problem === undefined) continue;
    const message = `the saved step ${path} no longer fits the workflow: ${problem}; undo that edit, or start a new run`;
    // Error workflow-changed: A saved step does not fit the edited file.
    throw new WorkflowError("workflow-changed", message);
  }
  // Nobody should be asked a question that the file has lost.
  for (const call of orphans) journal.cancel(call);
}

function resultProblem(node: FlowNode, result: { output?: unknown }): string | undefined {
  if (node.kind === "branch") {
    const lost = (result.output as string[]).find((name) => !node.arms.some((arm) => arm.name === name));
    return lost && `it chose the arm ${lost}, which is gone`;
  }
  if (node.kind === "agent" && node.asks && questionsIn(result)) return undefined;
  if (node.kind === "map" || node.kind === "workflow" || "arms" in node || "body" in node) return undefined;
  const problem = misfit(
    node.output ?? (node.kind === "agent" ? { type: "string" } : undefined),
    node.kind === "function" ? fromSaved(result as Json) : result,
  );
  return problem && `its saved output does not fit the schema (${problem})`;
}
