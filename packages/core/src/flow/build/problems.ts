import { badHandOffs } from "./hand-offs.ts";
import { unknownOptions } from "./options.ts";
import { walk } from "./tree.ts";
import type { FlowNode, WorkflowNode } from "./types.ts";

/** Mistakes that `commit()` lets through, because such a workflow may still run. They fail a check, and a run warns. */
export function problemsOf(workflow: WorkflowNode): string[] {
  const { name, maxConcurrency } = workflow;
  const unknown = (node: FlowNode, what: string): string[] =>
    unknownOptions(node).map((text) => `${what} has the unknown option ${text}`);
  const problems = unknown(workflow, `the workflow ${name}`);
  for (const { node, path } of walk(workflow.nodes)) {
    problems.push(...unknown(node, path));
    if ("body" in node && node.body.kind === "workflow") problems.push(...unknown(node.body, `the body of ${path}`));
    if (node.kind === "foreach" && node.concurrency > maxConcurrency) {
      const above = `${path} has concurrency ${node.concurrency}, above maxConcurrency ${maxConcurrency} of ${name}`;
      problems.push(`${above}, which holds for the whole run; lower the first or raise the second`);
    }
  }
  return [...problems, ...badHandOffs(workflow)];
}

/** What a run warns of: the mistakes, and each nested `defaultModel` that overrules the outermost one. */
export function warningsOf(workflow: WorkflowNode): string[] {
  const { name, nodes, defaultModel: outermost } = workflow;
  const overruled = [...walk(nodes, { defaultModel: outermost })].flatMap(({ node, path, defaultModel }) => {
    if (node.kind !== "agent" || node.model || !outermost || defaultModel === outermost) return [];
    return `${path} uses the nearest defaultModel, ${defaultModel}, and not ${outermost} of ${name}; give the step a model, or remove one default`;
  });
  return [...problemsOf(workflow), ...overruled];
}
