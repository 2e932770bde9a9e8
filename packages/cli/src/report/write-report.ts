import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type RunsOptions, readLog, showRun, WorkflowError } from "@workflows/core";
import { reportPage } from "./page.ts";

/** Gives the page's full path. */
export async function writeReport(id: string, file: string, options: RunsOptions = {}): Promise<string> {
  const run = showRun(id, options);
  const page = await reportPage(run, readLog(run.runId, options).entries, Date.now());
  const path = resolve(file);
  try {
    // The page holds the transcripts, so it is as private as the run directory.
    writeFileSync(path, page, { mode: 0o600 });
  } catch (cause) {
    const reasons: Record<string, string> = { ENOENT: "its folder does not exist", EISDIR: "it is a folder" };
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const problem = `cannot write ${path}: ${reasons[code] ?? message}; give --html another file`;
    throw new WorkflowError("cannot-write", problem, { cause });
  }
  return path;
}
