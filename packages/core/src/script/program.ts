import { loadMeta } from "../catalog/meta.ts";
import type { Program } from "../engine/execute.ts";
import { readArgs, readHeader } from "../journal/saved-run.ts";
import { isObject, type Json } from "../json.ts";
import { runScript } from "./run-script.ts";

export const scriptProgram: Program = async (scope) => {
  const { store } = scope.execution.host;
  const { exit } = await loadMeta(readHeader(store).workflow, scope.inputs.main);
  const result = await runScript(scope, readArgs(store));
  const status = isObject(result) ? result.status : undefined;
  const exitCode = typeof status === "string" && Object.hasOwn(exit, status) ? (exit[status] as number) : 0;
  return { result, report: reportOf(result), exitCode };
};

export function reportOf(result: Json): string[] {
  const line = (value: Json): string => (typeof value === "string" ? value : JSON.stringify(value));
  return isObject(result) && Array.isArray(result.report) ? result.report.map(line) : [line(result)];
}
