import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
export async function createDemo(): Promise<{ cwd: string; args: { item: string }; model: string }> {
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
  return { cwd, args: { item: ITEM }, model: DEMO_MODEL };
}
