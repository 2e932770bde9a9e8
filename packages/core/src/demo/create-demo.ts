import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REPOSITORY_VARIABLES } from "@workflows/git";
import { DEMO_MODEL } from "../backends/scripted/demo-name.ts";
import { FILES, ITEM } from "../backends/scripted/demo-sample.ts";
import { newRunId } from "../base/run-id.ts";
import { commandFailed } from "../calls/command.ts";
import { createProcessShell } from "../shell/process-shell.ts";

const GIT_STEPS = [
  ["init", "--quiet", "--initial-branch=main"],
  // The sample must work without an identity, a signing key or the user's hooks.
  ["config", "user.name", "workflows demo"],
  ["config", "user.email", "demo@workflows.invalid"],
  ["config", "commit.gpgSign", "false"],
  ["config", "core.hooksPath", "/dev/null"],
  ["add", "--force", "--all"],
  ["commit", "--quiet", "--message", "Add slugify"],
];

/** Makes a sample repository with a failing test. Gives the options with which `ship` fixes it on scripted replies. */
export async function createDemo(): Promise<{ cwd: string; args: { item: string }; model: string }> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "workflows-demo-")));
  const shell = createProcessShell({ runId: newRunId(), without: REPOSITORY_VARIABLES });
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    for (const step of GIT_STEPS) {
      const outcome = await shell.run(["git", ...step], { cwd });
      if (outcome.code !== 0) throw commandFailed(`git ${step[0]}`, outcome);
    }
  } catch (error) {
    rmSync(cwd, { recursive: true, force: true });
    throw error;
  } finally {
    await shell.close();
  }
  return { cwd, args: { item: ITEM }, model: DEMO_MODEL };
}
