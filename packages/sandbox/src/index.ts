export { checkSyntax, importsOf, isHelper } from "./imports/inspect.ts";
export { type RunScriptOptions, runScript } from "./run-script.ts";
export { openSandbox } from "./sandbox.ts";
export { declaredName, readMeta } from "./syntax/meta.ts";
export { type FileScan, type Scan, scanFiles, scanScript } from "./syntax/scan.ts";
export type {
  ImportFile,
  Json,
  Limits,
  Outcome,
  Request,
  Sandbox,
  SandboxOptions,
  ScriptFailure,
  ScriptFile,
  Step,
} from "./types.ts";
