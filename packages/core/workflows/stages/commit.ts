import type { CheckResult } from "./api.ts";
import { includeTheRest } from "./check.ts";
import { blocked, ending, type ShipResult, stopped } from "./endings.ts";
import { checkFresh, ignoredFiles, vouches } from "./evidence.ts";
import { squashWithMessage } from "./message.ts";
import { awaitMutants } from "./mutants.ts";
import { howItFailed } from "./run-check.ts";
import { listed, oneLine } from "./text.ts";
import { caution, isLanding, type Judgement, pastHook, refresh, type Work } from "./work.ts";

interface Final {
  head: string;
  subject?: string;
  summary?: string;
  fresh?: CheckResult;
}

/** Makes the one final commit. Gives nothing when the round is sent back. */
export async function commit(work: Work, judgement: Judgement = {}): Promise<ShipResult | undefined> {
  if (work.conflict) return stopped(work);
  // No agent can mend it if the gate refuses what the workflow adds at the very end.
  if (!(await includeTheRest(work))) return work.sentBack?.by === "gate" ? stopped(work) : undefined;
  await putBackOwnFiles(work);
  await awaitMutants(work);
  const { head: approved, round, reopened } = work;
  if (
    reopened?.implementsFirst &&
    reopened.settled &&
    (await git.changes({ from: work.own ?? approved, to: approved })).length === 0
  )
    return blocked(work);
  // A team's workflow may have gone on although the planner had ended the item.
  const made = work.ended && (await git.changes({ from: work.base, to: approved }));
  if (made?.every(({ path }) => work.ownFiles.includes(path))) return blocked(work);
  const base = work.reopened?.squash?.onto ?? work.base;
  const ready = await pastHook(work, () => git.preCommit({ base, head: approved, ...work.where }));
  if (!ready) return undefined;
  await refresh(work);

  const score = judgement.score?.toFixed(2);
  const judged = { ...(score && { Judge: score }) };
  const { head, subject, summary, fresh }: Final = isLanding(work)
    ? { head: await git.amend(work.own as string, { head: ready.commit, trailers: judged }) }
    : await squash(work, base, ready, { ...work.options.trailers, Rounds: String(round), ...judged }, judgement);
  [work.head, work.gated] = [head, head];

  const rewritten = (await git.changes({ from: approved, to: head })).map(({ path }) => path);
  caution(
    work,
    "hook",
    rewritten.length > 0 && `a Git hook changed these files after the review: ${listed(rewritten)}`,
  );
  caution(work, "not found", false);
  if (fresh && !vouches(fresh)) caution(work, "unchecked", await whyUnchecked(work, fresh, rewritten.length > 0));
  const zero =
    "the judge found the change incomplete or incorrect, and scored it 0; read its findings before you use it";
  caution(work, "score", judgement.score === 0 && zero);
  record("commit", {
    ...{ head, base, ownFiles: [...new Set(work.ownFiles)] },
    file: await git.diff({ from: base, to: head, file: `${work.patches}/commit.patch` }),
  });

  const short = head.slice(0, 7);
  const verdicts = [work.approved && `the reviewer approved round ${round}`, score && `the judge scored it ${score}`];
  const judge = score ?? (judgement.judgeError === undefined ? "skipped" : "failed");
  return ending(work, {
    ...{ status: "shipped", head: short, subject, summary },
    ...(work.check && { checked: vouches(fresh) }),
    ...(fresh?.code && work.knownFailures && { knownFailures: work.knownFailures }),
    ...(work.reviewerRan && { reviewerRan: work.reviewerRan }),
    ...judgement,
    reason: verdicts.filter(Boolean).join(", and ") || `round ${round} was committed`,
    report: [`shipped ${work.subject} in ${round} rounds, judge ${judge}, ${short}`],
  });
}

async function squash(
  work: Work,
  base: string,
  ready: { commit: string; tree: string },
  given: Record<string, string>,
  { findings = [] }: Judgement,
): Promise<Final> {
  let fresh = await checkFresh(work, ready.commit);
  const proof = { Checked: oneLine(fresh?.command ?? ""), "Checked-Tree": ready.tree };
  const trailers = { ...given, ...(vouches(fresh) && proof) };
  const { commit, tree, ...said } = await squashWithMessage(work, { base, head: ready.commit, findings, trailers });
  if (!vouches(fresh) || tree === ready.tree) return { ...said, head: commit, fresh };
  // A post-commit hook has amended the commit that we have just vouched for.
  fresh = await checkFresh(work, commit);
  const check = vouches(fresh) ? fresh?.command : "";
  return { ...said, head: await git.amend(commit, { head: commit, check, ...work.where }), fresh };
}

/** Those of reopened work that its workflow has not written again. */
async function putBackOwnFiles(work: Work): Promise<void> {
  const { setAsideFrom: from, base, reopened, where } = work;
  if (!from) return;
  const changed = (await git.changes({ from: base, to: work.head })).map(({ path }) => path);
  const paths = reopened?.ownFiles?.filter((path) => !changed.includes(path)) ?? [];
  work.setAsideFrom = undefined;
  if (paths.length === 0) return;
  work.head = await git.overlay({ onto: work.head, from, paths });
  work.gated = work.head;
  work.ownFiles.push(...paths);
  await git.reset(work.head, where);
}

async function whyUnchecked(
  { settings, knownFailures }: Work,
  fresh: CheckResult,
  rewritten: boolean,
): Promise<string> {
  if (fresh.code === 0 && fresh.ranNoTest) return "the commit has no Checked trailer, since the check ran no test";
  if (knownFailures && !rewritten)
    return `the commit has no Checked trailer, since these tests fail, as they did before it: ${listed(knownFailures)}`;
  if (fresh.otherCopy)
    return `the commit has no Checked trailer, since the check may not have tested it: ${fresh.otherCopy}`;
  const ignored = await ignoredFiles();
  return [
    `in a fresh checkout${rewritten ? " of the files that a Git hook changed" : ""}, the check ${howItFailed(fresh)}, so the commit has no Checked trailer`,
    ignored && `it may need these ignored files, which do not ship: ${ignored}`,
    !settings.hasSetup && "if a checkout has to be prepared first, add that command as --install or --setup",
  ]
    .filter(Boolean)
    .join("; ");
}
