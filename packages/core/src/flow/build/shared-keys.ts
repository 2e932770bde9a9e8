import { childrenOf, walk } from "./tree.ts";
import type { FlowNode, WorkflowNode } from "./types.ts";

const REMEDY =
  "one conversation cannot be used at once, so use resumable: true, or a function that gives each its own key";

/** Why a fixed `resumable` key would be in use twice at once. */
export function sharedKeyProblem({ nodes }: WorkflowNode): string | undefined {
  for (const { node, path } of walk(nodes)) {
    if (node.kind === "foreach" && node.concurrency > 1) {
      const [key] = keysIn(node);
      if (key !== undefined) return `the concurrent items of ${path} share the resumable key ${key}; ${REMEDY}`;
    }
    if (node.kind === "parallel") {
      const keys = node.arms.flatMap((arm) => [...new Set(keysIn(arm))]);
      const key = keys.find((one, index) => keys.indexOf(one) !== index);
      if (key !== undefined) return `the arms of ${path} share the resumable key ${key}; ${REMEDY}`;
    }
  }
  return undefined;
}

/** A branch may let only one member through, so what is under it is left to the check at run time. */
function keysIn(node: FlowNode): string[] {
  if (node.kind === "agent") return typeof node.resumable === "string" ? [node.resumable] : [];
  return node.kind === "branch" ? [] : childrenOf(node).flatMap(keysIn);
}
