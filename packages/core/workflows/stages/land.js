/** @import { Landed, LandOptions } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { commandFor, firstItem, itemOf } from "./earlier.js";
import { integrate } from "./integrate.js";
import { paragraphs } from "./text.js";

/** A base that moves this often is busier than one check is long. */
const TRIES = 10;

/** @type {typeof Stages.land} */
export async function land(run, options = {}) {
  const item = paragraphs(itemOf(run), ...(run.result?.context ?? []));
  const subject = await subjectOf(firstItem(run));
  phase(`land ${subject}`);
  const branch = options.branch ?? run.work?.baseBranch ?? undefined;
  const outcome = { runId: run.runId, subject, branch, rounds: 0, warnings: [], followUps: [] };
  const ended = { ...outcome, ...(await attempt(run, { ...options, branch }, item)) };
  if (ended.status === "stopped") log(`not landed: ${ended.reason.split("\n", 1)[0]}`);
  const { file: _, ...result } = ended;
  record("landing", ended);
  return result;
}

/**
 * @param {EarlierRun} run
 * @param {LandOptions} options
 * @param {string} item
 * @returns {Promise<Pick<Landed, "status" | "reason"> & Partial<Landed> & { file?: string }>}
 */
async function attempt(run, { branch, force, ...options }, item) {
  const { work, landed } = run;
  if (landed && (!work.head || work.head === landed.head)) return landedBefore(run);
  const empty = work?.head === run.args.start && !run.succeeded && "its branch has no commits to land";
  const reason = obstacle(run, branch) ?? (force ? empty : doubt(run));
  if (reason) return { status: "stopped", reason };

  const check = options.check || (run.check ?? (await settings()).check);
  const patches = `${runDir}/${run.runId.slice(-8)}`;
  const given = { item, check, rounds: options.rounds, dir: work.dir ?? "", memory: run.result?.memory, patches };
  const notes = {
    rounds: 0,
    followUps: [],
    warnings: run.later.filter(({ status }) => status !== "unchanged").map(leftOut),
  };
  for (const text of notes.warnings) warn(text);
  let [from, head] = [work.base, work.head];
  for (let tries = 1; tries <= TRIES; tries++) {
    const onto = await git.tip(branch);
    if (!onto) return { status: "stopped", reason: `there is no branch ${branch}; name a local one with --base` };
    const lacking = tries === 1 && !force && (await unfounded(run, branch));
    if (lacking) return { status: "stopped", reason: lacking };
    const early = tries === 1 && (await inTheWay(branch, { from, head, onto }));
    if (early) return { status: "stopped", reason: early };

    const made = await integrate({ ...given, from, head, onto });
    notes.rounds += made.rounds;
    notes.warnings = [...new Set([...notes.warnings, ...made.warnings])];
    notes.followUps.push(...made.followUps);
    if (made.status === "stopped") {
      const remedy = `allow more with --rounds, or bring ${work.branch} up to date yourself, and land it again`;
      return { ...notes, status: "stopped", stoppedBy: made.stoppedBy, reason: `${made.reason}\n${remedy}` };
    }
    const { moved, refused } = await git.advance({ branch, from: onto, to: made.head });
    if (refused) return { ...notes, status: "stopped", reason: withRemedy(refused) };
    if (moved) {
      notes.warnings.push(...(await free(run, branch, made.head, work.head)));
      const file = await git.diff({ from: onto, to: made.head, file: `${patches}/commit.patch` });
      return { ...notes, status: "landed", head: made.head, checked: made.checked, reason: made.reason, file };
    }
    log(`${branch} has moved meanwhile, so this starts over`);
    // What an agent has mended is not paid for again.
    if (made.mended) [from, head] = [onto, made.head];
  }
  return { ...notes, status: "stopped", reason: `${branch} moved during each of ${TRIES} tries; land it again later` };
}

/**
 * A base without the commit may have been rebased, or may have had the landing undone. So the run's branch stays.
 * @param {EarlierRun} run
 */
async function landedBefore(run) {
  const { branch, commit, head } = run.landed;
  const status = /** @type {const} */ ("landed");
  const result = { status, branch, head: commit, reason: "it had landed already" };
  // Git may have dropped the commit by now.
  const shared = await git.mergeBase(commit, { with: `refs/heads/${branch}` }).catch(() => undefined);
  if (shared === commit) return { ...result, warnings: await free(run, branch, commit, head) };
  const short = commit.slice(0, 12);
  const warning = `it landed as ${short}, which ${branch} no longer has; unless a rebase took it along, find the work with: git log ${short}`;
  warn(warning);
  return { ...result, warnings: [warning] };
}

