import type { AnyNode, Token } from "acorn";
import { acorn, nodesOf } from "./tree.ts";

export const WATCH = "__sandboxWatch";

/**
 * Rewrites `async (a) => { ... }` as `(a) => { return watch((async () => { ... })()) }`, and so for each kind of async
 * function, because nothing else reveals the promise that one returns. Lines and the order of jobs stay as they were.
 */
export function watchAsyncFunctions(source: string): string {
  const tokens: Token[] = [];
  let program: AnyNode;
  try {
    program = acorn().parse(source, { ecmaVersion: "latest", preserveParens: true, onToken: tokens });
  } catch {
    // QuickJS ran it, so this is syntax that only QuickJS knows. Left as it is, the audit merely sees less.
    return source;
  }
  const keywords = tokens.filter((token) => source.slice(token.start, token.end) === "async").map(({ start }) => start);
  const edits: { at: number; remove: number; insert: string }[] = [];
  const methods = new Map<AnyNode, number>();
  const starts = new Set(keywords);

  for (const node of nodesOf(program)) {
    if (node.type === "MethodDefinition" || (node.type === "Property" && node.method))
      methods.set(node.value, node.start);
    if (!("async" in node && "body" in node) || !node.async || node.generator) continue;
    const start = methods.get(node) ?? node.start;
    // Only `static` can stand before the keyword.
    const keyword = starts.has(start) ? start : (keywords.find((at) => at > start) as number);
    const block = node.body.type === "BlockStatement";
    edits.push(
      { at: keyword, remove: "async".length, insert: "" },
      { at: node.body.start, remove: 0, insert: `${block ? "{ return " : ""}${WATCH}((async () => ` },
    );
    // An inner function that ends at the same place must close first.
    edits.unshift({ at: node.body.end, remove: 0, insert: `)())${block ? " }" : ""}` });
  }

  let text = "";
  let done = 0;
  for (const { at, remove, insert } of edits.sort((a, b) => a.at - b.at)) {
    text += source.slice(done, at) + insert;
    done = at + remove;
  }
  return text + source.slice(done);
}
