// Whose words on a pull request may become an agent's instructions.
import { type Address, graphql, hasStatus, rest } from "./api.ts";
import type { Comment } from "./discussion.ts";

/** By repository and login. */
export type Permissions = Map<string, boolean>;

const REVIEWED = `query WorkflowsReviewed($search: String!, $login: String!) { search(query: $search, type: ISSUE, first: 5) { nodes { ... on PullRequest { reviews(author: $login, first: 1) { nodes { authorCanPushToRepository } } } } } }`;

export function trustedBy(
  at: Address,
  known: { reviews: Comment[]; bots: readonly string[]; permissions: Permissions },
): (comment: Comment) => Promise<boolean> {
  // GraphQL gives an app's login without the suffix that people see.
  const plain = (login: string): string => login.toLowerCase().replace(/^\s*@?|(\[bot\])?\s*$/g, "");
  return async ({ author, authorAssociation, viewerDidAuthor }) => {
    if (!author) return false;
    // An app's login may also be a person's.
    if (author.__typename === "Bot") return known.bots.map(plain).includes(plain(author.login));
    // The agents work for the user, who may have proposed from a fork.
    if (authorAssociation === "OWNER" || viewerDidAuthor) return true;
    // A review says so to anybody, and each comment in a thread belongs to one.
    const review = known.reviews.find((one) => one.author?.login === author.login && one.author.__typename !== "Bot");
    if (review) return review.authorCanPushToRepository === true;
    const key = [at.host, at.owner, at.name, author.login].join("/");
    if (!known.permissions.has(key)) known.permissions.set(key, await canWrite(at, author.login));
    return known.permissions.get(key) === true;
  };
}

async function canWrite(at: Address, login: string): Promise<boolean> {
  try {
    const { permission } = JSON.parse(await rest(at, `collaborators/${encodeURIComponent(login)}/permission`));
    return ["admin", "maintain", "write"].includes(permission);
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    if (hasStatus(error, 403)) return hasReviewedAsWriter(at, login);
    throw error;
  }
}

/** For a user who cannot push, and so may not ask. It would prove nothing that someone is a member, as readers are too. */
async function hasReviewedAsWriter(at: Address, login: string): Promise<boolean> {
  type Data = { search: { nodes: ({ reviews?: { nodes: Comment[] } } | null)[] } };
  const search = `repo:${at.owner}/${at.name} is:pr reviewed-by:${login} sort:created-desc`;
  const { nodes } = (await graphql<Data>(at, REVIEWED, { search, login })).search;
  return nodes.flatMap((one) => one?.reviews?.nodes ?? [])[0]?.authorCanPushToRepository === true;
}