/**
 * What no force gets past.
 * @param {EarlierRun} run
 * @param {string | undefined} branch
 */
function obstacle(run, branch) {
  const { work, later } = run;
  const busy = run.state === "finished" ? later.find(({ state }) => state === "running") : run;
  const command = busy?.state === "running" ? "wait" : "resume";
  if (busy) return `run ${busy.runId} is ${busy.state}; let it finish with: ${commandFor(command, busy)}`;
  if (run.workflow === "backlog" && run.args.separate) {
    return "each of its items has a branch of its own; find their runs with: workflows inbox";
  }
  if (!work) return "the run has no branch of its own";
  if (work.cloned) return `the run worked in a clone of its own; push ${work.branch} from ${work.repository}`;
  if (!work.head) {
    const queued =
      run.args.trailers && "; a backlog removes the branch of an item that it has taken, so land the backlog";
    return `its branch ${work.branch} is gone${queued || ""}`;
  }
  return branch ? undefined : "the run started from no local branch that still exists; name one with --base";
}

/** @param {EarlierRun} run */
function doubt(run) {
  const { result, status, later, asked } = run;
  const ships = [result, ...(result?.items ?? []).map((/** @type {ScriptValue} */ item) => item?.result)];
  const unshipped = later.some(({ runId, status }) => runId === asked && status !== "unchanged");
  // A backlog's branch has only the items that landed on it.
  const problem =
    (!run.succeeded && status !== "partial" && `the run did not ship, since it ended as ${status}`) ||
    (unshipped && `this revision did not ship, so the branch is as run ${run.runId} left it`) ||
    (ships.some((ship) => ship?.score === 0) && "the judge scored it 0") ||
    (ships.some((ship) => ship?.checked === false) && "its check failed in a fresh checkout, so it is not Checked");
  if (!problem) return undefined;
  // A branch with a commit for each item cannot be revised.
  const mend = result?.items
    ? `see how to go on with: ${commandFor("show", run)}`
    : `mend it with: ${commandFor("revise", run)} "<request>"`;
  return `${problem}; ${mend}, or land it as it is with --force`;
}

/**
 * Only an item's own commits are replayed, and a check need not notice that what they build on is missing.
 * @param {EarlierRun} run
 * @param {string} branch
 */
async function unfounded({ args: { buildsOn = [] }, runId }, branch) {
  const after = [];
  for (const one of buildsOn) {
    const merged = await git.merged(one.runId, { into: branch }).catch((error) => {
      // A revision outlives its backlog.
      if (error.code === "no-run") return true;
      throw error;
    });
    if (!merged) after.push(one);
  }
  if (after.length === 0) return undefined;
  const all = [...after, { runId }].map((one) => one.runId.slice(-8)).join(" ");
  const problem = `it comes after ${after.map(({ name }) => name).join(", ")}, which ${branch} lacks`;
  return `${problem}; land them in order with: workflows land ${all}, or land it alone with --force`;
}

/** @param {EarlierRun["later"][number]} revision */
function leftOut({ runId, status, state }) {
  return `the later revision ${runId} is ${status ?? state}, so the branch lands without it`;
}

/**
 * Finds uncommitted work on the files of the change before a check or an agent is paid for.
 * @param {string} branch
 * @param {{ from: string, head: string, onto: string }} span
 */
async function inTheWay(branch, { from, head, onto }) {
  const paths = (await git.changes({ from, to: head })).map(({ path }) => path);
  const to = await git.overlay({ onto, from: head, paths });
  const { refused } = await git.advance({ branch, from: onto, to, dryRun: true });
  return refused && withRemedy(refused);
}

/** @param {string} refused */
function withRemedy(refused) {
  return `${refused}; finish, commit or stash that, and land it again`;
}

/**
 * @param {EarlierRun} run
 * @param {string} onto
 * @param {string} commit
 * @param {string} head
 */
async function free({ runId }, onto, commit, head) {
  const warnings = await git.landed(runId, { onto, commit, head });
  for (const text of warnings) warn(text);
  return warnings;
}
