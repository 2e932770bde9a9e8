import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createGit, OLDEST_GIT, REPOSITORY_VARIABLES } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import type { SettingOptions } from "../../base/options/table.ts";
import { type RunsOptions, runsDirOf } from "../../base/paths.ts";
import { newRunId } from "../../base/run-id.ts";
import { configPath, readConfig } from "../../catalog/config.ts";
import { findProfiles } from "../../catalog/find-files.ts";
import { type CatalogOptions, saveFile } from "../../catalog/folders.ts";
import type { Settings } from "../../journal/entries.ts";
import type { SavedInputs } from "../../journal/saved-inputs.ts";
import { createProcessShell } from "../../shell/process-shell.ts";
import { withOverrides } from "../settings.ts";
import { type Diagnosis, diagnose } from "./diagnosis.ts";
import { lookAtConfinement, lookAtGh, lookAtNode, lookAtRunsDir, lookAtSqlite } from "./machine.ts";
import { diagnoseModels } from "./models.ts";
import { adviseSplit, trial } from "./trial.ts";

export interface DoctorOptions extends CatalogOptions, RunsOptions, Pick<SettingOptions, "model"> {
  signal?: AbortSignal;
  /** Also runs the install, the set-up and the check once, as a run would. */
  run?: boolean;
}

/** Checks what a first run needs. It goes on after a problem, sends no model request and leaves no run. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis[]> {
  const { signal, model } = options;
  const cwd = resolve(options.cwd ?? ".");
  const files = [...findProfiles(options)].map(([name, at]) => [name, saveFile(at, cwd)] as const);
  const inputs = { profiles: Object.fromEntries(files) } as SavedInputs;
  let settings: Settings = {};
  const config = await diagnose("config", () => {
    settings = readConfig(cwd, Object.keys(inputs.profiles));
    const path = configPath(cwd);
    return existsSync(path) ? `${path} is valid` : "there is none, and none is needed; write one with: workflows init";
  });

  const shell = createProcessShell({ runId: newRunId(), without: REPOSITORY_VARIABLES });
  const git = createGit({ exec: (argv, given) => shell.run(argv, given), signal });
  try {
    const found = [
      await diagnose("node", lookAtNode),
      await diagnose("sqlite", lookAtSqlite),
      await diagnose("runs", () => lookAtRunsDir(runsDirOf(options))),
      await diagnose("git", async () => `Git ${await git.checkVersion()} (${OLDEST_GIT} or later is needed)`),
      await diagnose("identity", () =>
        git.checkIdentity(cwd).then(() => "Git has a name and an address to commit with"),
      ),
      config,
      ...adviseSplit(settings),
      ...(await diagnoseModels(inputs, withOverrides(settings, { model }), cwd)),
      await diagnose(
        "confine",
        () => lookAtConfinement(settings, shell, cwd, signal),
        settings.confine ? "failed" : "warning",
      ),
      await diagnose("gh", () => lookAtGh(shell, cwd, signal), "warning"),
    ];
    if (options.run && config.status === "ok") found.push(...(await trial(settings, { ...options, cwd })));
    if (signal?.aborted) throw new WorkflowError("interrupted", "interrupted");
    return found;
  } finally {
    await shell.close();
  }
}
