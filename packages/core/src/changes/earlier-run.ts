// What a script learns of a change, and what it may do to one.

import { existsSync } from "node:fs";
import { type Checkout, createGit, type GitOptions, openCheckout, shellCommand } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { runPaths } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import type { BranchWork, EarlierRun, RunEnd } from "../base/script-api/runs.ts";
import type { ChangesPort } from "../calls/earlier-run.ts";
import { readRun } from "../journal/open.ts";
import { unsavedWork } from "../workspace/belongings.ts";
import { snapshotRef } from "../workspace/worktree-plan.ts";
import { type Change, Changes } from "./change.ts";
import { type RunDetails, readDetails, readMaker, type SavedMaker } from "./details.ts";
import { continuedIn, type RunFacts } from "./facts.ts";
import { forkPoint } from "./fork-point.ts";
import { doubtsAbout, landRefusal } from "./refusals.ts";
import { noteLanding } from "./sequel.ts";

export interface Found {
  run: EarlierRun;
  change: Change;
  /** Those of its current run, and those of each of its runs. */
  details: RunDetails;
  all: RunDetails[];
  maker: SavedMaker;
}

/** A run as its latest revision that shipped has left it. */
export async function readEarlierRun(runsDir: string, id: string, options: GitOptions): Promise<Found> {
  const changes = new Changes(runsDir);
  const [asked, change] = [changes.factsOf(id), changes.changeOf(id)];
  await changes.addFates(options);
  const { runs, current, landed } = change;
  const storeOf = ({ run }: RunFacts) => runPaths(runsDir, run.parent?.runId ?? run.runId);
  const all = runs.map((facts) => readRun(storeOf(facts), (store) => readDetails(store, facts.run.parent?.call)));
  const at = runs.indexOf(current);
  const [first, details] = [all[0], all[at]] as [RunDetails, RunDetails];
  // A revision outlives the run that it revises.
  const inherited = continuedIn(first.args);
  const item = inherited?.item ?? itemOf(runs[0], inherited?.args ?? first.args, first);
  const maker: SavedMaker =
    inherited?.maker ??
    readRun(storeOf(runs[0]), (store) => readMaker(store, runs[0].run.parent?.call ?? 0, first, item));
  const ended = ({ run: { runId, state } }: RunFacts, index: number): RunEnd => {
    const { result } = all[index] as RunDetails;
    return { runId, state, status: resultOf(result).status ?? null, result: result as RunEnd["result"] };
  };
  const { args, settings, result } = details;
  const refusal = landRefusal(change, asked);
  const run: EarlierRun = {
    ...{ ...ended(current, at), asked: asked.run.runId, workflow: current.run.workflow, succeeded: current.succeeded },
    ...{
      args: inherited?.args ?? first.args,
      item,
      maker: { name: maker.name, args: maker.args },
      landed,
      left: details.left?.head,
    },
    check:
      settings.replacedCheck ??
      resultOf(result).check ??
      (typeof args.check === "string" ? args.check : settings.check),
    ...{ doubts: doubtsAbout(change), refusal, later: runs.map(ended).slice(at + 1) },
    after: change.after.map(({ name, id: runId }) => ({ name, runId })),
    work: await workOf(change, details, options),
  };
  return { run, change, details, all, maker };
}

function itemOf({ run, items }: RunFacts, args: JsonObject, { result, planned }: RunDetails): string {
  const given = [args.item, args.goal, planned, resultOf(result).subject].find(
    (text) => typeof text === "string" && text.trim(),
  );
  if (given) return given as string;
  const landed = (items ?? []).flatMap(({ status, name }) => (status === "landed" ? [name] : []));
  const texts = [args.items]
    .flat()
    .flatMap((one) => (isObject(one) && landed.includes(one.name as string) ? `<item>\n${one.text}\n</item>` : []));
  return [texts.length > 0 ? run.title : `The work of ${run.workflow} in run ${run.runId}`, ...texts].join("\n\n");
}

