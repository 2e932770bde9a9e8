import type { BranchWork, EarlierRun } from "./api.ts";
import { checkOf } from "./checks.ts";
import type { ShipResult } from "./endings.ts";
import { type Placing, place, release } from "./place.ts";
import { itemOf, untouchedOwnFiles } from "./revision.ts";
import { paragraphs } from "./text.ts";

interface LandOptions {
  /** The branch to land on. The default is the one that the run started from. */
  branch?: string;
  check?: string;
  rounds?: number;
  /** Also lands a run that did not ship, scored 0 or is not checked. */
  force?: boolean;
}

export interface Landed
  extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps" | "checked"> {
  status: "landed" | "stopped";
  runId: string;
  subject: string;
  branch?: string;
  head?: string;
}

type Outcome = Pick<Landed, "status" | "reason"> & Partial<Landed> & { file?: string };

/** A base that moves this often is busier than one check is long. */
const TRIES = 10;

/** Integrates a run's branch, moves its base forward to the result, and frees its worktree and branch. */
export async function land(run: EarlierRun, options: LandOptions = {}): Promise<Landed> {
  const subject = await subjectOf(run.item);
  phase(`land ${subject}`);
  const branch = options.branch ?? run.work?.baseBranch ?? undefined;
  const outcome = { runId: run.runId, subject, branch, rounds: 0, warnings: [], followUps: [] };
  const ended = { ...outcome, ...(await attempt(run, { ...options, branch })) };
  if (ended.status === "stopped") log(`not landed: ${ended.reason.split("\n", 1)[0]}`);
  const { file: _, ...result } = ended;
  record("landing", ended);
  return result;
}

async function attempt(run: EarlierRun, { branch, force, rounds, check }: LandOptions): Promise<Outcome> {
  const { landed, refusal, result } = run;
  const work = run.work as BranchWork & { head: string };
  const stop = (reason: string): Outcome => ({ status: "stopped", reason });
  if (landed && (!work.head || work.head === landed.head)) return landedBefore(run, landed);
  if (refusal && !(force && refusal.unlessForced)) return stop(refusal.reason);
  if (!branch) return stop("the run started from no local branch that still exists; name one with --base");

  const [{ dir = "" }, patches] = [work, `${runDir}/${run.runId.slice(-8)}`];
  const change: Placing = {
    ...{
      from: work.base,
      head: work.head,
      item: paragraphs(itemOf(run), ...(result?.context ?? [])),
      maker: run.maker,
    },
    ...{ check: checkOf(check || (run.check ?? (await settings()).check), dir), dir, rounds, force, patches },
    ...{ memory: result?.memory, ownFiles: await untouchedOwnFiles(run, work.head) },
  };
  const warnings = run.doubts.flatMap(({ kind, text }) => (kind === "revision" ? text : []));
  if (!change.check) warnings.push("the run has no check, so nothing has tested the result; give one with --check");
  for (const text of warnings) warn(text);
  const notes = { rounds: 0, followUps: [] as string[], warnings };

  for (let tries = 1; tries <= TRIES; tries++) {
    const onto = await git.tip(branch);
    if (!onto) return stop(`there is no branch ${branch}; name a local one with --base`);
    const early = tries === 1 && ((!force && (await unfounded(run, branch))) || (await inTheWay(branch, change, onto)));
    if (early) return stop(early);
    const made = await place(change, onto);
    await git.reset(made.head);
    await release(made);
    notes.rounds += made.rounds;
    notes.warnings = [...new Set([...notes.warnings, ...made.warnings])];
    notes.followUps.push(...made.followUps);
    if (made.status === "stopped") {
      const remedy = `allow more with --rounds, or bring ${work.branch} up to date yourself, and land it again`;
      return { ...notes, ...stop(`${made.reason}\n${remedy}`), stoppedBy: made.stoppedBy };
    }
    const advanced = await git.advance({ branch, from: onto, to: made.head });
    if (advanced.moved) {
      notes.warnings.push(...(await free(run, { onto: branch, commit: made.head, head: work.head })));
      const file = await git.diff({ from: onto, to: made.head, file: `${patches}/commit.patch` });
      return { ...notes, status: "landed", head: made.head, checked: made.checked, reason: made.reason, file };
    }
    if (advanced.refused) return { ...notes, ...stop(withRemedy(advanced.refused)) };
    log(`${branch} has moved meanwhile, so this starts over`);
    // What an agent has mended is not paid for again.
    if (made.mended) [change.from, change.head] = [onto, made.head];
  }
  return { ...notes, ...stop(`${branch} moved during each of ${TRIES} tries; land it again later`) };
}

/** A base without the commit may have been rebased, or may have had the landing undone. So the run's branch stays. */
async function landedBefore(
  run: EarlierRun,
  { branch, commit, head }: NonNullable<EarlierRun["landed"]>,
): Promise<Outcome> {
  const result = { status: "landed", branch, head: commit, reason: "it had landed already" } as const;
  // Git may have dropped the commit by now.
  const shared = await git.mergeBase(commit, { with: `refs/heads/${branch}` }).catch(() => undefined);
  if (shared === commit) return { ...result, warnings: await free(run, { onto: branch, commit, head }) };
  const short = commit.slice(0, 12);
  const warning = `it landed as ${short}, which ${branch} no longer has; unless a rebase took it along, find the work with: git log ${short}`;
  warn(warning);
  return { ...result, warnings: [warning] };
}

/** Only an item's own commits are replayed, and a check need not notice that what they build on is missing. */
async function unfounded({ after: all, runId }: EarlierRun, branch: string): Promise<string | undefined> {
  const after = [];
  for (const one of all) if (!(await git.merged(one.runId, { into: branch }))) after.push(one);
  if (after.length === 0) return undefined;
  const ids = [...after, { runId }].map((one) => one.runId.slice(-8)).join(" ");
  const problem = `it comes after ${after.map(({ name }) => name).join(", ")}, which ${branch} lacks`;
  return `${problem}; land them in order with: workflows land ${ids}, or land it alone with --force`;
}

/** Finds uncommitted work on the files of the change before a check or an agent is paid for. */
async function inTheWay(branch: string, { from, head }: Placing, onto: string): Promise<string | undefined> {
  const paths = (await git.changes({ from, to: head })).map(({ path }) => path);
  const advanced = await git.advance({
    branch,
    from: onto,
    to: await git.overlay({ onto, from: head, paths }),
    dryRun: true,
  });
  return !advanced.moved && advanced.refused ? withRemedy(advanced.refused) : undefined;
}

function withRemedy(refused: string): string {
  return `${refused}; finish, commit or stash that, and land it again`;
}

async function free({ runId }: EarlierRun, landing: { onto: string; commit: string; head: string }): Promise<string[]> {
  const warnings = await git.landed(runId, landing);
  for (const text of warnings) warn(text);
  return warnings;
}
