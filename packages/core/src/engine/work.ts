import type { Work } from "../base/confinement.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../base/shell.ts";
import type { Scope } from "./scope.ts";

/** Each readable directory is a mount, and a command has room for only so many. */
const NEWEST_CHILDREN = 200;

/** Who a command is for. `top` is the checkout that it works in, if that is not the scope's worktree. */
export interface Purpose extends Pick<Work, "by" | "confine"> {
  top?: string;
}

/** Keeps commands from testing another copy of the project, and from pushing a secret. */
export interface Surroundings {
  /** The variables for a command, which are those `given` and the changes to them. */
  environment(scope: Scope, purpose: Purpose, given: CommandOptions["env"]): Promise<CommandOptions["env"]>;
  /** Why a command that has run in `cwd` of the checkout `top` may have used another copy all the same. */
  otherCopy(scope: Scope, place: { top: string; cwd: string }, command: string): Promise<string | undefined>;
}

/** Where an attempt on the disk puts its surroundings. The test kits have none. */
export class Surrounded {
  by?: Surroundings;
}
/** Marks a command as the scope's. It may read the directories of its own run, of those above it and of its children. */
export function workOf(
  { execution, id, runId, workspace, seal, attached = [] }: Scope,
  { by, confine }: Purpose,
): Work {
  const { calls } = execution.journal;
  function ownRuns(): string[] {
    const ids = [runId];
    for (let call = calls.get(id); call; call = calls.get(call.parent)) if (call.runId) ids.push(call.runId);
    return ids;
  }
  function runs(): string[] {
    const children = [...calls.values()].flatMap((call) => (call.parent === id && call.runId) || []);
    return [...ownRuns(), ...children.slice(-NEWEST_CHILDREN), ...attached];
  }
  const { worktree, cwd } = workspace;
  const [folder, hidden] = [worktree?.path ?? cwd, seal?.hidden];
  return { by, folder, checkout: worktree?.repository, ownRuns, runs, confine, hidden };
}

/** Runs any command of a scope that is not one of our own Git steps. */
export async function runWork(
  scope: Scope,
  shell: Shell,
  argv: readonly string[],
  { by, confine, top, ...options }: CommandOptions & Purpose,
): Promise<CommandOutcome> {
  const env =
    (await scope.execution.service(Surrounded).by?.environment(scope, { by, top }, options.env)) ?? options.env;
  return shell.run(argv, { ...options, env, work: workOf(scope, { by, confine }) });
}
