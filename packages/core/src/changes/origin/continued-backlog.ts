// `backlog --continue` starts the items that waited for others, in a run of its own on top of what the earlier one made.

import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { BacklogItem, BranchWork, ItemWorkflow } from "../../base/script-api/runs.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { ownCommand } from "../../catalog/find-files.ts";
import { withScript } from "../../catalog/inputs.ts";
import { Changes, isOpen } from "../change.ts";
import { readEarlierRun } from "../earlier-run.ts";
import { isStackable, landRefusal, splitOf, waitingItems } from "../refusals.ts";
import { addToList } from "../sequel.ts";
import { type Origin, type OriginRequest, placeOf } from "./origin.ts";

/** A campaign's items are known only by their results, which have more. */
const KEPT = [
  ...["name", "subject", "text", "after", "id", "check", "rounds", "dir", "quick", "trailers", "issue", "shippedAs"],
  ...["attachments", "history", "tick", "isSmall", "partOf"],
] as (keyof BacklogItem)[];

export async function continuedBacklog(request: OriginRequest): Promise<Origin> {
  const { runsDir, args: given } = request;
  if (given.folder ?? given.issues ?? request.repo ?? request.base)
    throw badUsage("--continue takes the items and the base of the earlier backlog, so give no others");
  const forList = ["only", "format", "again", "mark-done"].find((name) => given[name]);
  if (forList) throw badUsage(`--continue takes the items as the earlier backlog read them; leave out --${forList}`);
  const changes = new Changes(runsDir);
  const asked = changes.changeOf(String(given.continue));
  const parts = given.split ? splitOf(asked) : undefined;
  if (given.split && !parts)
    throw badUsage(`run ${asked.id} proposes no split that is open; give --continue the run of the item that does`);
  let { id } = (parts && asked.caller) || asked;
  for (let [next] = changes.laterOnes(id, "continued"); next; [next] = changes.laterOnes(id, "continued")) id = next;
  const { run, change, all, makers, commits } = await readEarlierRun(runsDir, id, request.git);
  const [{ items: stated, run: summary }] = change.runs;
  if (!stated) throw badUsage(`run ${id} is no backlog; give --continue the run that has the items`);
  if (summary.state !== "finished")
    throw new WorkflowError("run-unfinished", `run ${id} has not finished; go on with: workflows resume ${id}`);
  const waiting = waitingItems(change);
  if (parts && !change.members.some((one) => one.id === asked.id))
    throw badUsage(`the split of ${asked.name} has been accepted already, in run ${id}`);
  if (!parts && !waiting.some(({ canStart }) => canStart)) {
    const problem = waiting[0] ? `${waiting[0].name} still waits: ${waiting[0].reason}` : `no item of run ${id} waits`;
    throw new WorkflowError(
      "not-ready",
      `${problem}; see what each item needs with: ${ownCommand("inbox", request.cwd)}`,
    );
  }

  const { args, settings: saved, result, secrets, triaged } = all[0] as (typeof all)[number];
  const planned = (result as { items: { item: string }[] }).items.map((one) => ({ ...one, text: one.item }));
  const items: BacklogItem[] = [];
  const written = [...((args.items ?? planned) as Json[]), ...triaged] as unknown as BacklogItem[];
  const latest = new Map(written.map((item) => [item.name, item]));
  for (const item of stated.flatMap(({ name = "" }) => latest.get(name) ?? [])) {
    const one = change.members.find((member) =>
      stated.some(({ name, runId }) => name === item.name && runId === member.id),
    );
    // What was dropped is given up, and so is what waited for it.
    const isMet = stated.some(({ name, isInBase }) => name === item.name && isInBase);
    if (one ? one.dropped : !isMet && !waiting.some(({ name }) => name === item.name)) continue;
    const isIn = one?.fate === "merged";
    const isMade = one && (one.stack ? isStackable(one) : !landRefusal(one, one.current));
    const isDone = Boolean(isIn || isMade || one?.current.result.endedAs === "done");
    const head = one && isMade && !isIn && !one.stack ? ((await commits.workOf(one))?.head ?? undefined) : undefined;
    const reason = isDone ? "an earlier run has made it" : "it is still open in an earlier run";
    const own = Object.fromEntries(KEPT.map((key) => [key, item[key]])) as unknown as BacklogItem;
    if (parts && one?.id === asked.id) items.push({ ...own, parts });
    else items.push({ ...own, earlier: one ? { runId: one.id, reason, isDone, head } : item.earlier });
  }

  const work = run.work as BranchWork;
  const [{ replacedCheck, ...settings }, { source, scoresSmallItems }] = [saved, args];
  const maker = makers.find(({ saved }) => saved);
  const inputs = maker?.saved && withScript(request.inputs, maker.name, maker.saved.script, maker.saved.inputs);
  const workflow = maker &&
    given.workflow === undefined && { name: maker.name, item: (args.workflow as unknown as ItemWorkflow).item };
  return {
    settings: request.settingsOf(summary.cwd, settings),
    args: JSON.parse(JSON.stringify({ items, source, scoresSmallItems, ...(workflow && { workflow }) })) as Record<
      string,
      Json
    >,
    defaults: {
      ...{ parallel: args.parallel, separate: args.separate, rounds: args.rounds },
      check: replacedCheck ?? args.check,
    },
    ...{ title: `the rest of ${summary.title.replace(/^the rest of /, "")}`, secrets },
    inputs: inputs && { ...inputs, children: [maker.name] },
    place: { ...placeOf(work), base: isOpen(change) ? work.branch : baseOf(change.lower, work) },
    created: (runId) => addToList(runsDir, id, "continued", runId),
  };
}

function baseOf(lower: ReturnType<Changes["changeOf"]> | undefined, { baseBranch, cloned, base }: BranchWork): string {
  if (lower && isOpen(lower)) return lower.runs[0].work?.branch ?? base;
  return baseBranch ? (cloned ? "origin/" : "") + baseBranch : base;
}
