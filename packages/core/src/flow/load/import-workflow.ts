import { realpathSync } from "node:fs";
import { dirname, relative } from "node:path";
import { createJiti } from "jiti";
import * as typebox from "typebox";
import * as compile from "typebox/compile";
import * as format from "typebox/format";
import * as schema from "typebox/schema";
import * as value from "typebox/value";
import { describeError, WorkflowError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { printingToStderr } from "../../base/stdout.ts";
import { readTextFile } from "../../catalog/folders.ts";
import type { WorkflowNode } from "../build/types.ts";
import * as flow from "../index.ts";
import { locate } from "../location.ts";
import { admitGuest } from "./host-process.ts";

/** A project needs to install none of these. */
const virtualModules = {
  "@workflows/core/flow": flow,
  "@kimchi-dev/kimchi-workflows": flow,
  "@kimchi-dev/kimchi-workflows/flow": flow,
  typebox,
  "typebox/compile": compile,
  "typebox/format": format,
  "typebox/schema": schema,
  "typebox/value": value,
};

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
  // jiti's cache would be a folder in the project, or one that all users of the machine share.
  const jiti = createJiti(real, { virtualModules, fsCache: false, moduleCache: false, tryNative: false });
  let workflow: WorkflowNode | undefined;
  const release = admitGuest();
  try {
    ({ default: workflow } = await printingToStderr(() => jiti.import<{ default?: WorkflowNode }>(real)));
  } catch (cause) {
    const location = locate(cause, dirname(real), cwd);
    const reason = describeError(cause).message.split("\n", 1)[0]?.trim();
    const place = location?.startsWith(`${file}:`) ? location : [file, location].filter(Boolean).join(": ");
    throw new WorkflowError("bad-workflow", `${place}: ${reason}`, { cause, location });
  } finally {
    release();
  }
  if (workflow?.kind !== "workflow") {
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
