// Our own queries run against GitHub's published schema, so one that GitHub would refuse fails here too, and an answer
// has only the fields that were asked for.
import { buildClientSchema, GraphQLError, graphql } from "graphql";

let schema = null;

const refusal = (type, message) => new GraphQLError(message, { extensions: { type } });

/** Two at a time, so that a reader has to follow the pages. */
const connection =
  (all) =>
  ({ first, after = "0" }) => {
    if (!(first <= 100)) throw refusal("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` of at most 100.");
    const end = Number(after) + 2;
    return {
      nodes: all.slice(Number(after), end),
      pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
    };
  };

const canPush = ({ permissions = {} }, login) => (permissions[login] ?? (login === "me" && "write")) === "write";

/** Every run of each check on a commit. The checks of a pull request belong to the commit that it had when they were first seen. */
export function checksOn({ repositories, pullRequests, headOf }, id, oid) {
  for (const pr of pullRequests) for (const check of pr.checks ?? []) check.oid ??= headOf(pr);
  const own = pullRequests.flatMap(({ checks = [] }) => checks).filter((check) => check.oid === oid);
  return [...own, ...(repositories.get(id).checks?.[oid] ?? [])];
}

export async function execute(state, { query, variables }) {
  const { repositories, pullRequests, tip, headOf, conflicts } = state;
  schema ??= buildClientSchema((await import("@octokit/graphql-schema")).schema.json);

  const comment = (pr) => (one) => ({
    ...{ isMinimized: false, authorAssociation: "NONE", url: `${pr.url}#${one.id}`, state: "SUBMITTED", ...one },
    author: one.author && { __typename: "User", ...one.author },
    viewerDidAuthor: one.author?.login === "me",
  });
  const thread = (pr) => (one) => ({
    ...{ __typename: "PullRequestReviewThread", isResolved: false, isOutdated: false, ...one },
    comments: connection(one.comments.map(comment(pr))),
  });
  const threads = pullRequests.flatMap((pr) => (pr.threads ?? []).map((own) => ({ pr, own })));

  function pullRequest(pr) {
    // Each comment in a thread belongs to a review, which need not have a summary.
    const implied = (pr.threads ?? []).flatMap(({ comments }) => comments).map((one) => ({ ...one, body: "" }));
    const reviews = [...implied, ...(pr.reviews ?? [])].map((one, index) => ({
      ...{ id: `review${index}`, author: { login: "me" }, ...one, state: one.state ?? "COMMENTED" },
      authorCanPushToRepository: canPush(repositories.get(pr.into), one.author?.login ?? "me"),
    }));
    const base = tip(pr.into, pr.baseRefName);
    return {
      ...{
        ...pr,
        id: pr.url,
        headRefOid: headOf(pr),
        baseRef: base ? { target: { __typename: "Commit", oid: base } } : null,
      },
      mergeable: () => (pr.state !== "OPEN" ? "UNKNOWN" : conflicts(pr) ? "CONFLICTING" : "MERGEABLE"),
      reviewThreads: connection((pr.threads ?? []).map(thread(pr))),
      reviews: ({ author, ...page }) =>
        connection(reviews.filter((one) => !author || one.author?.login === author).map(comment(pr)))(page),
      comments: connection((pr.comments ?? []).map(comment(pr))),
    };
  }
  function statusCheckRollup(id, oid) {
    if (repositories.get(id).isFineGrained)
      throw refusal("FORBIDDEN", "Resource not accessible by personal access token");
    const all = checksOn(state, id, oid).map((one) => ({
      __typename: one.context ? "StatusContext" : "CheckRun",
      checkSuite: { app: { slug: "github-actions" }, workflowRun: { event: "pull_request", workflow: { name: "CI" } } },
      ...one,
    }));
    return all.length > 0 ? { contexts: connection(all) } : null;
  }
  async function post(pr, comments, body) {
    if (pr.isLocked) throw refusal("UNPROCESSABLE", "Unable to create comment because issue is locked.");
    comments.push({ id: crypto.randomUUID(), body, author: { login: "me" }, authorAssociation: "OWNER" });
    await pr.onReply?.();
    return {};
  }

  const rootValue = {
    repository: ({ owner, name }) => ({
      pullRequest: ({ number }) => pullRequest(pullRequests[number - 1]),
      object: ({ oid }) => ({
        __typename: "Commit",
        statusCheckRollup: () => statusCheckRollup(`${owner}/${name}`, oid),
      }),
    }),
    search({ query, ...page }) {
      const [, into, author] = /^repo:(\S+) is:pr reviewed-by:(\S+)/.exec(query);
      const all = pullRequests.filter((pr) => pr.into === into).map(pullRequest);
      const found = all.filter(({ reviews }) => reviews({ author, first: 1 }).nodes[0]);
      return connection(found.map((pr) => ({ __typename: "PullRequest", ...pr })))(page);
    },
    node: ({ id }) => threads.filter(({ own }) => own.id === id).map(({ pr, own }) => thread(pr)(own))[0],
    addPullRequestReviewThreadReply({ input }) {
      const { pr, own } = threads.find(({ own }) => own.id === input.pullRequestReviewThreadId);
      return post(pr, own.comments, input.body);
    },
    addComment({ input }) {
      const pr = pullRequests.find(({ url }) => url === input.subjectId);
      pr.comments ??= [];
      return post(pr, pr.comments, input.body);
    },
  };
  const { data, errors } = await graphql({ schema, source: query, rootValue, variableValues: variables });
  return { data, errors: errors?.map(({ message, path, extensions }) => ({ type: extensions.type, path, message })) };
}
