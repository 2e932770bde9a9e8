import type { AnyNode } from "acorn";
import { acorn, nodesOf } from "../syntax/tree.ts";
import { DEFAULT_VARIABLE, declaredBy } from "./bindings.ts";
import type { LinkedFile } from "./link.ts";

/**
 * A linked file as the source of a function. Called on an object of its imports, that gives the file's body as an async
 * function. An imported file's body returns a getter for each variable that it exports. Every line keeps its number.
 *
 * `with` makes the imports live bindings, so that no name in the author's code has to be rewritten.
 */
export function toFunction(linked: LinkedFile, isScript: boolean): string {
  const { text, program, exports } = linked;
  let body = "";
  let done = 0;
  for (const node of program.body) {
    body += text.slice(done, node.start) + withoutModuleSyntax(node, sourceOf(node, text));
    done = node.end;
  }
  body += text.slice(done);
  const own = [...exports.values()].filter(({ from }) => from === linked);
  const getters = own.map(({ variable }) => `[${JSON.stringify(variable)}]: () => ${variable}`);
  const whole = isScript ? `${body}\n` : `"use strict";${body}\n;return [{ ${getters.join()} }]`;
  return `(function () { with (this) return async function () {${whole}} })`;
}

/** Inside `with`, QuickJS cannot compile `name?.()`, so that becomes a call of a method. */
function sourceOf(statement: AnyNode, text: string): string {
  const source = text.slice(statement.start, statement.end);
  if (!/\?\.\s*\(/.test(source)) return source;
  const parentheses = [...nodesOf(statement)].flatMap((node) =>
    node.type === "CallExpression" && node.optional && node.callee.type === "Identifier"
      ? text.indexOf("(", node.callee.end) - statement.start
      : [],
  );
  return source.replace(/\(/g, (one, at) => (parentheses.includes(at) ? "call(void 0," : one));
}

function withoutModuleSyntax(node: AnyNode, source: string): string {
  // The semicolon keeps the statements before and after apart.
  const blank = (length: number): string => `;${source.slice(0, length).replace(/[^\n]/g, "")}`;
  if (node.type === "ExportDefaultDeclaration") {
    const [, keyword] = acorn().tokenizer(source, { ecmaVersion: "latest", sourceType: "module" });
    const end = keyword?.end as number;
    const rest = source.slice(end);
    const named = declaredBy(node)[0] !== DEFAULT_VARIABLE;
    return named ? blank(end) + rest : `${blank(end)}const ${DEFAULT_VARIABLE} =${rest};`;
  }
  if (node.type === "ExportNamedDeclaration" && node.declaration) return `;${source.slice("export".length)}`;
  return /^(Import|Export)/.test(node.type) ? blank(source.length) : source;
}
