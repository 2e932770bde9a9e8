import { join } from "node:path";
import type { GitOptions } from "@workflows/git";
import type { Json } from "../../base/json.ts";
import type { BranchWork } from "../../base/script-api/runs.ts";
import type { Secret } from "../../base/secrets/formats.ts";
import { subjectOf } from "../../base/subject.ts";
import type { GivenArguments } from "../../catalog/arguments.ts";
import type { Settings } from "../../journal/entries.ts";
import type { SavedInputs } from "../../journal/saved-inputs.ts";
import type { Notice } from "../../workspace/start-notice.ts";
import type { WorktreeWish } from "../../workspace/worktree-plan.ts";
import type { Found } from "../earlier-run.ts";

export interface OriginRequest {
  cwd: string;
  runsDir: string;
  repo?: string;
  base?: string;
  args: GivenArguments;
  inputs: SavedInputs;
  packages?: readonly string[];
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
  /** With the scripts that the arguments bring. */
  inputs?: SavedInputs;
  /** Those of the earlier runs that `args` quote. */
  secrets?: Secret[];
  /** `start` is the worktree's first commit, whatever `base` names. */
  place?: Pick<WorktreeWish, "cwd" | "repo" | "base" | "start" | "prefersDefault">;
  /** They take the place of the lines about the base. */
  notices?: Notice[];
  /** Called once the run's folder exists. */
  created?(runId: string): void;
}

export function placeOf({ repository }: BranchWork, startedIn = ""): Pick<WorktreeWish, "cwd" | "repo"> {
  return { cwd: join(repository, startedIn), repo: repository };
}

export function titleOf({ run, change }: Found): string {
  return subjectOf(run.item) || change.runs[0].run.title;
}
