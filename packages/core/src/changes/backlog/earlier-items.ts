import { openCheckout } from "@workflows/git";
import { runPaths } from "../../base/paths.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { oneLine } from "../../base/text.ts";
import { readRun } from "../../journal/open.ts";
import { readArgs } from "../../journal/saved-run.ts";
import { openGitHub } from "../../workspace/github.ts";
import { commandOf } from "../actions.ts";
import { type Change, Changes, isOpen } from "../change.ts";
import type { RunFacts } from "../facts.ts";
import { addFates } from "../fates.ts";
import { Commits } from "../parts.ts";
import { isStackable } from "../refusals.ts";
import { standingOf } from "../standing.ts";
import { describeTries } from "./earlier-tries.ts";

interface Tonight {
  runsDir: string;
  repository: string;
  start: string;
  signal?: AbortSignal;
  /** The path of the list. */
  source?: string;
  /** An item that waits for an answer is tried all the same. */
  again?: boolean;
}

const QUESTION_CHARS = 600;

/**
 * Marks the items that the base has although no trailer says so, and those that wait for an answer or in an open pull
 * request. The others get what their earlier tries have shown. `all` has the newest first.
 * Gives, by the name of an item, the run in which it has shipped and still waits to land.
 */
export async function markEarlier(
  items: BacklogItem[],
  all: RunFacts[],
  tonight: Tonight,
): Promise<Map<string, string>> {
  const { runsDir, repository, start, signal } = tonight;
  const here = all.filter(({ work }) => work?.repository === repository);
  const tries = Map.groupBy(here, ({ item }) => item?.id);
  const namesakes = Map.groupBy(here, ({ item }) => item?.name);
  const changes = new Changes(runsDir, all);
  const changesOf = (facts: RunFacts[] = []): Change[] => facts.map(({ run }) => changes.changeOf(run.runId));
  const open = items.filter(({ shippedAs }) => !shippedAs);
  const earlier = open.flatMap((item) => changesOf(tries.get(item.id)).map((change) => ({ item, change })));
  // An edit gives an item another id, and leaves it its name.
  const sources = new Map<string, unknown>();
  function isOfThisList({ run: { parent } }: RunFacts): boolean {
    const id = parent?.runId ?? "";
    if (!sources.has(id)) sources.set(id, readRun(runPaths(runsDir, id), readArgs).source);
    return sources.get(id) === tonight.source;
  }
  const related = open.map(({ id, name }) => {
    const facts = new Set([...(tries.get(id) ?? []), ...(namesakes.get(name) ?? []).filter(isOfThisList)]);
    return changesOf([...facts].sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt)));
  });
  await addFates(changes.all, { signal });
  const [commits, checkout, github] = [
    new Commits(runsDir, { signal }),
    openCheckout({ path: repository }, { signal }),
    openGitHub({ signal }),
  ];

  async function isInBase({ runs, current }: Change, work?: { base: string; head: string | null }): Promise<boolean> {
    const [{ item, work: own }] = runs;
    const recorded =
      current === runs[0] && item?.isStacked && item.head
        ? { from: `${item.head}^`, head: item.head }
        : { from: own?.start ?? "", head: current.result.head ?? "" };
    const version = work?.head ? { from: work.base, head: work.head } : recorded;
    // Git may have dropped the commits of a branch that was deleted.
    return checkout.holds(start, version).catch(() => false);
  }
  /** An item that a rebuilt branch had no place for has got its own back. */
  async function isStillOn(stack: Change, item: Change): Promise<boolean> {
    const own = await commits.workOf(item);
    return !own?.head || own.isBranchless || (await commits.layersOf(stack)).some(({ member }) => member === item);
  }
  const pullRequests = new Map<Change, Promise<boolean>>();
  async function isProposed({ runs: [{ work }], pr }: Change): Promise<boolean> {
    const known = await github
      .destination(repository)
      .then((to) => github.pullRequests(repository, to, work?.branch ?? ""))
      .catch(() => undefined);
    return known?.some(({ url, state }) => url === pr && state === "OPEN") ?? true;
  }

  for (const { item, change } of earlier) {
    const { stack, id: runId, dropped } = change;
    if (item.earlier || dropped || !(stack ? isStackable(change) : change.current.succeeded)) continue;
    // Later work on the same lines hides an item in a squash of its whole backlog.
    const wasOn = stack && !change.landed && change.runs[0].item?.status === "landed";
    const whole = wasOn && (await isStillOn(stack, change)) ? [stack] : [];
    for (const one of [change, ...whole]) {
      if (!item.earlier && (await isInBase(one, await commits.workOf(one))))
        item.earlier = { runId, reason: "the base has it already", isDone: true };
    }
    const proposal = [change, ...(stack ? [stack] : [])].find((one) => one.pr && isOpen(one));
    if (item.earlier || !proposal) continue;
    pullRequests.set(proposal, pullRequests.get(proposal) ?? isProposed(proposal));
    if (await pullRequests.get(proposal))
      item.earlier = { runId, reason: `it is in the open pull request ${proposal.pr}`, isDone: false, isOpen: true };
  }

  const asking = here.filter(({ run }) => run.state === "waiting" || run.state === "running");
  const ready = new Map<string, string>();
  for (const [index, item] of open.entries()) {
    const [last] = changesOf(tries.get(item.id));
    if (!tonight.again) item.earlier ??= askedIn(asking, item) ?? (last && blockedIn(last));
    const unlanded = related[index]?.filter(({ landed, fate }) => !landed && fate !== "merged") ?? [];
    if (!item.earlier) item.history = describeTries(unlanded, runsDir);
    if (last && isReady(last)) ready.set(item.name, (last.stack && isOpen(last.stack) ? last.stack : last).id);
  }
  return ready;
}

function isReady(change: Change): boolean {
  return /^(ready|read-first)$/.test(standingOf(change).state) && (!change.stack || isStackable(change));
}

function askedIn(runs: RunFacts[], { id }: BacklogItem): BacklogItem["earlier"] {
  for (const { run, items = [] } of runs) {
    const { reason } = items.find((one) => one.id === id && one.status === "asking") ?? {};
    const answer = `answer it in the run ${run.runId.slice(-8)}, or give --again`;
    if (reason)
      return { reason: `an earlier run still asks: ${oneLine(reason, QUESTION_CHARS)}; ${answer}`, isDone: false };
  }
  return undefined;
}

function blockedIn(change: Change): BacklogItem["earlier"] {
  const { id: runId, current, runs, dropped } = change;
  const { run, result } = runs.at(-1) as RunFacts;
  if (dropped || current.succeeded || run.status !== "blocked") return undefined;
  const action = standingOf(change).actions.find(({ kind }) => kind === "revise" || kind === "continue");
  const next = `${action ? `go on with ${commandOf(action, { short: true })}, or ` : ""}edit the item, or give --again`;
  const reason = `it is unchanged since it was blocked: ${oneLine(result.reason ?? "", QUESTION_CHARS)}; ${next}`;
  return { runId, reason, isDone: result.endedAs === "done" };
}
