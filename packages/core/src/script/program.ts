import { isObject } from "../base/json.ts";
import { runsPushHook, setUpWorktree } from "../calls/setup.ts";
import { loadMeta } from "../catalog/meta.ts";
import type { Program } from "../engine/execute.ts";
import { reportOf } from "../engine/report.ts";
import { readArgs, readHeader } from "../journal/saved-run.ts";
import { runScript } from "./run-script.ts";

export const scriptProgram: Program = async (scope) => {
  const { store } = scope.execution.host;
  const { exit, setup = true } = await loadMeta(readHeader(store).workflow, scope.inputs.main);
  const args = readArgs(store);
  if (scope.workspace.worktree) await setUpWorktree(scope, setup || (await runsPushHook(scope, args.push === true)));
  const result = await runScript(scope, args);
  const status = isObject(result) ? result.status : undefined;
  const exitCode = typeof status === "string" && Object.hasOwn(exit, status) ? (exit[status] as number) : 0;
  return { result, report: reportOf(result), exitCode };
};
