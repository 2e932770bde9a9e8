import type { AnyNode } from "acorn";
import { ScriptError } from "./base/failures.ts";
import type { Json } from "./base/types.ts";
import { runScript } from "./run-script.ts";
import { locate, parseScript, parsing } from "./syntax/parse.ts";
import { cleanSource, findMeta, PARSE_OPTIONS } from "./syntax/source.ts";
import { acorn, keyOf, stringOf } from "./syntax/tree.ts";

/** The value of `export const meta = {...}`, which only imports may precede. The rest of the script is neither run nor checked. */
export async function readMeta(source: string, filename: string): Promise<Json | undefined> {
  const text = cleanSource(source, filename);
  const meta = findMeta(text);
  if (!meta) {
    if (/\bexport\b/.test(text)) parseScript(source, filename);
    return undefined;
  }
  const node = parsing(text, filename, () => acorn().parseExpressionAt(text, meta.value, PARSE_OPTIONS));
  const location = locate(text, meta.start, filename);
  // A comma after the literal begins the next declaration.
  const literal = node.type === "SequenceExpression" ? node.expressions[0] : node;
  if (literal?.type !== "ObjectExpression") {
    const message = "meta must be an object literal: export const meta = { ... }";
    // Error bad-meta: The script's `meta` is misplaced or invalid.
    throw new ScriptError({ code: "bad-meta", message, location });
  }
  return plainValue(literal) ?? evaluate(text, literal, filename, location);
}

/** `meta.name`, when the script has one that is written as a plain string. It never throws. */
export function declaredName(source: string): string | undefined {
  try {
    const text = cleanSource(source, "");
    const meta = findMeta(text);
    const node = meta && acorn().parseExpressionAt(text, meta.value, PARSE_OPTIONS);
    const literal = node?.type === "SequenceExpression" ? node.expressions[0] : node;
    if (literal?.type !== "ObjectExpression") return undefined;
    const name = literal.properties.findLast(
      (one) => one.type === "Property" && keyOf(one.key, one.computed) === "name",
    );
    return name?.type === "Property" ? stringOf(name.value) : undefined;
  } catch {
    return undefined;
  }
}

async function evaluate(text: string, literal: AnyNode, filename: string, location: string): Promise<Json> {
  const lines = text.slice(0, literal.start).replace(/[^\n]/g, "");
  const source = `return (${lines}${text.slice(literal.start, literal.end)})`;
  try {
    return await runScript(source, { functions: {}, filename, limits: { computeMs: 5000 } });
  } catch (cause) {
    if (!(cause instanceof ScriptError)) throw cause;
    const message = `meta is evaluated alone, without the rest of the script, and failed: ${cause.failure.message}`;
    throw new ScriptError({ code: "bad-meta", message, location: cause.failure.location ?? location }, { cause });
  }
}

/** Undefined when the value takes an interpreter to work out. */
function plainValue(node: AnyNode | null): Json | undefined {
  if (!node) return undefined;
  if (node.type === "ArrayExpression") {
    const items = node.elements.map(plainValue);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (node.type === "ObjectExpression") {
    const object: Record<string, Json> = {};
    for (const property of node.properties) {
      if (property.type !== "Property") return undefined;
      const key = keyOf(property.key, property.computed);
      const value = plainValue(property.value);
      if (key === undefined || key === "__proto__" || value === undefined) return undefined;
      object[key] = value;
    }
    return object;
  }
  if (node.type === "Literal" && (/^(true|false|null)$/.test(node.raw ?? "") || Number.isFinite(node.value))) {
    return node.value as Json;
  }
  return stringOf(node);
}
