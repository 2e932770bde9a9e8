import type { GitOptions, Version } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import type { RanOn } from "../base/script-api/git.ts";
import type { Corrections, Drop, EarlierRun, Landing } from "../base/script-api/runs.ts";
import type { Secret } from "../base/secrets/formats.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { CallRecord } from "../journal/history.ts";
import { guardedOptions } from "../workspace/guarded-checkout.ts";
import { readOptions, requireText } from "./arguments.ts";

/** What calls need of other runs. */
export interface ChangesPort {
  read(id: string): Promise<{ run: EarlierRun; secrets: Secret[] }>;
  corrections(cwd: string, last: number): Promise<Corrections>;
  merged(id: string, into: string): Promise<boolean>;
  remoteWork(id: string): Promise<Version[]>;
  /** Notes what the run that follows a change has to tell. Throws if another run follows it. */
  follow(id: string, by: string, told: { remarks?: string[]; ended?: FollowingEnd }): void;
  settle(id: string, version: Version): Promise<void>;
  /** These two also free the change's worktree and branch, and give what had to stay, and why. */
  landed(id: string, landing: Landing): Promise<string[]>;
  drop(id: string, drop: Drop, undo?: boolean): Promise<string[]>;
}

/** Revises a change or replays it, in a run of its own, which the same call resumes after a kill. */
export type RunOn = (
  what: { id: string; workflow: string; base?: string; everyMs: number },
  context: { scope: Scope; call: CallRecord; signal: AbortSignal },
) => Promise<RanOn>;

/** Where an attempt on the disk puts that. */
export class OtherRuns {
  open?: (options: GitOptions) => ChangesPort;
  runOn?: RunOn;
}

export function changesOf(scope: Scope, signal: AbortSignal): ChangesPort {
  const { open } = scope.execution.service(OtherRuns);
  if (open) return open(guardedOptions(scope, signal));
  throw new WorkflowError("no-run", "there are no other runs here");
}

export function readRunCall(scope: Scope, given: Json | undefined): CallSpec {
  const id = requireText(given, "the id for readRun");
  return {
    kind: "readRun",
    label: id,
    args: { id },
    async run(_call, signal) {
      const { run, secrets } = await changesOf(scope, signal).read(id);
      scope.execution.journal.secrets.add(secrets);
      return run as unknown as Json;
    },
  };
}

export function correctionsCall(scope: Scope, given: Json | undefined): CallSpec {
  const { last = 100 } = readOptions<{ last?: number }>("corrections", given, { last: "count" });
  const { worktree, cwd } = scope.workspace;
  return {
    kind: "corrections",
    label: "",
    args: { last },
    run: async (_call, signal) =>
      (await changesOf(scope, signal).corrections(worktree?.repository ?? cwd, last)) as unknown as Json,
  };
}

/** Why a pull request is no longer followed, and how its change stood then. */
export interface FollowingEnd {
  reason: string;
  isMerged?: boolean;
  /** The latest run that had shipped. */
  current: string;
  isBranchGone: boolean;
}
