import type { EarlierRun, News, RanOn } from "./api.ts";

export interface FollowOptions {
  /** How often to look. The default is two minutes. */
  everyMs?: number;
  /** The most revisions. The default is five. A replay counts only if agents took part. */
  revisions?: number;
}

export interface Followed {
  status: "merged" | "closed" | "stopped";
  runId: string;
  url: string;
  reason: string;
  revisions: number;
  /** What the revisions have cost, in US dollars. */
  cost: number;
}

interface Following extends Pick<Followed, "runId" | "url" | "revisions" | "cost"> {
  everyMs: number;
  /** The comments, checks and conflicting commits that have had their turn. */
  seen: string[];
}

/** Mends what a change's pull request asks for, until that is merged or closed, or a person is needed. */
export async function follow(run: EarlierRun, options: FollowOptions = {}): Promise<Followed> {
  const { everyMs = 120_000, revisions: most = 5 } = options;
  const pr: Following = { runId: run.id, url: run.pr as string, revisions: 0, cost: 0, everyMs, seen: [] };
  log(`following ${pr.url}`);
  for (;;) {
    const news = await git.watch(run.id, { everyMs, except: pr.seen });
    if (news.state === "MERGED") return end(pr, "merged", `${pr.url} was merged`);
    if (news.state === "CLOSED") return end(pr, "closed", `${pr.url} was closed without a merge`);

    const problem =
      pr.revisions >= most
        ? `it has had ${most} revision${most === 1 ? "" : "s"}, and ${news.isConflicting ? "conflicts" : "there is more feedback"}`
        : await inTurn(() => (news.isConflicting ? replay(pr) : revise(pr, news)));
    if (!problem) continue;
    // Work fails if the pull request, or the one below it, is merged meanwhile, and then nobody is needed.
    const now = await look(pr);
    if (now.state !== "OPEN" || now.base !== news.base) continue;
    const again = `${run.commands.follow} ${run.id.slice(-8)}`;
    return end(pr, "stopped", `${pr.url} is no longer followed: ${problem}\nto go on after that, run: ${again}`);
  }
}

let turn: Promise<unknown> = Promise.resolve();

/** A revision may move the branches that build on its own, and each has to know what the one before has spent. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

function look({ runId, everyMs, seen }: Following): Promise<News> {
  return git.watch(runId, { everyMs, except: seen, once: true });
}

/** Gives what it could not mend. */
async function replay(pr: Following): Promise<string | undefined> {
  // The replay of the pull request below it may have moved this one along.
  const { head, base, isConflicting } = await look(pr);
  if (!isConflicting) return undefined;
  phase(`${pr.url} conflicts with ${base}`);
  pr.seen.push(`${head} ${base}`);
  const { result, problem } = await runOn(pr, { workflow: "land", base });
  if (result?.status !== "proposed") return `its conflict with ${base} was not mended, as ${problem ?? result?.reason}`;
  return result.runs?.[0]?.head === head ? `GitHub sees a conflict with ${base} where Git sees none` : undefined;
}

async function revise(pr: Following, { ids }: News): Promise<string | undefined> {
  phase(`${pr.url} has new feedback`);
  pr.seen.push(...ids);
  const { runId, result, problem } = await runOn(pr, { workflow: "revise" });
  if (!result) return `the revision did not finish: ${problem}`;
  const { status, reason, score, checked, knownFailures } = result;
  if (status !== "shipped")
    return status === "unchanged" ? undefined : `the revision ${runId} is ${status}, as ${reason}`;
  if (score === 0) return `the judge scored the revision ${runId} 0`;
  return checked === false && !knownFailures ? `the revision ${runId} fails the check in a fresh checkout` : undefined;
}

async function runOn(pr: Following, what: { workflow: "revise" | "land"; base?: string }): Promise<RanOn> {
  const ran = await git.runOn(pr.runId, { ...what, everyMs: pr.everyMs });
  pr.cost += ran.cost;
  if (ran.requests > 0) pr.revisions++;
  return ran;
}

async function end(pr: Following, status: Followed["status"], reason: string): Promise<Followed> {
  const { runId, url, revisions, cost } = pr;
  await git.unfollow(runId, { because: reason, merged: status === "merged" });
  log(reason);
  return { status, runId, url, reason, revisions, cost };
}
