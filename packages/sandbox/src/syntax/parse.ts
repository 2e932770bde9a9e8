import type { AnyNode, Options, Program } from "acorn";
import { ScriptError } from "../base/failures.ts";
import type { ScriptFailure } from "../base/types.ts";
import { cleanSource, functionBody, PARSE_OPTIONS } from "./source.ts";
import { acorn, nodesOf } from "./tree.ts";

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

export interface Parsed {
  /** The cleaned source, which the offsets refer to. */
  text: string;
  program: Program;
}

export function parseScript(source: string, filename: string): Parsed {
  const text = functionBody(source, filename);
  return parse(text, filename, PARSE_OPTIONS, (node, top) => importRefusal(node, top) ?? exportRefusal(node));
}

/** An imported file is an ordinary JavaScript module. */
export function parseModule(source: string, filename: string): Parsed {
  return parse(cleanSource(source, filename), filename, { ecmaVersion: "latest", sourceType: "module" }, importRefusal);
}

/** Takes a script as well as a module, and refuses no import or export. */
export function parseLoosely(source: string): Program {
  return acorn().parse(cleanSource(source, ""), PARSE_OPTIONS);
}

type Refusal = (node: AnyNode, top: Set<AnyNode>) => ScriptFailure | undefined;

function parse(text: string, filename: string, options: Options, refusal: Refusal): Parsed {
  const program = parsing(text, filename, () => acorn().parse(text, options));
  const top = new Set(program.body);
  for (const node of /\b(?:import|export)\b/.test(text) ? nodesOf(program) : []) {
    const failure = refusal(node, top);
    if (failure) throw new ScriptError({ ...failure, location: locate(text, node.start, filename) });
  }
  return { text, program };
}

function importRefusal(node: AnyNode, top: Set<AnyNode>): ScriptFailure | undefined {
  const refuse = (message: string): ScriptFailure => ({ code: "script-syntax", message });
  if (node.type === "ImportExpression" || (node.type === "ImportDeclaration" && !top.has(node))) {
    return refuse('a script cannot import while it runs; write import { name } from "./file.js" at the top level');
  }
  if (node.type === "MetaProperty" && node.meta.name === "import") {
    return refuse("import.meta is not available, because a script runs from a saved copy of its files");
  }
  if (node.type === "ImportAttribute")
    return refuse("only JavaScript can be imported; export the data from a .js file");
  return undefined;
}

function exportRefusal(node: AnyNode): ScriptFailure | undefined {
  if (!node.type.startsWith("Export")) return undefined;
  const declaration = node.type === "ExportNamedDeclaration" ? node.declaration : undefined;
  const names = declaration?.type === "VariableDeclaration" ? declaration.declarations : [];
  return names.some(({ id }) => id.type === "Identifier" && id.name === "meta")
    ? {
        code: "bad-meta",
        message: "meta must be declared as `export const meta = { ... }`, before any other code except imports",
      }
    : {
        code: "script-syntax",
        message:
          "a script exports only `meta`, and after that a default; remove this `export`, and `return` the result",
      };
}
