// What the agents of a revision are told.
import type { BranchWork, EarlierRun, Result } from "./api.ts";
import { type Asked, describeFeedback } from "./feedback.ts";
import { listed, paragraphs } from "./text.ts";
import type { Reopened } from "./work.ts";

export interface Request {
  request?: string;
  /** Also takes what the pull request's threads and checks ask for. */
  fromPr?: boolean;
}

export interface Revision {
  run: EarlierRun;
  /** Empty when there is nothing to do. */
  request: string;
  /** What the next revision gets, if this one ships. */
  inherited: Pick<Result, "requests" | "context" | "taken">;
  reopened: Reopened;
  feedback?: Asked;
}

export async function revisionOf(run: EarlierRun, { request, fromPr }: Request): Promise<Revision> {
  const { branch, base, head: previous } = run.work as BranchWork;
  const { requests = [], context = [], taken = [] } = run.result ?? {};
  const head = await git.head();

  const memory = [run, ...run.later].findLast(({ result }) => result?.memory?.length)?.result?.memory ?? [];
  const feedback = fromPr ? describeFeedback(await git.feedback(branch, { except: taken }), memory.length) : undefined;
  const added = await addedCommits(run, base, head);
  const steers = memory.flatMap((note) => /^#\d+ user \d+: (.*)/.exec(note)?.[1] ?? []);
  const known = [
    ...new Set([...context, ...steers.map((text) => `The user added: ${text}`), ...(added ? [added] : [])]),
  ];
  const asked = paragraphs(request?.trim(), feedback?.request);
  record("revision", { revises: run.runId, request: asked, previous, branch });

  const inherited = {
    requests: [...requests, ...(request ? [request.trim()] : [])],
    context: [...known, ...(feedback?.summary ? [feedback.summary] : [])],
    taken: [...taken, ...(feedback?.ids ?? [])],
  };
  const people = run.succeeded ? base : (run.leftovers ?? (added ? run.left : undefined) ?? head);
  const reopened: Reopened = {
    item: paragraphs(itemOf(run, [...requests, asked]), known.length > 0 && "## Also part of the item", ...known),
    handoff: paragraphs(standing(run), `The user asks for this now:\n\n${asked}`, feedback?.handoff),
    ...{ subject: await subjectOf(run.item), base, memory, check: args.check, patches: runDir },
    ...{ settled: run.succeeded, approved: run.succeeded && !added, spared: { from: people, to: head } },
    ownFiles: run.ownFiles ?? run.result?.ownFiles,
    assumptions: run.result?.assumptions,
    squash: { body: itemOf(run, inherited.requests) },
  };
  if (!run.joining || !asked) return { run, request: asked, inherited, reopened, feedback };
  // A branch with a commit for each item gets one more.
  const item = paragraphs(asked, `## What the branch was made for\n\n${run.item}`);
  // Comments are written for the implementer, and make no message for a commit.
  const title = feedback?.discussions[0] ? "Address the review comments" : "Mend the failing checks";
  const body = request?.trim() ? request.trim() : paragraphs(title, feedback?.summary);
  const more = { item, subject: await subjectOf(body), base: head, approved: false, squash: { body } };
  return { run, request: asked, inherited, feedback, reopened: { ...reopened, ...more, spared: undefined } };
}

/** Its work item, with what the user has asked for since. */
export function itemOf(
  { item, result }: Pick<EarlierRun, "item" | "result">,
  requests: string[] = result?.requests ?? [],
): string {
  return paragraphs(item.trim(), ...requests.map((request) => `Requested afterwards:\n\n${request}`));
}

/** Where the work stands, for an implementer who has seen none of it. */
function standing({ succeeded, status, result, later }: EarlierRun): string {
  const last = later.findLast((one) => one.result?.request)?.result;
  return paragraphs(
    succeeded
      ? "The item is implemented and reviewed, and that work is committed here."
      : `An earlier run on this item ended as ${status}, and whatever it did is committed here. It ended because ${result?.reason ?? "it gave no reason"}`,
    last && `A later request was not carried out, and nothing of it is here:\n\n${last.request}`,
    last && `That ended because ${last.reason}`,
    last?.attempt && `Its commits are on the branch ${last.attempt}, should you need them.`,
  );
}

/** Tells the agents of commits that no run made, so that they count as wanted. */
async function addedCommits({ left }: EarlierRun, base: string, head: string): Promise<string | undefined> {
  // Git may have dropped a commit that the user has rebased.
  const since = left ? await git.log({ from: left, to: head }).catch(() => []) : [];
  const mine = new Set((await git.log({ from: base, to: head })).map(({ commit }) => commit));
  const added = since.filter(({ commit, subject }) => mine.has(commit) && subject !== "Uncommitted files");
  if (added.length === 0) return undefined;
  return `People added these commits to the branch, and what they did must stay: ${listed(added.reverse().map(({ subject }) => JSON.stringify(subject)))}`;
}
