import type { AnyNode, Options, Program } from "acorn";
import { ScriptError } from "../failures.ts";
import type { ScriptFailure } from "../types.ts";
import { functionBody } from "./source.ts";
import { acorn, nodesOf } from "./tree.ts";

// Imports and exports are let through, so that we can refuse them in better words.
export const PARSE_OPTIONS: Options = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

export function locate(text: string, offset: number, filename: string): string {
  return `${filename}:${text.slice(0, offset).split("\n").length}`;
}

/** Runs a parser, and gives its syntax error the author's file and line. */
export function parsing<T>(text: string, filename: string, parse: () => T): T {
  try {
    return parse();
  } catch (cause) {
    const { message, pos } = cause as SyntaxError & { pos?: number };
    if (pos === undefined) throw cause;
    const early = pos >= text.length;
    const reason = early
      ? "the script ends too early; look for an unclosed bracket"
      : message.replace(/ \(\d+:\d+\)$/, "");
    const location = locate(text, early ? text.trimEnd().length : pos, filename);
    throw new ScriptError({ code: "script-syntax", message: `syntax error: ${reason}`, location }, { cause });
  }
}

function refusal(node: AnyNode): ScriptFailure | undefined {
  if (node.type.startsWith("Import")) {
    const message = "a script cannot import modules; use its globals, and run other code through a call";
    return { code: "script-syntax", message };
  }
  if (!node.type.startsWith("Export")) return undefined;
  const declaration = node.type === "ExportNamedDeclaration" ? node.declaration : undefined;
  const names = declaration?.type === "VariableDeclaration" ? declaration.declarations : [];
  return names.some(({ id }) => id.type === "Identifier" && id.name === "meta")
    ? { code: "bad-meta", message: "meta must be declared as `export const meta = { ... }`, before any other code" }
    : { code: "script-syntax", message: "a script exports only `meta`; remove this `export`, and `return` the result" };
}

export function parseScript(source: string, filename: string): Program {
  const text = functionBody(source, filename);
  const program = parsing(text, filename, () => acorn().parse(text, PARSE_OPTIONS));
  if (!/\b(?:import|export)\b/.test(text)) return program;
  for (const node of nodesOf(program)) {
    const failure = refusal(node);
    if (failure) throw new ScriptError({ ...failure, location: locate(text, node.start, filename) });
  }
  return program;
}

/** Throws an error that has a `code`, and the file and line in its message. */
export function checkSyntax(source: string, filename: string): void {
  parseScript(source, filename);
}

export function syntaxFailure(source: string, filename: string): ScriptFailure | undefined {
  try {
    parseScript(source, filename);
    return undefined;
  } catch (error) {
    if (error instanceof ScriptError) return error.failure;
    throw error;
  }
}
