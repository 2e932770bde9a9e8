import { createRequire } from "node:module";
import type * as Acorn from "acorn";

/** Loaded on first use, since a script that runs well is never parsed on the host. */
export function acorn(): typeof Acorn {
  return createRequire(import.meta.url)("acorn");
}

/** Every node, parents first. */
export function* nodesOf(root: Acorn.AnyNode): Generator<Acorn.AnyNode> {
  const pending: unknown[] = [root];
  while (pending.length > 0) {
    const value = pending.pop() as Acorn.AnyNode;
    if (typeof value.type === "string") yield value;
    for (const child of Object.values(value).reverse()) if (child && typeof child === "object") pending.push(child);
  }
}

/** The text of a string that is written out in full. */
export function stringOf(node: Acorn.AnyNode | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return undefined;
}

/** The name in `a.name`, `a["name"]` or `{ name: a }`. */
export function keyOf(key: Acorn.AnyNode, computed: boolean): string | undefined {
  return key.type === "Identifier" && !computed ? key.name : stringOf(key);
}
