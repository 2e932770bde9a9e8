import { type Address, hasStatus, rest } from "./api.ts";
import { GitHubError, gh } from "./gh.ts";
import { fetchObjects, listedTip, remoteFor } from "./remote.ts";

export interface ViewedPullRequest {
  url: string;
  title: string;
  body: string;
  author: string;
  /** Its author is the user whom `gh` is logged in as. */
  own: boolean;
  head: string;
  /** Where its base branch is now, or was when the pull request was merged or closed. */
  baseTip: string;
}

export interface NewReview {
  commit: string;
  /** Tells this review from others, so that a second try posts nothing. */
  key: string;
  body: string;
  /** The body when GitHub refuses the comments, as it does for a line outside the diff. */
  bodyAlone: string;
  comments: { path: string; line: number; body: string }[];
}

const PER_PAGE = 100;

/** Also fetches its commits and its base, under no ref. */
export async function fetchPullRequest(at: Address, url: string): Promise<ViewedPullRequest> {
  const { run, cwd, host, number } = at;
  const { title, body, user, state, base, head: last } = JSON.parse(await rest(at, `pulls/${number}`));
  const [remote, head, ref] = [await remoteFor(run, cwd, at), last.sha, `refs/heads/${base.ref}`];
  // After a merge the base has all of its commits, and the base's branch may be gone.
  const isOpen = state === "open";
  const baseTip = isOpen ? await listedTip(run, cwd, remote, ref) : base.sha;
  if (!baseTip) throw new GitHubError("gh-failed", `${remote} has no branch ${base.ref}, which is the base of ${url}`);
  const [hasHead] = await run.resolve(cwd, [`${head}^{commit}`]);
  await fetchObjects(run, cwd, remote, [isOpen ? ref : baseTip, ...(hasHead ? [] : [`refs/pull/${number}/head`])]);
  if ((await run.resolve(cwd, [head, baseTip])).includes(undefined)) {
    throw new GitHubError("gh-failed", `${url} changed while it was being fetched; try again`);
  }
  // The token of a GitHub Actions job is no user's.
  const viewer = await gh(run, cwd, ["api", "user", "--hostname", host]).then(JSON.parse, () => ({}));
  const login = user?.login || "ghost";
  return { url, title, body: body ?? "", author: login, own: login === viewer.login, head, baseTip };
}

/** Gives the review's URL. It neither approves nor blocks, since that is for people to do. */
export async function postReview(at: Address, review: NewReview): Promise<string> {
  const path = `pulls/${at.number}/reviews`;
  const mark = `<!-- ${review.key} -->`;
  for (let page = 1, more = true; more; page++) {
    const known: { body: string | null; html_url: string }[] = JSON.parse(
      await rest(at, `${path}?per_page=${PER_PAGE}&page=${page}`),
    );
    const ours = known.find(({ body }) => body?.includes(mark));
    if (ours) return ours.html_url;
    more = known.length === PER_PAGE;
  }
  const post = async (text: string, comments: object[]): Promise<string> => {
    const body = { commit_id: review.commit, event: "COMMENT", body: `${text}\n\n${mark}`, comments };
    return JSON.parse(await rest(at, path, { method: "POST", body })).html_url;
  };
  const comments = review.comments.map((comment) => ({ ...comment, side: "RIGHT" }));
  return post(review.body, comments).catch((error: unknown) => {
    if (comments.length === 0 || !hasStatus(error, 422)) throw error;
    return post(review.bodyAlone, []);
  });
}

/** Replaces the description if it is still `before`, and gives whether it now is `body`. */
export async function rewriteDescription(at: Address, before: string, body: string): Promise<boolean> {
  const path = `pulls/${at.number}`;
  const plain = (text: string | null): string => (text ?? "").replaceAll("\r\n", "\n").trim();
  const now = plain(JSON.parse(await rest(at, path)).body);
  if (now === plain(before)) await rest(at, path, { method: "PATCH", body: { body } });
  return now === plain(before) || now === plain(body);
}
