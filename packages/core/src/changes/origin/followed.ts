import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { duration } from "../../base/options/types.ts";
import { oneLine } from "../../base/text.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { type Found, readEarlierRun } from "../earlier-run.ts";
import { noteFollower, refuseFollowed } from "../follower.ts";
import { addToList } from "../sequel.ts";
import { type Origin, type OriginRequest, titleOf } from "./origin.ts";

/** The changes that have the pull requests of these runs. */
export async function followedOrigin(name: string, given: Found[], request: OriginRequest): Promise<Origin> {
  const { runsDir } = request;
  const every = duration().read(request.args.every ?? "2m");
  if (every === undefined) throw badUsage(`--every must be ${duration().expected}`);
  const found = new Map<string, Found>();
  for (const one of given) {
    const { change, run } = one;
    // The items of a backlog have a pull request each, or share that of its branch.
    const owners = change.pr ? [change] : [change.stack ?? [], change.members].flat().filter(({ pr }) => pr);
    const remedy = `open one with: ${run.commands.land} ${change.id.slice(-8)} --pr`;
    if (owners.length === 0)
      throw new WorkflowError("no-pull-request", `run ${run.asked} has no pull request; ${remedy}`);
    for (const { id } of owners) {
      refuseFollowed(runsDir, id);
      found.set(id, id === change.id ? one : await readEarlierRun(runsDir, id, request.git));
    }
  }
  const all = [...found.values()];
  if (new Set(all.map(({ run }) => run.work?.repository)).size > 1)
    throw badUsage("give the runs of one repository at a time");

  // Each revision has the settings of its change, under the flags of this run.
  const { budget, maxRequests, deadlineMs, notify, trustBots } = request.settingsOf(
    (all[0] as Found).change.current.run.cwd,
  );
  return {
    settings: { budget, maxRequests, deadlineMs, notify, trustBots, ...request.flags },
    // It alters no change itself, so it does not matter how they stood when it began.
    args: { [name]: all.map(({ run }) => ({ ...run, stamps: {} })) as unknown as Json, every },
    title: oneLine(`the pull request${all[1] ? "s" : ""} of ${all.map(titleOf).join(", ")}`, 72),
    created(runId) {
      for (const id of found.keys()) {
        noteFollower(runsDir, id, { runId });
        addToList(runsDir, runId, "follows", id);
      }
    },
  };
}
