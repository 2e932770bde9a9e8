import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createGit, REPOSITORY_VARIABLES } from "@workflows/git";
import { DEMO_MODEL } from "../backends/scripted/demo-name.ts";
import { FILES, ITEM } from "../backends/scripted/demo-sample.ts";
import { newRunId } from "../base/run-id.ts";
import { createProcessShell } from "../shell/process-shell.ts";

/** The sample must work without an identity, a signing key or the user's hooks. */
const CONFIG = {
  "user.name": "workflows demo",
  "user.email": "demo@workflows.invalid",
  "commit.gpgSign": "false",
  "core.hooksPath": "/dev/null",
};

/** Makes a sample repository with a failing test. Gives the options with which `ship` fixes it on scripted replies. */
export async function createDemo(): Promise<{ cwd: string; args: { item: string; check: string }; model: string }> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "workflows-demo-")));
  const shell = createProcessShell({ runId: newRunId(), without: REPOSITORY_VARIABLES });
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    const git = createGit({ exec: (argv, options) => shell.run(argv, options) });
    await git.initRepository(cwd, { config: CONFIG, message: "Add slugify" });
  } catch (error) {
    rmSync(cwd, { recursive: true, force: true });
    throw error;
  } finally {
    await shell.close();
  }
  return { cwd, args: { item: ITEM, check: `${nodeCommand()} --test` }, model: DEMO_MODEL };
}

/** The `node` on the user's PATH may be an old one, or missing. */
function nodeCommand(): string {
  const first = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "node"))
    .find(existsSync);
  return first && realpathSync(first) === process.execPath ? "node" : `'${process.execPath.replaceAll("'", "'\\''")}'`;
}
