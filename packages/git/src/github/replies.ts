// A reply ends in a hidden mark, so GitHub itself knows what has been answered, whichever run or machine asks.
import { type Address, graphql } from "./api.ts";
import { type Comment, readDiscussion } from "./discussion.ts";

export interface Reply {
  /** Without it, the reply goes to the conversation. */
  thread?: string;
  body: string;
  /** One word that tells this reply from others in its place, so that a second try posts nothing. */
  key: string;
  /** The comments that are no longer feedback after it. */
  answers: string[];
}

/** A quotation of a reply has the mark behind a `>`. */
const MARK = /^<!-- workflows reply (\S+)((?: \S+)*) -->\s*$(?![\s\S])/m;

const IN_THREAD = `mutation WorkflowsReply($id: ID!, $body: String!) { addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $id, body: $body }) { clientMutationId } }`;
const IN_CONVERSATION = `mutation WorkflowsComment($id: ID!, $body: String!) { addComment(input: { subjectId: $id, body: $body }) { clientMutationId } }`;

export function markOf({ body }: Comment): Pick<Reply, "key" | "answers"> | undefined {
  const [, key, answers = ""] = MARK.exec(body) ?? [];
  return key ? { key, answers: answers.split(" ").filter(Boolean) } : undefined;
}

export async function postReply(at: Address, { thread, body, key, answers }: Reply): Promise<void> {
  const discussion = await readDiscussion(at);
  const { comments } = (thread ? discussion.threads.find(({ id }) => id === thread) : discussion) ?? {};
  // The thread may have been deleted.
  if (!comments || comments.some((one) => one.viewerDidAuthor && markOf(one)?.key === key)) return;
  const marked = `${body}\n\n<!-- workflows reply ${[key, ...answers].join(" ")} -->`;
  await graphql(at, thread ? IN_THREAD : IN_CONVERSATION, { id: thread ?? discussion.id, body: marked });
}
