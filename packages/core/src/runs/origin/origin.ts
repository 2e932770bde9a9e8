import { join } from "node:path";
import type { GitOptions } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { Secret } from "../../base/secrets/formats.ts";
import { subjectOf } from "../../base/subject.ts";
import type { GivenArguments } from "../../catalog/arguments.ts";
import type { Settings } from "../../journal/entries.ts";
import type { RunFacts } from "../../journal/run-facts.ts";
import type { BranchWork, EarlierRun } from "../../workspace/earlier-run.ts";
import type { Notice } from "../../workspace/start-notice.ts";
import type { WorktreeWish } from "../../workspace/worktree-plan.ts";

export interface OriginRequest {
  cwd: string;
  runsDir: string;
  repo?: string;
  base?: string;
  args: GivenArguments;
  git: GitOptions;
  /** The settings that a run would have with the config of that folder, these saved ones above it, and the flags. */
  settingsOf(cwd: string, saved?: Settings): Settings;
  /** The settings that flags alone give. */
  flags: Settings;
}

export interface Origin {
  settings: Settings;
  /** What the script gets in the place of the given values. */
  args: Record<string, Json>;
  /** Arguments that count as given, unless they are. */
  defaults?: GivenArguments;
  title?: string;
  /** Those of the earlier runs that `args` quote. */
  secrets?: Secret[];
  /** `start` is the worktree's first commit, whatever `base` names. */
  place?: Pick<WorktreeWish, "cwd" | "repo" | "base" | "start">;
  /** They take the place of the lines about the base. */
  notices?: Notice[];
  /** Called once the run's folder exists. */
  created?(runId: string): void;
}

export function placeOf({ repository }: BranchWork, startedIn = ""): Pick<WorktreeWish, "cwd" | "repo"> {
  return { cwd: join(repository, startedIn), repo: repository };
}

export function titleOf({ run, facts }: { run: EarlierRun; facts: RunFacts }): string {
  const text = run.args.item ?? run.args.goal;
  return (typeof text === "string" && subjectOf(text)) || facts.title || run.runId;
}

export function noBranch(runId: string): WorkflowError {
  return new WorkflowError(
    "no-branch",
    `run ${runId} has no branch of its own; give a run that had a worktree, such as a ship`,
  );
}
