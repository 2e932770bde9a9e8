import { existsSync } from "node:fs";
import { type Checkout, createGit, type GitOptions, openCheckout } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { runPaths } from "../base/paths.ts";
import { type RunFacts, readRunFacts } from "../journal/run-facts.ts";
import { type Landing, sequelOf } from "../journal/sequel.ts";
import { forkPoint } from "./fork-point.ts";

interface Ended extends Pick<RunFacts, "runId" | "state" | "result"> {
  /** The `status` of the result. */
  status: string | null;
}

/** What a script learns of another run. `workflows/script.d.ts` declares the same. */
export interface EarlierRun extends Ended, Pick<RunFacts, "workflow" | "args"> {
  /** The whole id of the run that was asked for. */
  asked: string;
  succeeded: boolean;
  check?: string;
  left?: string;
  later: Ended[];
  landed?: Landing;
  work?: BranchWork;
}

export interface BranchWork {
  repository: string;
  /** The repository is a clone in a run's folder. */
  cloned: boolean;
  branch: string;
  head: string | null;
  base: string;
  baseBranch: string | null;
  dir?: string;
}

const UNDONE = ["blocked", "stopped", "failed"];

/** A run as its latest revision that shipped has left it. `facts` are that one's. */
export async function readEarlierRun(
  runsDir: string,
  id: string,
  options: GitOptions,
): Promise<{ run: EarlierRun; facts: RunFacts; all: RunFacts[] }> {
  const asked = readRunFacts(runsDir, id);
  const { first, revisions, landed } = sequelOf(runsDir, asked.runId);
  const all = [first, ...revisions].map((one) => (one === asked.runId ? asked : readRunFacts(runsDir, one)));
  const standing = Math.max(all.findLastIndex(succeeded), 0);
  const facts = all[standing] as RunFacts;
  const { workflow, args, settings } = facts;
  const check = settings.replacedCheck ?? (typeof args.check === "string" ? args.check : settings.check);
  const run: EarlierRun = {
    ...endedOf(facts),
    ...{ asked: asked.runId, workflow, succeeded: succeeded(facts), check, landed, left: facts.left?.head },
    args: continuedIn(args)?.args ?? args,
    later: all.slice(standing + 1).map(endedOf),
    work: await workOf(runsDir, facts, landed, options),
  };
  return { run, facts, all };
}

/** The run that a run with these arguments continues. */
export function continuedIn(args: JsonObject): (EarlierRun & { work: BranchWork; pushed?: string }) | undefined {
  return Object.values(args).find((value) => isObject(value) && "asked" in value && "work" in value) as never;
}

function endedOf({ runId, state, result }: RunFacts): Ended {
  return { runId, state, status: statusOf(result), result };
}

function statusOf(result: Json): string | null {
  return isObject(result) && typeof result.status === "string" ? result.status : null;
}

function succeeded({ state, exitCode, result, args }: RunFacts): boolean {
  if (state !== "finished") return false;
  if (continuedIn(args)) return statusOf(result) === "shipped";
  return exitCode === undefined ? !UNDONE.includes(statusOf(result) ?? "") : exitCode === 0;
}

async function workOf(
  runsDir: string,
  { runId, plan, args, caller }: RunFacts,
  landed: Landing | undefined,
  options: GitOptions,
): Promise<BranchWork | undefined> {
  if (!plan) return undefined;
  const repository = plan.checkout ?? runPaths(runsDir, runId).clone;
  if (!existsSync(repository)) {
    throw new WorkflowError(
      "repository-missing",
      `the repository of run ${runId}, ${repository}, is gone; put it back`,
    );
  }
  const {
    branch,
    base: start,
    cloned,
  } = continuedIn(args)?.work ?? { ...plan, base: plan.start, cloned: !plan.checkout };
  const checkout = openCheckout({ path: repository }, options);
  const branchOf = async (base: string | undefined): Promise<string | null> =>
    localBranch(checkout, base ?? (await createGit(options).findBase(repository, undefined, { cloned })).name);
  // A child often starts from a bare commit, and then belongs where its caller does.
  const baseBranch = (await branchOf(plan.base)) ?? (caller ? await branchOf(caller.base) : null);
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
