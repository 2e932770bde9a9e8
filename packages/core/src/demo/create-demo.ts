import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createGit } from "@workflows/git";
import { DEMO_MODEL } from "../backends/scripted/demo-name.ts";
import { FILES, ITEM } from "../backends/scripted/demo-sample.ts";
import { makeSample } from "../workspace/sample-repository.ts";

/** Makes a sample repository with a failing test. Gives the options with which `ship` fixes it on scripted replies. */
export async function createDemo(): Promise<{
  cwd: string;
  args: { item: string; check: string };
  model: string;
  confine: false;
}> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "workflows-demo-")));
  await makeSample(cwd, { files: FILES, author: "demo", message: "Add slugify" }).catch((error: unknown) => {
    rmSync(cwd, { recursive: true, force: true });
    throw error;
  });
  return { cwd, args: { item: ITEM, check: `${nodeCommand()} --test` }, model: DEMO_MODEL, confine: false };
}

/** The `node` on the user's PATH may be an old one, or missing. */
function nodeCommand(): string {
  const first = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "node"))
    .find(existsSync);
  return first && realpathSync(first) === process.execPath ? "node" : `'${process.execPath.replaceAll("'", "'\\''")}'`;
}

/** The commit that a demo shipped, with its message and patch, for a person to read. */
export function demoCommit(cwd: string, branch: string): Promise<string> {
  return createGit().showCommit(cwd, branch);
}
