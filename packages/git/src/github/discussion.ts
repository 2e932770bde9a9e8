// Reads where a pull request stands and all that was said on it. Unless a list has over 100 entries, that is one request.
import { type Address, allPages, graphql, PAGE_INFO, type Page } from "./api.ts";

/** A comment in a thread or in the conversation, or the summary of a review. */
export interface Comment {
  id: string;
  url: string;
  body: string;
  isMinimized: boolean;
  authorAssociation: string;
  author: { login: string; __typename: string } | null;
  viewerDidAuthor: boolean;
  /** The conversation's comments have none. */
  state?: string;
  /** Only of a review. */
  authorCanPushToRepository?: boolean;
}

interface Thread<Comments> {
  id: string;
  isResolved: boolean;
  isOutdated: boolean;
  path: string;
  line: number | null;
  originalLine: number | null;
  comments: Comments;
}

interface Overview {
  id: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  mergeable: "MERGEABLE" | "CONFLICTING" | "UNKNOWN";
  headRefOid: string;
  baseRefName: string;
  /** The base's commit when the pull request last changed, and its commit now. */
  baseRefOid: string;
  baseRef: { target: { oid: string } | null } | null;
}

export interface Discussion extends Overview {
  threads: Thread<Comment[]>[];
  reviews: Comment[];
  comments: Comment[];
}

interface Lists {
  reviewThreads: Page<Thread<Page<Comment>>>;
  reviews: Page<Comment>;
  comments: Page<Comment>;
}

const COMMENT = "id url body isMinimized authorAssociation author { login __typename } viewerDidAuthor";
const OVERVIEW = "id state mergeable headRefOid baseRefName baseRefOid baseRef { target { oid } }";
const IN_THREAD = `nodes { ${COMMENT} state } ${PAGE_INFO}`;
const NODES: Record<keyof Lists, string> = {
  reviewThreads: `id isResolved isOutdated path line originalLine comments(first: 100) { ${IN_THREAD} }`,
  reviews: `${COMMENT} state authorCanPushToRepository`,
  comments: COMMENT,
};
const MORE_IN_THREAD = `query WorkflowsThread($id: ID!, $after: String) { node(id: $id) { ... on PullRequestReviewThread { comments(first: 100, after: $after) { ${IN_THREAD} } } } }`;

async function ask<T>(at: Address, lists: (keyof Lists)[], after?: string): Promise<T> {
  const fields = lists.map((list) => `${list}(first: 100, after: $after) { nodes { ${NODES[list]} } ${PAGE_INFO} }`);
  const query = `query WorkflowsDiscussion($owner: String!, $name: String!, $number: Int!, $after: String) { repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${OVERVIEW} ${fields.join(" ")} } } }`;
  const { owner, name, number } = at;
  return (await graphql<{ repository: { pullRequest: T } }>(at, query, { owner, name, number, after })).repository
    .pullRequest;
}

export async function readDiscussion(at: Address): Promise<Discussion> {
  const first = await ask<Overview & Lists>(at, ["reviewThreads", "reviews", "comments"]);
  const whole = <T>(list: keyof Lists, page: Page<T>): Promise<T[]> =>
    allPages(page, async (after) => (await ask<Record<string, Page<T>>>(at, [list], after))[list]);
  const { reviewThreads, reviews, comments, ...overview } = first;
  const threads: Discussion["threads"] = [];
  for (const thread of await whole("reviewThreads", reviewThreads)) {
    const next = async (after: string): Promise<Page<Comment>> =>
      (await graphql<{ node: typeof thread }>(at, MORE_IN_THREAD, { id: thread.id, after })).node.comments;
    threads.push({ ...thread, comments: await allPages(thread.comments, next) });
  }
  return {
    ...overview,
    threads,
    reviews: await whole("reviews", reviews),
    comments: await whole("comments", comments),
  };
}
