/** @import * as Stages from "workflows:stages" */
import { firstItem, itemOf } from "./earlier.js";
import { checkBase } from "./evidence.js";
import { describeFeedback } from "./feedback.js";
import { listed, paragraphs } from "./text.js";
import { adopt, begin } from "./work.js";

/** @type {typeof Stages.reopen} */
export async function reopen(run, { request, fromPr } = {}) {
  const { branch, base } = run.work;
  const { requests = [], context = [], taken = [] } = run.result ?? {};
  const own = { trailers: run.args.trailers, requireJudge: run.args["require-judge"] };
  const work = await begin({ ...own, item: firstItem(run), start: base });
  const feedback = fromPr ? describeFeedback(await git.feedback(branch, { except: taken }), taken) : undefined;
  const memory = [run, ...run.later].findLast(({ result }) => result?.memory)?.result.memory ?? [];
  const added = await addedCommits(run, work.head);
  const steers = memory.flatMap((/** @type {string} */ note) => /^#\d+ user \d+: (.*)/.exec(note)?.[1] ?? []);
  const known = [
    ...new Set(
      [...context, ...steers.map((/** @type {string} */ text) => `The user added: ${text}`), added].filter(Boolean),
    ),
  ];

  const asked = paragraphs(request?.trim(), feedback?.request);
  const revision = {
    run,
    request: asked,
    // What the next revision inherits, if this one ships.
    requests: [...requests, ...(request ? [request.trim()] : [])],
    context: [...known, ...(feedback?.summary ? [feedback.summary] : [])],
    taken: [...taken, ...(feedback?.ids ?? [])],
  };
  Object.assign(work, { revision, memory: [...memory] });
  record("revision", { revises: run.runId, request: asked, previous: run.work.head, branch });
  if (!asked) return work;

  work.account = itemOf(run, revision.requests);
  const item = paragraphs(itemOf(run, [...requests, asked]), known.length > 0 && "## Also part of the item", ...known);
  const handoff = paragraphs(standing(run), `The user asks for this now:\n\n${asked}`, feedback?.logs);
  // The review of work that has shipped does not begin again.
  Object.assign(work, { item, handoff, reviewed: run.succeeded && !added ? work.head : undefined });
  await adopt(work, {
    settled: run.succeeded,
    from: run.succeeded ? base : (run.leftovers ?? (added ? run.left : work.head)),
  });
  record("plan", { item: work.account, subject: work.subject, start: base, handoff });
  await checkBase(work);
  return work;
}

/**
 * Where the work stands, for an implementer who has seen none of it.
 * @param {EarlierRun} run
 */
function standing({ succeeded, status, result, later }) {
  const last = later.findLast((one) => one.result?.request);
  const attempt = last?.result.attempt && `Its commits are on the branch ${last.result.attempt}, should you need them.`;
  return paragraphs(
    succeeded
      ? "The item is implemented and reviewed, and that work is committed here."
      : `An earlier run on this item ended as ${status}, and whatever it did is committed here. It ended because ${result?.reason ?? "it gave no reason"}`,
    last &&
      paragraphs(
        `A later request was not carried out, and nothing of it is here:\n\n${last.result.request}`,
        `That ended because ${last.result.reason}`,
        attempt,
      ),
  );
}

/**
 * Tells the agents of commits that no run made, so that they count as wanted.
 * @param {EarlierRun} run
 * @param {string} head
 */
async function addedCommits({ left, work }, head) {
  const since = async (/** @type {string} */ from) => git.log({ from, to: head });
  // Git may have dropped a commit that the user has rebased.
  const ours = left && (await since(left).catch(() => undefined));
  const mine = new Set((await since(work.base)).map(({ commit }) => commit));
  const added = (ours || []).filter(({ commit, subject }) => mine.has(commit) && subject !== "Uncommitted files");
  if (added.length === 0) return undefined;
  return `People added these commits to the branch, and what they did must stay: ${listed(added.reverse().map(({ subject }) => JSON.stringify(subject)))}`;
}
