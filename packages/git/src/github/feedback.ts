import type { Address } from "./api.ts";
import { type Check, logOf, readChecks } from "./checks.ts";
import { type Comment, type Discussion, readDiscussion } from "./discussion.ts";
import { markOf } from "./replies.ts";
import { type Permissions, trustedBy } from "./writers.ts";

export interface Remark {
  id: string;
  url: string;
  author: string;
  body: string;
}

export interface ReviewThread {
  id: string;
  path: string;
  /** `null` for a comment on the whole file. */
  line: number | null;
  /** The line has changed since, and `line` is where it was. */
  outdated: boolean;
  comments: (Remark & { isHandled: boolean })[];
}

/** What a pull request asks for. Only the words of people who can write to the repository, and of trusted bots, count. */
export interface Feedback {
  state: "OPEN" | "CLOSED" | "MERGED";
  /** Its last commit, and the branch that it is aimed at. */
  head: string;
  base: string;
  isConflicting: boolean;
  /** The user has begun a review and not sent it. */
  isReviewing: boolean;
  /** A check is still running. */
  isChecking: boolean;
  /** The unresolved ones that have a new comment. */
  threads: ReviewThread[];
  /** The new summaries of reviews, and the new comments in the conversation. */
  remarks: Remark[];
  /** Those that fail on the last commit, and not on the base. */
  checks: { id: string; name: string; url?: string; log: string }[];
  /** The names of the checks that fail on both. */
  failingOnBase: string[];
  /** How many comments of other people were left out. */
  ignored: number;
  /** Why some checks could not be read, with the remedy. */
  unread?: string;
}

export interface FeedbackOptions {
  /** The logins of the apps whose comments count. */
  bots?: readonly string[];
  /** `false` fetches no logs. */
  logs?: boolean;
}

/** What `review --comment` posts when it has nothing to ask for. */
const OUR_APPROVAL = /^Approved: .*<!-- workflows \S+ \d+ -->\s*$/s;

export async function readFeedback(
  at: Address,
  except: string[],
  { bots = [], logs = true }: FeedbackOptions,
  permissions: Permissions,
): Promise<Feedback> {
  const discussion = await readDiscussion(at);
  const { state, mergeable, headRefOid: head, baseRefName: base, reviews } = discussion;
  const feedback: Feedback = {
    ...{ state, head, base, isConflicting: mergeable === "CONFLICTING", isChecking: false },
    isReviewing: reviews.some((one) => one.state === "PENDING"),
    ...{ threads: [], remarks: [], checks: [], failingOnBase: [], ignored: 0 },
  };
  if (state !== "OPEN") return feedback;
  const isTrusted = trustedBy(at, { reviews, bots, permissions });
  const said = await saidIn(discussion, new Set(except), isTrusted);

  const { checks, unread } = await readChecks(at, head);
  const failed = checks.filter(({ id, state }) => state === "failed" && !except.includes(id));
  const onBase = failed.length > 0 ? await failuresOfBase(at, discussion) : [];
  for (const check of failed) {
    const { id, name, url, source } = check;
    if (onBase.some((one) => one.name === name && one.source === source)) feedback.failingOnBase.push(name);
    else feedback.checks.push({ id, name, url, log: logs ? await logOf(at, check) : "" });
  }
  return { ...feedback, ...said, isChecking: checks.some(({ state }) => state === "running"), unread };
}

async function saidIn(
  { threads, reviews, comments }: Discussion,
  handled: Set<string>,
  isTrusted: (comment: Comment) => Promise<boolean>,
): Promise<Pick<Feedback, "threads" | "remarks" | "ignored">> {
  for (const comment of [...comments, ...threads.flatMap(({ comments }) => comments)]) {
    const mark = markOf(comment);
    if (mark && (comment.viewerDidAuthor || (await isTrusted(comment)))) for (const id of mark.answers) handled.add(id);
  }
  let ignored = 0;
  async function counting(all: Comment[]): Promise<Remark[]> {
    const remarks: Remark[] = [];
    for (const comment of all) {
      const { id, url, body, author, isMinimized, state } = comment;
      // The user sees the comments of a review that they have not sent yet.
      if (isMinimized || state === "PENDING" || !body.trim() || markOf(comment)) continue;
      if (author && (await isTrusted(comment))) remarks.push({ id, url, author: author.login, body });
      else ignored++;
    }
    return remarks;
  }

  const open: ReviewThread[] = [];
  for (const thread of threads.filter(({ isResolved }) => !isResolved)) {
    const { id, path, line, originalLine, isOutdated: outdated } = thread;
    const own = (await counting(thread.comments)).map((one) => ({ ...one, isHandled: handled.has(one.id) }));
    if (own.some(({ isHandled }) => !isHandled))
      open.push({ id, path, line: line ?? originalLine ?? null, outdated, comments: own });
  }
  // An approval asks for nothing, and takes back what its author has asked for before.
  const asking = reviews.filter(
    ({ state, body, author }, index) =>
      state !== "DISMISSED" &&
      !OUR_APPROVAL.test(body) &&
      !reviews.slice(index).some((later) => later.state === "APPROVED" && later.author?.login === author?.login),
  );
  const remarks = await counting([...asking, ...comments].filter(({ id }) => !handled.has(id)));
  return { threads: open, remarks, ignored };
}

/** The checks ran on a merge with the base as it was then. The base may have been broken, or mended, since. */
async function failuresOfBase(at: Address, { baseRefOid, baseRef }: Discussion): Promise<Check[]> {
  const all: Check[] = [];
  for (const oid of new Set([baseRefOid, baseRef?.target?.oid ?? baseRefOid]))
    all.push(...(await readChecks(at, oid)).checks);
  return all.filter(({ state }) => state === "failed");
}
