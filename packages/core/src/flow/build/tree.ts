import type { Body, FlowNode, WorkflowNode } from "./types.ts";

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

/** Calls `visit` for every step and construct in a workflow, or under these nodes, parents first. */
export function forEachNode(within: WorkflowNode | readonly FlowNode[], visit: (node: FlowNode) => void): void {
  for (const { node } of walk("nodes" in within ? within.nodes : within)) visit(node);
}

/** The name of every step and construct in a workflow, or under these nodes. */
export function collectNodeNames(within: WorkflowNode | readonly FlowNode[]): Set<string> {
  const names = new Set<string>();
  forEachNode(within, ({ name }) => names.add(name));
  return names;
}

export function nodeName({ name }: FlowNode): string {
  return name;
}

/** The paths under these nodes that `wanted` may mean, if it names arms without the `branch` around them. */
export function withBranches(nodes: readonly FlowNode[], wanted: string): string[] {
  const [segment = "", ...rest] = wanted.split("/");
  const name = withoutNumbers(segment);
  const own = nodes.find((node) => node.name === name);
  if (!own) {
    const branches = nodes.filter((node) => node.kind === "branch" && node.arms.some((arm) => arm.name === name));
    return branches.flatMap((branch) => withBranches([branch], `${branch.name}/${wanted}`));
  }
  return rest.length === 0 ? [segment] : withBranches(childrenOf(own), rest.join("/")).map((it) => `${segment}/${it}`);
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
