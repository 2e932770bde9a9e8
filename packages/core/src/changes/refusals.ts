// The commands refuse by these rules, and a change's standing offers by them, so what is offered is accepted.
import { shellCommand } from "@workflows/git";
import { type Doubt, doubtsOf } from "../base/result.ts";
import type { Change } from "./change.ts";
import type { RunFacts } from "./facts.ts";

export interface Refusal {
  code: string;
  /** The cause and the remedy. */
  reason: string;
  unlessForced: boolean;
}

const refuse = (code: string, reason: string, unlessForced = false): Refusal => ({ code, reason, unlessForced });
const command = (name: string, { run }: RunFacts): string => `workflows ${name} ${run.runId.slice(-8)}`;

export function laterRuns({ runs, current }: Change): RunFacts[] {
  return runs.slice(runs.indexOf(current) + 1).filter(({ run }) => run.status !== "unchanged");
}

export function doubtsAbout(change: Change): Doubt[] {
  const left = laterRuns(change).map(({ run: { runId, state, status } }): Doubt => {
    const text = `the later revision ${runId} is ${state === "finished" ? status : state}, so the branch lands without it`;
    return { kind: "revision", text, blocks: false };
  });
  return [...doubtsOf(change.current.result), ...left];
}

/** A run of several items offers those that made it, also when others did not. */
export function isOffered({ succeeded, items, result }: RunFacts): boolean {
  return succeeded || (!result.queue?.length && Boolean(items?.some((item) => item.result)));
}

function anyRefusal({ runs }: Change): Refusal | undefined {
  const [first] = runs;
  const { run } = (first.run.state === "finished" ? runs.find(({ run }) => run.state === "running") : first) ?? {};
  if (run) {
    const remedy = `workflows ${run.state === "running" ? "wait" : "resume"} ${run.parent?.runId ?? run.runId}`;
    return refuse("run-unfinished", `run ${run.runId} is ${run.state}; let it finish with: ${remedy}`);
  }
  if (first.items && first.result.branch === null)
    return refuse("no-branch", "each of its items has a branch of its own; find their runs with: workflows inbox");
  const remedy = "give a run that had a worktree, such as a ship";
  return first.work ? undefined : refuse("no-branch", `run ${first.run.runId} has no branch of its own; ${remedy}`);
}

function goneRefusal({ fate, runs: [{ work, run, item }], current, landed }: Change): Refusal | undefined {
  if (fate !== "gone" || !work) return undefined;
  const next = "ask for the next change with: workflows ship";
  if (landed)
    return refuse(
      "no-branch",
      `run ${run.runId} has landed on ${landed.branch} as ${landed.commit.slice(0, 7)}; ${next}`,
    );
  if (item?.status === "landed")
    return refuse("no-branch", `run ${run.runId} is on the branch of its backlog, so land the backlog`);
  const remedy = shellCommand("git", "-C", work.repository, "branch", work.branch, current.result.head ?? work.start);
  return refuse("no-branch", `the branch ${work.branch} of run ${run.runId} is gone; bring it back with: ${remedy}`);
}

export function reviseRefusal(change: Change): Refusal | undefined {
  const [{ run, result, work }] = change.runs;
  const refusal = anyRefusal(change) ?? goneRefusal(change);
  if (refusal || !result.items) return refusal;
  const problem = `run ${run.runId} has a commit for each item, which a revision would make into one`;
  return refuse(
    "usage",
    `${problem}; add to it with: ${shellCommand("workflows", "ship", "--base", work?.branch ?? "")}`,
  );
}

/** `asked` is the run by whose id the user has named the change. */
export function landRefusal(change: Change, asked: RunFacts): Refusal | undefined {
  const { current, fate } = change;
  const refusal = anyRefusal(change) ?? goneRefusal(change);
  if (refusal) return refusal;
  if (fate === "empty" && !current.succeeded) return refuse("no-branch", "its branch has no commits to land");
  const problem =
    (!isOffered(current) && `the run did not ship, since it ended as ${current.run.status}`) ||
    (laterRuns(change).includes(asked) &&
      `this revision did not ship, so the branch is as run ${current.run.runId} left it`) ||
    doubtsAbout(change).find(({ blocks }) => blocks)?.text;
  if (!problem) return undefined;
  const mend = reviseRefusal(change)
    ? `see how to go on with: ${command("show", current)}`
    : `mend it with: ${command("revise", current)} "<request>"`;
  return refuse("not-ready", `${problem}; ${mend}, or land it as it is with --force`, true);
}
