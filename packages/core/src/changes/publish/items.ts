// The pull requests of a backlog, and of a campaign that went through the merge queue.

import { describeError } from "../../base/errors.ts";
import type { Json, JsonObject } from "../../base/json.ts";
import { type ItemResult, resultOf } from "../../base/result.ts";
import type { BacklogItem, BranchWork, EarlierRun } from "../../base/script-api/runs.ts";
import { oneLine } from "../../base/text.ts";
import { CallSpending } from "../../calls/child-spend.ts";
import type { Finish } from "../../engine/execute.ts";
import type { Scope } from "../../engine/scope.ts";
import type { RunWorktree } from "../../engine/workspace.ts";
import type { Settings } from "../../journal/entries.ts";
import { readArgs, readWorktreePlan } from "../../journal/saved-run.ts";
import { NOTHING_SPENT, type Spend, spendOf } from "../../journal/totals.ts";

type Issue = NonNullable<Settings["issue"]>;

/** What a pull request says in place of what its run would. */
export interface About {
  issues: Issue[];
  /** The child run whose branch it is. */
  runId?: string;
  item?: string;
  spend?: Spend;
}

type Publish = (worktree: RunWorktree, finish: Finish, about: About) => Promise<Finish>;

/** Opens the pull request of an item while others are still at work. If that fails, the run's end tries again. */
export async function publishItem(
  scope: Scope,
  own: RunWorktree,
  { run: runId, name, base = own.base, facts }: { run: string; name: string; base?: string; facts?: string[] },
  publish: Publish,
): Promise<string | undefined> {
  const { execution, signal } = scope;
  const { journal } = execution;
  const child = [...journal.calls.values()].find((call) => call.runId === runId && call.state === "succeeded");
  const plan = child && readWorktreePlan(journal.store, child.id);
  if (!plan) return undefined;
  const given = (readArgs(journal.store).items as unknown as BacklogItem[] | undefined)?.find(
    (one) => one.name === name,
  );
  const spend = spendOf(execution.service(CallSpending).of(child.id).totals);
  const about = { runId, issues: given?.issue ? [given.issue] : [], item: given?.text, spend };
  const result = { ...JSON.parse(journal.result(child)), ...(facts && { warnings: facts }) };
  try {
    const worktree = { ...own, branch: plan.branch, start: plan.start, base };
    const { pr } = resultOf((await publish(worktree, { result, report: [], exitCode: 0 }, about)).result);
    if (pr) execution.emit({ type: "log", text: `pull request ${pr} for ${name}` });
    return pr;
  } catch (error) {
    signal.throwIfAborted();
    const message = `the pull request for ${name} has to wait for the run's end: ${describeError(error).message}`;
    execution.emit({ type: "warning", message });
    return undefined;
  }
}

/** By the item's run. Since then it may have been revised or merged, so it is left as it is. */
function openedEarlier({ execution: { journal } }: Scope): Map<Json | undefined, string | null> {
  const offers = [...journal.calls.values()].filter(
    ({ kind, label, state }) => kind === "git" && label === "offer" && state === "succeeded",
  );
  return new Map(offers.map((call) => [journal.args(call).run, JSON.parse(journal.result(call))]));
}

/** What has landed is worth a pull request also when other items have not. */
export async function publishItems(scope: Scope, own: RunWorktree, finish: Finish, publish: Publish): Promise<Finish> {
  const result = finish.result as JsonObject;
  const items = structuredClone(result.items) as ItemResult[];
  if (resultOf(result).queue) return finish;
  const offered = items.filter((item) => item.result);
  if (result.branch !== null) {
    const about = { issues: offered.flatMap(({ issue }) => (issue as Issue) ?? []) };
    const published = await publish(own, { ...finish, result: { ...result, summary: summaryOf(items) } }, about);
    return { ...published, result: { ...result, pr: (published.result as JsonObject).pr as Json } };
  }

  const { store } = scope.execution.host;
  const given = readArgs(store).items as { name: string; text: string }[];
  const report = [...finish.report];
  const opened = openedEarlier(scope);
  // In the order in which they started, so that the branch under a stacked one is pushed before it.
  for (const { id, runId } of [...scope.execution.journal.calls.values()]) {
    const item = offered.find((one) => one.runId === runId);
    const plan = item && readWorktreePlan(store, id);
    if (!item || !plan) continue;
    const { name, after = [], startsFrom, issue, tokens = 0, cost = null } = item;
    const under = offered.find((other) => (startsFrom ? [startsFrom] : after).includes(other.name ?? ""));
    const worktree = { ...own, branch: plan.branch, start: plan.start, base: under?.branch ?? own.base };
    const text = given.find((one) => one.name === name)?.text;
    const about = {
      runId,
      issues: issue ? [issue as Issue] : [],
      item: text,
      spend: { ...spendOf(NOTHING_SPENT), tokens, cost },
    };
    item.pr =
      opened.get(runId) ??
      resultOf((await publish(worktree, { ...finish, result: item.result as Json }, about)).result).pr;
    if (item.pr) report.push(`pull request ${item.pr} for ${name}`);
  }
  return { ...finish, result: { ...result, items: items as unknown as Json }, report };
}

function summaryOf(items: ItemResult[]): string {
  const landed = items.filter(({ result }) => result).map(({ name, subject }) => `- Item ${name}: ${subject}`);
  const left = items
    .filter(({ result }) => !result)
    .map(({ name, subject, status, reason = "" }) => `- Item ${name}: ${subject} (${status}: ${oneLine(reason, 200)})`);
  return [landed.join("\n"), ...(left.length > 0 ? ["Not in this pull request:", left.join("\n")] : [])].join("\n\n");
}

type Proposed = {
  status: string;
  runId: string;
  branch: string;
  base: string;
  onto: string;
  pushed?: string;
  pr?: string;
};

/** The pull requests of `land --pr`, each for the branch of an earlier run. */
export async function publishProposed(
  scope: Scope,
  own: RunWorktree,
  finish: Finish,
  publish: (
    worktree: RunWorktree,
    finish: Finish,
    more: { about: About; continued: EarlierRun & { work: BranchWork; pushed?: string } },
  ) => Promise<Finish>,
): Promise<Finish> {
  const result = structuredClone(finish.result) as { runs: Proposed[] };
  const given = Object.values(readArgs(scope.execution.host.store)).flat() as unknown as (EarlierRun & {
    work: BranchWork;
  })[];
  const report = [...finish.report];
  for (const proposed of result.runs) {
    const { status, runId, branch, base, onto: start, pushed } = proposed;
    const run = given.find((one) => one?.runId === runId);
    if (status !== "proposed" || !run) continue;
    const parts = run.parts.filter(({ isClosed }) => !isClosed);
    const told =
      parts.length > 1 ? { items: parts.map(({ subject: name, result }) => ({ name, result })) } : run.result;
    const about = { runId, item: run.item, issues: parts.flatMap(({ issue }) => issue ?? []) };
    const published = await publish(
      { ...own, branch, start, base },
      { ...finish, result: told as Json },
      { about, continued: { ...run, pushed } },
    );
    proposed.pr = resultOf(published.result).pr;
    report.push(`pull request ${proposed.pr}`);
  }
  return { ...finish, result: result as unknown as Json, report };
}
