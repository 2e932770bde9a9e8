import type { GitOptions } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import type { EarlierRun, Landing } from "../base/script-api/runs.ts";
import type { Secret } from "../base/secrets/formats.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { guardedOptions } from "../workspace/guarded-checkout.ts";
import { requireText } from "./arguments.ts";

/** What calls need of other runs. */
export interface ChangesPort {
  read(id: string, options: GitOptions): Promise<{ run: EarlierRun; secrets: Secret[] }>;
  merged(id: string, into: string, options: GitOptions): Promise<boolean>;
  /** Notes the landing, and frees the change's worktree and branch. Gives what had to stay, and why. */
  landed(id: string, landing: Landing, options: GitOptions): Promise<string[]>;
}

/** Where an attempt on the disk puts that. */
export class OtherRuns {
  port?: ChangesPort;
}

export function changesOf({ execution }: Scope): ChangesPort {
  const { port } = execution.service(OtherRuns);
  if (port) return port;
  throw new WorkflowError("no-run", "there are no other runs here");
}

export function readRunCall(scope: Scope, given: Json | undefined): CallSpec {
  const id = requireText(given, "the id for readRun");
  return {
    kind: "readRun",
    label: id,
    args: { id },
    async run(_call, signal) {
      const { run, secrets } = await changesOf(scope).read(id, guardedOptions(scope, signal));
      scope.execution.journal.secrets.add(secrets);
      return run as unknown as Json;
    },
  };
}
