export { runScript } from "./run-script.ts";
export { openSandbox } from "./sandbox.ts";
export { declaredName, readMeta } from "./syntax/meta.ts";
export { checkSyntax } from "./syntax/parse.ts";
export { type Scan, scanScript } from "./syntax/scan.ts";
export type { Json, Limits, Outcome, Request, Sandbox, SandboxOptions, ScriptFailure, Step } from "./types.ts";
