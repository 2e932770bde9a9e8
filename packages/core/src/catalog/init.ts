import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { packageRoot, projectFolder } from "./folders.ts";

/** Where each file goes in `.workflows/`, and where the package keeps it. */
const FILES = {
  "workflows/hello.js": "starter/hello.js",
  "workflows/script.d.ts": "workflows/script.d.ts",
  "workflows/jsconfig.json": "workflows/jsconfig.json",
  "config.json": "starter/config.json",
  "config.schema.json": "starter/config.schema.json",
};

/** Writes a project's `.workflows/` folder. A file that exists is kept as it is. */
export function initProject({ cwd }: { cwd?: string } = {}): { path: string; created: boolean }[] {
  return Object.entries(FILES).map(([target, source]) => {
    const path = join(projectFolder(cwd), target);
    try {
      mkdirSync(dirname(path), { recursive: true });
      return { path, created: writeNew(path, readFileSync(join(packageRoot(), source))) };
    } catch (cause) {
      const message = `cannot write ${path} (${describeError(cause).message}); make sure that its folder can be written`;
      throw new WorkflowError("cannot-write", message, { cause });
    }
  });
}

function writeNew(path: string, content: Buffer): boolean {
  try {
    writeFileSync(path, content, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}
