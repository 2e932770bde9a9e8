import { ScriptError } from "../base/failures.ts";
import { portable } from "../base/portable.ts";
import type { FileLinks, Link, Program } from "../base/protocol.ts";
import type { SandboxOptions } from "../base/types.ts";
import { type LinkedFile, link, type Origin } from "../imports/link.ts";
import { toFunction } from "../imports/to-function.ts";
import { functionBody } from "../syntax/source.ts";
import { WATCH, watchAsyncFunctions } from "../syntax/watch-async.ts";
import { enforceDeterminism } from "./determinism.ts";
import { strictJson } from "./json.ts";
import { guestLinker } from "./linker.ts";
import { trackRejections } from "./rejections.ts";
import { guestRuntime } from "./runtime.ts";

function runtime(rejections: string, links: FileLinks[] | undefined): string {
  const linker = links && `${portable(guestLinker)}(${JSON.stringify(links)})`;
  return `${portable(enforceDeterminism)}(); ${portable(guestRuntime)}.bind(null, ${portable(strictJson)}(), ${rejections}, ${linker})`;
}

export function buildProgram(options: SandboxOptions, memoryBytes: number): Program {
  const { source, filename, prelude = "() => ({})" } = options;
  // Nothing breaks the line before the body, so the line numbers are the author's.
  const alone = { filename, code: `(async function () {${functionBody(source, filename)}\n})` };
  const linked = linkImports(options);
  const links = linked && linksOf(linked);
  const files = linked?.map((one) => {
    const { filename, library } = one.file;
    return { filename, library, code: toFunction(one, one === linked.at(-1)) };
  });
  return {
    runtime: runtime("undefined", links),
    prelude: `(${prelude.replace(/;\s*$/, "")}\n)`,
    files: files ?? [alone],
    links,
    memoryBytes,
  };
}

/** The same program, with every promise followed. */
export function auditedProgram(program: Program): Program {
  return {
    ...program,
    runtime: runtime(`${portable(trackRejections)}("${WATCH}")`, program.links),
    prelude: watchAsyncFunctions(program.prelude),
    files: program.files.map((file) => ({ ...file, code: watchAsyncFunctions(file.code) })),
    memoryBytes: program.memoryBytes * 2,
  };
}

function linkImports({ source, filename, importFile }: SandboxOptions): LinkedFile[] | undefined {
  if (!/\bimport\b/.test(source)) return undefined;
  try {
    const linked = link({ source, filename }, importFile);
    return linked.length > 1 ? linked : undefined;
  } catch (error) {
    // With its imports left in, the script does not compile, and its first step then ends with this failure.
    if (error instanceof ScriptError) return undefined;
    throw error;
  }
}

function linksOf(files: LinkedFile[]): FileLinks[] {
  const list = (names: Map<string, Origin>): Link[] =>
    [...names].map(([name, { from, variable }]) => [name, files.indexOf(from), variable]);
  return files.map(({ file, imports, exports }) => ({
    library: file.library,
    imports: list(imports),
    exports: list(exports).sort(([a], [b]) => (a < b ? -1 : 1)),
  }));
}
