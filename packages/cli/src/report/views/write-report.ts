import { createWriteStream } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { type RunsOptions, WorkflowError } from "@workflows/core";
import { readReport } from "../read-report.ts";
import { drawShell, filled } from "../render.tsx";
import { savedPage } from "./saved-page.tsx";

/** Gives the page's full path. */
export async function writeReport(id: string, file: string, options: RunsOptions = {}): Promise<string> {
  const shell = drawShell(savedPage(await readReport(id, options)));
  const path = resolve(file);
  try {
    // The page holds the transcripts, so it is as private as the run directory.
    await pipeline(
      filled(shell, () => true),
      createWriteStream(path, { mode: 0o600 }),
    );
  } catch (cause) {
    const reasons: Record<string, string> = { ENOENT: "its folder does not exist", EISDIR: "it is a folder" };
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const problem = `cannot write ${path}: ${reasons[code] ?? message}; give --html another file`;
    // Error cannot-write: A file or folder cannot be written.
    throw new WorkflowError("cannot-write", problem, { cause });
  }
  return path;
}
