// Whose words on a pull request may become an agent's instructions.
import { type Address, hasStatus, rest } from "./api.ts";
import type { Comment } from "./discussion.ts";

/** By repository and login. `null` means that our own login may not ask. */
export type Permissions = Map<string, boolean | null>;

export function trustedBy(
  at: Address,
  known: { reviews: Comment[]; bots: readonly string[]; permissions: Permissions },
): (comment: Comment) => Promise<boolean> {
  // GraphQL gives an app's login without the suffix that people see.
  const plain = (login: string): string => login.toLowerCase().replace(/^\s*@?|(\[bot\])?\s*$/g, "");
  return async ({ author, authorAssociation }) => {
    if (!author) return false;
    // An app's login may also be a person's.
    if (author.__typename === "Bot") return known.bots.map(plain).includes(plain(author.login));
    if (authorAssociation === "OWNER") return true;
    // A review says so to anybody, and each comment in a thread belongs to one.
    const review = known.reviews.find((one) => one.author?.login === author.login && one.author.__typename !== "Bot");
    if (review) return review.authorCanPushToRepository === true;
    const key = [at.host, at.owner, at.name, author.login].join("/");
    if (!known.permissions.has(key)) known.permissions.set(key, await canWrite(at, author.login));
    // A member or a collaborator may have only the right to read, so this is the last resort.
    return known.permissions.get(key) ?? ["MEMBER", "COLLABORATOR"].includes(authorAssociation);
  };
}

async function canWrite(at: Address, login: string): Promise<boolean | null> {
  try {
    const { permission } = JSON.parse(await rest(at, `collaborators/${encodeURIComponent(login)}/permission`));
    return ["admin", "maintain", "write"].includes(permission);
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    if (hasStatus(error, 403)) return null;
    throw error;
  }
}
