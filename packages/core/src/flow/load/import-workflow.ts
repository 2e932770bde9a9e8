import { realpathSync } from "node:fs";
import { dirname, relative } from "node:path";
import { describeError, WorkflowError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { printingToStderr } from "../../base/stdout.ts";
import { readTextFile } from "../../catalog/folders.ts";
import type { WorkflowNode } from "../build/types.ts";
import { locate } from "../location.ts";
import { admitGuest } from "./host-process.ts";
import { evaluateWorkflow } from "./modules.ts";

/** One command looks at a file several times before it runs, and should run its top level once. */
const imported = new Map<string, { text: string; directory: string; workflow: WorkflowNode }>();

/** Runs the file's code. Errors name it relative to `cwd`. */
export async function importWorkflow(path: string, cwd: string): Promise<WorkflowNode> {
  const file = relative(cwd, path);
  const text = readTextFile(path, file, LIMITS.scriptBytes);
  const known = imported.get(path);
  const directory = process.cwd();
  if (known?.text === text && known.directory === directory) return known.workflow;

  const real = realpathSync(path);
  let workflow: WorkflowNode | undefined;
  const release = admitGuest();
  try {
    workflow = await printingToStderr(() => evaluateWorkflow(real));
  } catch (cause) {
    const location = locate(cause, dirname(real), cwd);
    const reason = describeError(cause).message.split("\n", 1)[0]?.trim();
    const place = location?.startsWith(`${file}:`) ? location : [file, location].filter(Boolean).join(": ");
    throw new WorkflowError("bad-workflow", `${place}: ${reason}`, { cause, location });
  } finally {
    release();
  }
  if (!workflow) {
    const remedy = "end it with: export default createWorkflow(…).then(…).commit()";
    throw new WorkflowError("bad-workflow", `${file}: its default export is not a workflow; ${remedy}`);
  }
  imported.set(path, { text, directory, workflow });
  return workflow;
}

/** The next import reads the file and its own imports afresh. */
export function forgetWorkflow(path: string): void {
  imported.delete(path);
}
