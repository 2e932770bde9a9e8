import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { duration } from "../../base/options/types.ts";
import { oneLine } from "../../base/text.ts";
import { badUsage } from "../../catalog/arguments.ts";
import type { WorkflowInfo } from "../../catalog/workflows.ts";
import { type Change, Changes } from "../change.ts";
import { type Found, readEarlierRun } from "../earlier-run.ts";
import { noteFollower, refuseFollowed } from "../follower.ts";
import { addToList } from "../sequel.ts";
import { begunByFollower } from "../targets.ts";
import { type Origin, type OriginRequest, titleOf } from "./origin.ts";

const IMPORTS_FOLLOW = /^\s*import\s*\{[^}]*\bfollow\b[^}]*\}\s*from\s*["']workflows:stages["']/m;

/** Such a workflow must not hold the locks of its changes, since the revisions that it starts need them. */
export function isFollower({ worktree }: WorkflowInfo, { inputs }: OriginRequest): boolean {
  return !worktree && IMPORTS_FOLLOW.test(inputs.main.text);
}

/** The changes that have the pull requests of these runs. */
export async function followedOrigin(
  { args: declared }: WorkflowInfo,
  name: string,
  given: Found[],
  request: OriginRequest,
): Promise<Origin> {
  const { runsDir } = request;
  const isTimed = declared.every?.type === "string";
  const every = duration().read((isTimed ? (request.args.every ?? declared.every?.default) : undefined) ?? "2m");
  if (every === undefined) throw badUsage(`--every must be ${duration().expected}`);
  const found = new Map<string, Found>();
  for (const one of given) {
    const { change, run } = one;
    // The items of a backlog have a pull request each, or share that of its branch.
    const owners = change.pr ? [change] : [change.stack ?? [], change.members].flat().filter(({ pr }) => pr);
    const obstacle = change.landed ? "it has landed" : run.refusal?.reason;
    const remedy = obstacle ?? `open one with: ${run.commands.land} ${change.id.slice(-8)} --pr`;
    if (owners.length === 0)
      throw new WorkflowError("no-pull-request", `run ${run.asked} has no pull request; ${remedy}`);
    for (const owner of owners) {
      const { id } = owner;
      refuseFollowed(runsDir, id);
      refuseCutOff(runsDir, owner);
      found.set(id, id === change.id ? one : await readEarlierRun(runsDir, id, request.git));
    }
  }
  const all = [...found.values()];
  if (new Set(all.map(({ run }) => run.work?.repository)).size > 1)
    throw badUsage("give the runs of one repository at a time");

  const isSingle = declared[name]?.type === "run";
  if (isSingle && all[1]) throw badUsage("that run has several pull requests; give the id of one of its items");

  const settings = request.settingsOf((all[0] as Found).change.current.run.cwd);
  const { budget, maxRequests, deadlineMs, notify, trustBots } = settings;
  // It alters no change itself, so it does not matter how they stood when it began.
  const runs = all.map(({ run }) => ({ ...run, stamps: {} }));
  return {
    // Each revision has the settings of its change, under the flags of ours. A team's script may have agents of its own.
    settings: request.inputs.main.builtIn
      ? { budget, maxRequests, deadlineMs, notify, trustBots, ...request.flags }
      : settings,
    args: { [name]: (isSingle ? runs[0] : runs) as unknown as Json, ...(isTimed && { every }) },
    title: oneLine(`the pull request${all[1] ? "s" : ""} of ${all.map(titleOf).join(", ")}`, 72),
    created(runId) {
      for (const id of found.keys()) {
        noteFollower(runsDir, id, { runId });
        addToList(runsDir, runId, "follows", id);
      }
    },
  };
}

/** Only the follower that began a run goes on with it. Another would start the same work again. */
function refuseCutOff(runsDir: string, change: Change): void {
  if (!begunByFollower(new Changes(runsDir), change)) return;
  const runId = change.follower?.runId;
  const remedy = `so that nothing is paid for twice, go on with: workflows resume ${runId}`;
  throw new WorkflowError(
    "run-unfinished",
    `run ${runId} was cut off in its work on the change ${change.id}; ${remedy}`,
  );
}