async function workOf(
  { runs: [first], current, landed }: Change,
  details: RunDetails,
  options: GitOptions,
): Promise<BranchWork | undefined> {
  const { plan, args, callersBase } = details;
  if (!plan || !first.work) return undefined;
  const { repository } = first.work;
  if (!existsSync(repository))
    throw new WorkflowError(
      "repository-missing",
      `the repository of run ${current.run.runId}, ${repository}, is gone; put it back`,
    );
  const { branch, base: start, cloned } = continuedIn(args)?.work ?? { ...first.work, base: plan.start };
  const checkout = openCheckout({ path: repository }, options);
  const branchOf = async (base: string | undefined): Promise<string | null> =>
    localBranch(checkout, base ?? (await createGit(options).findBase(repository, undefined, { cloned })).name);
  // A child often starts from a bare commit, and then belongs where its caller does.
  const baseBranch = (await branchOf(plan.base)) ?? (current.run.parent ? await branchOf(callersBase) : null);
  const head = (await checkout.findBranch(branch))?.tip ?? null;
  const others = [...(landed ? [landed.head] : []), ...(baseBranch ? branchAndUpstream(baseBranch) : [])];
  const base = (head && (await forkPoint(checkout, head, [start, ...others]))) ?? start;
  return { repository, cloned, branch, head, base, baseBranch, dir: plan.dir };
}

export function branchAndUpstream(branch: string): string[] {
  return [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
}

/** `origin/main` stands for `main`. */
async function localBranch(checkout: Checkout, base: string): Promise<string | null> {
  for (const name of [base.replace(/^refs\/heads\//, ""), base.replace(/^(refs\/remotes\/)?(origin|upstream)\//, "")]) {
    if (await checkout.findBranch(name).catch(() => undefined)) return name;
  }
  return null;
}

async function withWork(runsDir: string, id: string, options: GitOptions): Promise<Found & { work: BranchWork }> {
  const found = await readEarlierRun(runsDir, id, options);
  if (found.run.work) return { ...found, work: found.run.work };
  throw new WorkflowError("bad-call", `run ${found.run.runId} has no branch of its own`);
}

export function changesPort(runsDir: string): ChangesPort {
  return {
    async read(id, options) {
      const { run, all } = await readEarlierRun(runsDir, id, options);
      return { run, secrets: all.flatMap(({ secrets }) => secrets) };
    },
    async merged(id, into, options) {
      const { work, change } = await withWork(runsDir, id, options);
      if (work.branch === into || change.landed?.branch === into) return true;
      const branch = {
        branch: work.branch,
        start: change.runs[0].work?.start ?? work.base,
        head: change.landed?.commit,
      };
      const others = { test: (ref: string): boolean => ref !== `refs/heads/${into}` };
      return (await createGit(options).branchFates(work.repository, [branch], others))[0] !== "open";
    },
    async landed(id, landing, options) {
      const { work, change } = await withWork(runsDir, id, options);
      noteLanding(runsDir, change.id, landing);
      const [git, { repository, branch }] = [createGit(options), work];
      const worktree = { repository, branch, path: runPaths(runsDir, change.id).worktree, start: work.base };
      if (work.head && work.head !== landing.head)
        return [`${branch} stays, as it has gained commits that did not land`];
      const unsaved = await unsavedWork(git, worktree);
      if (unsaved) return [`${branch} and its worktree stay, as ${worktree.path} ${unsaved}`];

      await git.removeWorktree(worktree, { deleteBranch: branch !== landing.branch });
      for (const { run } of change.runs)
        if (run.state === "finished") await git.deleteSnapshots(repository, snapshotRef(run.runId));
      const { checkedOutAt } = (await openCheckout({ path: repository }, options).findBranch(branch)) ?? {};
      if (!checkedOutAt || branch === landing.branch) return [];
      const remedy = `switch to another branch there, and then run: ${shellCommand("git", "branch", "-D", branch)}`;
      return [`${branch} stays, as ${checkedOutAt} has it checked out; ${remedy}`];
    },
  };
}
