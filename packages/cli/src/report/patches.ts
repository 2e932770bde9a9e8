import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readPatch, type ShownRun } from "@workflows/core";
import { resumable } from "./format.ts";

export interface Patch {
  text: string;
  /** A path or a command that gives all of it. */
  source: string;
}

// Only the end of a saved path is used, so the runs directory can move and no other file gets into the page.
const IN_RUN_DIR = /\/(\d{8}T\d{6}-[0-9a-f]{8}\/(?:[\w-]+\/)*[\w-]+\.(?:patch|diff))$/;

export function savedPatch(run: ShownRun, savedPath: string): Patch | undefined {
  const tail = IN_RUN_DIR.exec(savedPath)?.[1];
  if (tail === undefined) return undefined;
  const source = join(dirname(run.runDir), tail);
  try {
    // A queued run is read from a temporary copy.
    return { text: readFileSync(source, "utf8"), source: run.queue ? `workflows pull ${resumable(run)}` : source };
  } catch {
    return undefined;
  }
}

/** For a change that has no patch file. Git keeps the commit of a round only for a while. */
export async function patchFromGit(repository: string, from: string, to: string): Promise<Patch | undefined> {
  const text = await readPatch(repository, from, to);
  return text === undefined ? undefined : { text, source: `git diff ${from} ${to}` };
}
