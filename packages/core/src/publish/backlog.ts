// The pull requests of a backlog, and of a campaign that went through the merge queue.
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import type { Finish } from "../engine/execute.ts";
import type { Scope } from "../engine/scope.ts";
import type { RunWorktree } from "../engine/workspace.ts";
import type { Settings } from "../journal/entries.ts";
import { readArgs, readHeader, readWorktreePlan } from "../journal/saved-run.ts";
import { NOTHING_SPENT, type Spend, spendOf } from "../journal/totals.ts";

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

interface Item extends Pick<Spend, "cost" | "tokens"> {
  name: string;
  subject: string;
  after: string[];
  /** Missing when the saved script of a resumed run is older. */
  startsFrom?: string;
  status: string;
  reason: string;
  runId: string;
  branch?: string;
  issue?: Issue;
  /** Only of one whose commit is offered. */
  result?: JsonObject;
  pr?: Json;
}

export function wentThroughQueue({ inputs, execution }: Scope, { result }: Finish): boolean {
  const ended = isObject(result) && (result.status === "done" || result.status === "partial");
  const { store } = execution.host;
  const ours = inputs.main.builtIn && ["backlog", "campaign"].includes(readHeader(store).workflow);
  return ours && ended && readArgs(store).parallel !== undefined;
}

/** What has landed is worth a pull request also when other items have not. */
export async function publishItems(scope: Scope, own: RunWorktree, finish: Finish, publish: Publish): Promise<Finish> {
  const result = finish.result as JsonObject;
  const items = structuredClone(result.items) as unknown as Item[];
  const offered = items.filter((item) => item.result);
  if (result.branch !== null) {
    const about = { issues: offered.flatMap(({ issue }) => issue ?? []) };
    const published = await publish(own, { ...finish, result: { ...result, summary: summaryOf(items) } }, about);
    return { ...published, result: { ...result, pr: (published.result as JsonObject).pr as Json } };
  }

  const { store } = scope.execution.host;
  const given = readArgs(store).items as { name: string; text: string }[];
  const report = [...finish.report];
  // In the order in which they started, so that the branch under a stacked one is pushed before it.
  for (const { id, runId } of [...scope.execution.journal.calls.values()]) {
    const item = offered.find((one) => one.runId === runId);
    const plan = item && readWorktreePlan(store, id);
    if (!item || !plan) continue;
    const { name, after, startsFrom, issue, tokens, cost } = item;
    const under = offered.find((other) => (startsFrom ? [startsFrom] : after).includes(other.name));
    const worktree = { ...own, branch: plan.branch, start: plan.start, base: under?.branch ?? own.base };
    const text = given.find((one) => one.name === name)?.text;
    const about = {
      runId,
      issues: issue ? [issue] : [],
      item: text,
      spend: { ...spendOf(NOTHING_SPENT), tokens, cost },
    };
    const published = await publish(worktree, { ...finish, result: item.result as Json }, about);
    item.pr = (published.result as JsonObject).pr;
    if (item.pr) report.push(`pull request ${item.pr} for ${name}`);
  }
  return { ...finish, result: { ...result, items: items as unknown as Json }, report };
}

function summaryOf(items: Item[]): string {
  const landed = items.filter(({ result }) => result).map(({ name, subject }) => `- Item ${name}: ${subject}`);
  const left = items
    .filter(({ result }) => !result)
    .map(({ name, subject, status, reason }) => `- Item ${name}: ${subject} (${status}: ${oneLine(reason, 200)})`);
  return [landed.join("\n"), ...(left.length > 0 ? ["Not in this pull request:", left.join("\n")] : [])].join("\n\n");
}
