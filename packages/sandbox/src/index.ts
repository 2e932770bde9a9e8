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
} from "./base/types.ts";
export { checkSyntax, importsOf, isHelper } from "./imports/inspect.ts";
export { type FileScan, type Scan, scanFiles, scanScript } from "./imports/scan.ts";
export { declaredName, readMeta } from "./meta.ts";
export { type RunScriptOptions, runScript } from "./run-script.ts";
export { openSandbox } from "./sandbox.ts";
