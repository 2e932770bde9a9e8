import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ShownRun } from "@workflows/core";

export interface Patch {
  text: string;
  /** A path or a command that gives all of it. */
  source: string;
}

// Only the end of a saved path is used, so the runs directory can move and no other file gets into the page.
const IN_RUN_DIR = /\/(\d{8}T\d{6}-[0-9a-f]{8}\/(?:[\w-]+\/)*(?:round-\d+(?:-fix)?\.patch|prompts\.diff))$/;
const COMMIT = /^[0-9a-f]{40,64}$/;

export function savedPatch(run: ShownRun, savedPath: string): Patch | undefined {
  const tail = IN_RUN_DIR.exec(savedPath)?.[1];
  if (tail === undefined) return undefined;
  const source = join(dirname(run.runDir), tail);
  try {
    // A queued run is read from a temporary copy.
    return { text: readFileSync(source, "utf8"), source: run.queue ? `workflows pull ${run.runId}` : source };
  } catch {
    return undefined;
  }
}

/** For a round that no review saw, and that so has no patch file. Git keeps its commit only for a while. */
export function patchFromGit(repository: string, from: string, to: string): Patch | undefined {
  if (!COMMIT.test(from) || !COMMIT.test(to)) return undefined;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const args = ["-C", repository, "-c", "core.quotePath=false", "diff-tree", "-p", "-M", from, to];
  try {
    const text = execFileSync("git", args, { env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
    return { text, source: `git diff ${from} ${to}` };
  } catch {
    return undefined;
  }
}
