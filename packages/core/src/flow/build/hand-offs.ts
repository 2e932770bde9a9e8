// Follows the declared schemas through a workflow. Whatever has no schema, or an unusual one, is taken to fit.
import { joinPath } from "./tree.ts";
import type { Body, FlowNode, WorkflowNode } from "./types.ts";

interface Shape {
  type?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: unknown;
  patternProperties?: unknown;
}

/** A value on its way to the next node. */
interface Passed {
  shape?: Shape;
  from: string;
}

/** Each place where an input schema cannot take what comes before it. */
export function badHandOffs(workflow: WorkflowNode): string[] {
  const problems = new Set<string>();

  function take(node: Body, path: string, { shape, from }: Passed): void {
    const reason = "input" in node && conflict(shape, node.input, "it");
    if (reason) problems.add(`${path} cannot take ${from}: ${reason}; change a schema, or put a .map() between them`);
  }

  function sequence(nodes: readonly FlowNode[], outer: string, given: Passed): Passed {
    return nodes.reduce((last, node) => through(node, joinPath(outer, node.name), last), given);
  }

  function body(node: Body, path: string, given: Passed): Passed {
    if (node.kind !== "workflow") return sequence([node], path, given);
    take(node, path, given);
    return sequence(node.nodes, path, { ...given, shape: given.shape ?? node.input });
  }

  function through(node: FlowNode, path: string, given: Passed): Passed {
    const gives = (shape?: Shape): Passed => ({ shape, from: `the output of ${path}` });
    if (node.kind === "map") return gives();
    if (node.kind === "workflow") return body(node, path, given);
    if ("arms" in node) {
      const outputs = node.arms.map((arm) => [arm.name, sequence([arm], path, given).shape ?? {}]);
      return gives({ type: "object", properties: Object.fromEntries(outputs) });
    }
    if (node.kind === "loop") {
      const last = body(node.body, path, given);
      if (node.maxIterations > 1) body(node.body, path, { ...last, from: `${last.from} in the round before` });
      return last;
    }
    if (node.kind === "foreach") {
      const list = node.selector ? undefined : given.shape;
      const reason = conflict(list, { type: "array" }, "it");
      if (reason) problems.add(`${path} cannot take ${given.from}: ${reason}; give it a selector`);
      const item = { shape: list?.items, from: `an item of ${given.from}` };
      return gives({ type: "array", items: body(node.body, path, node.feedback ? given : item).shape });
    }
    take(node, path, given);
    return gives(node.output ?? (node.kind === "agent" ? { type: "string" } : undefined));
  }

  sequence(workflow.nodes, "", { shape: workflow.input, from: "the workflow's input" });
  return [...problems];
}

/** Why no value that `given` describes fits `needed`. */
function conflict(given: Shape | undefined, needed: Shape | undefined, where: string): string | undefined {
  if (!given || !needed) return undefined;
  const [offers, needs] = [membersOf(given), membersOf(needed)];
  if (offers[0] !== given || needs[0] !== needed) {
    const reasons = offers.flatMap((offer) => needs.map((need) => conflict(offer, need, where)));
    return reasons.every(Boolean) ? reasons[0] : undefined;
  }
  const [has, wants] = [given, needed].map(({ type }) => (type === "integer" ? "number" : type));
  if (typeof has !== "string" || typeof wants !== "string") return undefined;
  if (has !== wants) return `${where} is of the type ${has}, and ${wants} is needed`;
  if ("const" in given && "const" in needed && given.const !== needed.const) {
    return `${where} is ${JSON.stringify(given.const)}, and ${JSON.stringify(needed.const)} is needed`;
  }
  if (has === "array") return conflict(given.items, needed.items, `an item of ${where}`);
  const { properties, additionalProperties, patternProperties } = given;
  if (!properties || additionalProperties || patternProperties) return undefined;
  const closed = needed.additionalProperties === false && !needed.patternProperties;
  for (const name of new Set([...(needed.required ?? []), ...(given.required ?? [])])) {
    if (!Object.hasOwn(properties, name)) return `${where} has no field ${name}`;
    if (closed && !Object.hasOwn(needed.properties ?? {}, name))
      return `${where} has the field ${name}, which is not allowed`;
    const reason = conflict(properties[name], needed.properties?.[name], `the field ${name}`);
    if (reason) return reason;
  }
  return undefined;
}

function membersOf(shape: Shape): Shape[] {
  const literal = (value: unknown): Shape => ({ const: value, type: value === null ? "null" : typeof value });
  return shape.anyOf ?? shape.enum?.map(literal) ?? [shape];
}
