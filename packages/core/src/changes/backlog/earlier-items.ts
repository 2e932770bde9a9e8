import { openCheckout } from "@workflows/git";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { openGitHub } from "../../workspace/github.ts";
import { readAllFacts } from "../all-facts.ts";
import { type Change, Changes, isOpen } from "../change.ts";
import { addFates } from "../fates.ts";
import { Commits } from "../parts.ts";
import { isStackable } from "../refusals.ts";

/** Marks the items that the base has although no trailer says so, and those that wait in an open pull request. */
export async function markEarlier(
  items: BacklogItem[],
  { runsDir, repository, start, signal }: { runsDir: string; repository: string; start: string; signal?: AbortSignal },
): Promise<void> {
  const { all } = readAllFacts(runsDir);
  const tries = Map.groupBy(
    all.filter(({ work, item }) => item?.id && work?.repository === repository),
    ({ item }) => item?.id,
  );
  const changes = new Changes(runsDir, all);
  const earlier = items.flatMap((item) =>
    (item.shippedAs ? [] : (tries.get(item.id) ?? [])).map(({ run }) => ({
      item,
      change: changes.changeOf(run.runId),
    })),
  );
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
    const whole = stack && !change.landed && change.runs[0].item?.status === "landed" ? [stack] : [];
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
}
