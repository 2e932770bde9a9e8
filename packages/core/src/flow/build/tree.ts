import type { Body, FlowNode } from "./types.ts";

/** A body that is a workflow adds no segment of its own to a path. */
function nodesOf(body: Body): readonly FlowNode[] {
  return body.kind === "workflow" ? body.nodes : [body];
}

/** The nodes whose paths are one segment longer. */
export function childrenOf(node: FlowNode): readonly FlowNode[] {
  if (node.kind === "workflow") return node.nodes;
  if ("arms" in node) return node.arms;
  return "body" in node ? nodesOf(node.body) : [];
}

export interface Placed {
  node: FlowNode;
  /** Without rounds and item numbers. */
  path: string;
  /** The `defaultModel` of the nearest workflow that has one. */
  defaultModel?: string;
  /** Whether a `foreach` encloses it. */
  perItem: boolean;
}

/** Every node under these, parents first. */
export function* walk(nodes: readonly FlowNode[], outer: Partial<Placed> = {}): Generator<Placed> {
  for (const node of nodes) {
    const path = joinPath(outer.path ?? "", node.name);
    const { defaultModel, perItem = false } = outer;
    yield { node, path, defaultModel, perItem };
    const inner = "body" in node ? node.body : node;
    yield* walk(childrenOf(node), {
      path,
      defaultModel: (inner.kind === "workflow" && inner.defaultModel) || defaultModel,
      perItem: perItem || node.kind === "foreach",
    });
  }
}

export function joinPath(outer: string, name: string): string {
  return outer === "" ? name : `${outer}/${name}`;
}

export function withoutRounds(path: string): string {
  return path.replace(/#\d+/g, "");
}

export function withoutNumbers(path: string): string {
  return path.replace(/[#@]\d+/g, "");
}
