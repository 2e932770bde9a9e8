import { stripVTControlCharacters } from "node:util";
import { type Address, allPages, download, hasStatus, PAGE_INFO, type Page, rest } from "./api.ts";
import { GitHubError } from "./gh.ts";

export interface ReviewThread {
  path: string;
  /** `null` for a comment on the whole file. */
  line: number | null;
  /** The line has changed since, and `line` is where it was. */
  outdated: boolean;
  comments: { id: string; author: string; body: string }[];
}

export interface Feedback {
  /** The unresolved ones, with the comments of people who can write to the repository. */
  threads: ReviewThread[];
  /** Those that fail on the last commit. */
  checks: { id: string; name: string; url?: string; log: string }[];
  /** How many comments of other people were left out. */
  ignored: number;
}

interface Comment {
  id: string;
  body: string;
  isMinimized: boolean;
  state: string;
  authorAssociation: string;
  author: { login: string; __typename: string } | null;
}

interface Thread {
  id: string;
  isResolved: boolean;
  isOutdated: boolean;
  path: string;
  line: number | null;
  originalLine: number | null;
  comments: Page<Comment>;
}

/** A check run or a commit status, under the same names. */
interface Check {
  id: string;
  name: string;
  conclusion?: string | null;
  state?: string;
  databaseId?: number;
  detailsUrl?: string | null;
  targetUrl?: string | null;
  summary?: string | null;
  text?: string | null;
  checkSuite?: { app: { slug: string } | null };
}

const COMMENTS = `nodes { id body isMinimized state authorAssociation author { login __typename } } ${PAGE_INFO}`;
const ofPullRequest = (name: string, fields: string): string =>
  `query ${name}($owner: String!, $name: String!, $number: Int!, $endCursor: String) { repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${fields} } } }`;
const THREADS = ofPullRequest(
  "ReviewThreads",
  `reviewThreads(first: 100, after: $endCursor) { nodes { id isResolved isOutdated path line originalLine comments(first: 100) { ${COMMENTS} } } ${PAGE_INFO} }`,
);
const MORE_COMMENTS = `query ThreadComments($id: ID!, $endCursor: String) { node(id: $id) { ... on PullRequestReviewThread { comments(first: 100, after: $endCursor) { ${COMMENTS} } } } }`;
const CHECKS = ofPullRequest(
  "Checks",
  `commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100, after: $endCursor) { nodes { ... on CheckRun { id name conclusion databaseId detailsUrl summary text checkSuite { app { slug } } } ... on StatusContext { id name: context state targetUrl summary: description } } ${PAGE_INFO} } } } } }`,
);

const FAILING = ["FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE"];
const LOG_CHARS = 8000;

type Of<T> = { repository: { pullRequest: T } };

/** The log of a check whose id is in `except` is not fetched, and the check is left out. */
export async function readFeedback(at: Address, except: string[]): Promise<Feedback> {
  const { owner, name, number } = at;
  const variables = { owner, name, number };
  const all = await allPages(
    at,
    THREADS,
    variables,
    (data: Of<{ reviewThreads: Page<Thread> }>) => data.repository.pullRequest.reviewThreads,
  );
  const writers = new Map<string, boolean>();
  const feedback: Feedback = { threads: [], checks: [], ignored: 0 };
  for (const thread of all.filter(({ isResolved }) => !isResolved)) {
    const comments: ReviewThread["comments"] = [];
    for (const comment of await commentsOf(at, thread)) {
      // The user sees the comments of a review that they have not sent yet.
      if (comment.isMinimized || comment.state === "PENDING") continue;
      // An app's login may also be a person's.
      const author = comment.author?.__typename === "Bot" ? undefined : comment.author?.login;
      if (author && !writers.has(author)) writers.set(author, await canWrite(at, author, comment.authorAssociation));
      if (author && writers.get(author)) comments.push({ id: comment.id, author, body: comment.body });
      else feedback.ignored++;
    }
    const { path, line, originalLine, isOutdated: outdated } = thread;
    if (comments.length > 0) feedback.threads.push({ path, line: line ?? originalLine ?? null, outdated, comments });
  }

  type Commits = { commits: { nodes: { commit: { statusCheckRollup: { contexts: Page<Check> } | null } }[] } };
  const checks = await allPages(
    at,
    CHECKS,
    variables,
    (data: Of<Commits>) => data.repository.pullRequest.commits.nodes[0]?.commit.statusCheckRollup?.contexts,
  );
  for (const check of checks) {
    if (!FAILING.includes(check.conclusion ?? check.state ?? "") || except.includes(check.id)) continue;
    const url = check.detailsUrl ?? check.targetUrl ?? undefined;
    feedback.checks.push({ id: check.id, name: check.name, url, log: await logOf(at, check) });
  }
  return feedback;
}

async function commentsOf(at: Address, { id, comments: { nodes, pageInfo } }: Thread): Promise<Comment[]> {
  if (!pageInfo.hasNextPage || !pageInfo.endCursor) return nodes;
  const pick = (data: { node: Pick<Thread, "comments"> }): Page<Comment> => data.node.comments;
  return [...nodes, ...(await allPages(at, MORE_COMMENTS, { id }, pick, pageInfo.endCursor))];
}

/** A member or a collaborator may have only the right to read, so the association proves it for the owner alone. */
async function canWrite(at: Address, login: string, association: string): Promise<boolean> {
  if (association === "OWNER") return true;
  try {
    const { permission } = JSON.parse(await rest(at, `collaborators/${encodeURIComponent(login)}/permission`));
    return ["admin", "maintain", "write"].includes(permission);
  } catch (error) {
    if (hasStatus(error, 403, 404) && !/rate limit/i.test((error as Error).message)) return false;
    throw error;
  }
}

async function logOf(at: Address, { databaseId, checkSuite, summary, text }: Check): Promise<string> {
  const described = [summary, text].filter(Boolean).join("\n\n").slice(0, LOG_CHARS);
  if (checkSuite?.app?.slug !== "github-actions") return described;
  try {
    // For GitHub Actions, a check run is a job of the same number.
    const log = await download(at, `actions/jobs/${databaseId}/logs`);
    const lines = stripVTControlCharacters(log)
      .replace(/^\uFEFF?\d{4}-\S+Z ?/gm, "")
      .split(/\r?\n/);
    // What follows the last error is the runner's clean-up.
    const end = lines.findLastIndex((line) => line.startsWith("##[error]")) + 1 || lines.length;
    return lines.slice(0, end).join("\n").slice(-LOG_CHARS);
  } catch (error) {
    // Logs expire, and a token may lack the right to them.
    if (!(error instanceof GitHubError && error.code === "gh-failed")) throw error;
    return `${described}\n\nIts log could not be read: ${error.message}`.trim();
  }
}
