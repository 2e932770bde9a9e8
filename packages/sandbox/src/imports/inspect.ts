import { ScriptError } from "../base/failures.ts";
import type { ImportFile, ScriptFailure } from "../base/types.ts";
import { parseLoosely } from "../syntax/parse.ts";
import { type Bindings, readBindings } from "./bindings.ts";
import { link } from "./link.ts";

/** Checks a script and the files that it imports. Throws an error that has a `code`, and the file and line in its message. */
export function checkSyntax(source: string, filename: string, importFile?: ImportFile): void {
  link({ source, filename }, importFile);
}

export function syntaxFailure(source: string, filename: string, importFile?: ImportFile): ScriptFailure | undefined {
  try {
    checkSyntax(source, filename, importFile);
    return undefined;
  } catch (error) {
    if (error instanceof ScriptError) return error.failure;
    throw error;
  }
}

/** What a script or an imported file names after `from` or `import`. One that does not parse names nothing. */
export function importsOf(source: string): string[] {
  const needs = /\b(?:import|from)\s*["'{*/]|\bimport\s/.test(source) ? bindingsOf(source)?.needs : undefined;
  return [...new Set(needs?.map(({ specifier }) => specifier))];
}

/** Whether a file is there to be imported: it has exports, and `meta` is not among them. It never throws. */
export function isHelper(source: string): boolean {
  if (!/\bexport\b/.test(source) || /^\s*export\s+(?:const|let|var)\s+meta\b/m.test(source)) return false;
  const found = bindingsOf(source);
  if (!found) return /^export\s+(?:async|class|const|default|function|let|[{*])/m.test(source);
  return !found.exports.has("meta") && found.exports.size + found.reexports.length + found.stars.length > 0;
}

function bindingsOf(source: string): Bindings | undefined {
  try {
    return readBindings(parseLoosely(source));
  } catch {
    return undefined;
  }
}
