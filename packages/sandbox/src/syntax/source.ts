import type { Options } from "acorn";
import { ScriptError } from "../base/failures.ts";
import { acorn } from "./tree.ts";

// Imports and exports are let through, so that we can link them, or refuse them in better words.
export const PARSE_OPTIONS: Options = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

const MAX_BYTES = 2 ** 20;

/** The script without the traces of how it was saved. Every line keeps its number. */
export function cleanSource(source: string, filename: string): string {
  if (Buffer.byteLength(source) > MAX_BYTES) {
    const message = `${filename} is over the limit of 1 MB for a script; keep large data in files`;
    // Error script-too-large: A script's source is over its limit.
    throw new ScriptError({ code: "script-too-large", message });
  }
  return source
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*)#!/, "$1//");
}

/** Where the next token starts. */
function skipTrivia(text: string, from: number): number {
  const trivia = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
  let at = from;
  for (trivia.lastIndex = at; trivia.test(text); ) at = trivia.lastIndex;
  return at;
}

/** Where the first token after any import statements starts. Such a statement ends with its only string outside braces. */
function skipImports(text: string): number {
  const token = /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|[\p{ID_Continue}$]+|[{},*;]/uy;
  let at = skipTrivia(text, 0);
  let place: "between" | "statement" | "braces" = "between";
  for (;;) {
    token.lastIndex = at;
    const match = token.exec(text);
    if (!match) return at;
    const [word] = match;
    if (place === "between" && word !== "import" && word !== ";") return at;
    if (word === "{") place = "braces";
    else if (word === "}" || (place === "between" && word === "import")) place = "statement";
    else if (place === "statement" && match.groups?.string) place = "between";
    at = skipTrivia(text, token.lastIndex);
  }
}

/** Finds a leading `export const meta =` without a parser, which a run then need not load. */
export function findMeta(text: string): { start: number; value: number } | undefined {
  const start = skipImports(text);
  let at = start;
  for (const token of [/export\b/y, /const\b/y, /meta\b/y, /=/y]) {
    token.lastIndex = at;
    if (!token.test(text)) return undefined;
    at = skipTrivia(text, token.lastIndex);
  }
  return { start, value: at };
}

const MAIN = "__main";

/**
 * The script as the body of a function, with the `export` of its meta blanked. TypeScript allows no `return` at the top
 * level, so a script that has a meta may instead export a function as its default, whose result is then the script's.
 */
export function functionBody(source: string, filename: string): string {
  const text = cleanSource(source, filename);
  const meta = findMeta(text);
  if (!meta) return text;
  const body = `${text.slice(0, meta.start)}      ${text.slice(meta.start + "export".length)}`;
  const { start, end } = (/\bexport\s+default\b/.test(body) && defaultExportIn(body)) || {};
  if (start === undefined) return body;
  const declared = body.slice(start, end).replace(/^export(\s+)default/, (_, gap) => `;const${gap}${MAIN} =`);
  return `${body.slice(0, start)}${declared};${body.slice(end)}\n;return typeof ${MAIN} === "function" ? ${MAIN}() : ${MAIN};`;
}

function defaultExportIn(text: string): { start: number; end: number } | undefined {
  try {
    return acorn()
      .parse(text, PARSE_OPTIONS)
      .body.find(({ type }) => type === "ExportDefaultDeclaration");
  } catch {
    return undefined; // The parse that follows says where.
  }
}
