import { portable } from "../portable.ts";
import { WATCH, watchAsyncFunctions } from "../syntax/watch-async.ts";
import { enforceDeterminism } from "./determinism.ts";
import { strictJson } from "./json.ts";
import type { Program } from "./protocol.ts";
import { trackRejections } from "./rejections.ts";
import { guestRuntime } from "./runtime.ts";

function runtime(rejections: string): string {
  return `${portable(enforceDeterminism)}(); ${portable(guestRuntime)}.bind(null, ${portable(strictJson)}(), ${rejections})`;
}

export function buildProgram(body: string, filename: string, prelude: string, memoryBytes: number): Program {
  // Nothing breaks the line before the body, so the line numbers are the author's.
  const script = `(async function () {${body}\n})`;
  return {
    runtime: runtime("undefined"),
    prelude: `(${prelude.replace(/;\s*$/, "")}\n)`,
    script,
    filename,
    memoryBytes,
  };
}

/** The same program, with every promise followed. */
export function auditedProgram(program: Program): Program {
  return {
    ...program,
    runtime: runtime(`${portable(trackRejections)}("${WATCH}")`),
    prelude: watchAsyncFunctions(program.prelude),
    script: watchAsyncFunctions(program.script),
    memoryBytes: program.memoryBytes * 2,
  };
}
