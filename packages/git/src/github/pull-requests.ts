import type { Runner } from "../base/runner.ts";
import { GitHubError, gh } from "./gh.ts";
import type { Destination } from "./remote.ts";

export interface PullRequest {
  url: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  headRefOid: string;
  isDraft: boolean;
}

export interface NewPullRequest {
  branch: string;
  /** Without it, or where the repository has no such branch, the pull request aims at the default branch. */
  base?: string;
  title: string;
  body: string;
  /** Where the repository has no drafts, an ordinary pull request is opened. */
  draft?: boolean;
}

type Listed = PullRequest & { isCrossRepository: boolean; headRepositoryOwner: { login: string } | null };

const repoFlag = ({ selector }: Destination): string[] => (selector ? [`--repo=${selector}`] : []);

export async function listPullRequests(
  run: Runner,
  cwd: string,
  to: Destination,
  branch: string,
): Promise<PullRequest[]> {
  const fields = "--json=url,state,headRefOid,isDraft,isCrossRepository,headRepositoryOwner";
  const all: Listed[] = JSON.parse(
    await gh(run, cwd, ["pr", "list", `--head=${branch}`, "--state=all", fields, ...repoFlag(to)]),
  );
  // GitHub matches the name alone, and anybody's fork may have a branch of that name.
  const forkOf = (one: Listed): string | undefined =>
    one.isCrossRepository ? (one.headRepositoryOwner?.login.toLowerCase() ?? "") : undefined;
  return all.filter((one) => forkOf(one) === to.forkOwner?.toLowerCase());
}

export async function createPullRequest(
  run: Runner,
  cwd: string,
  to: Destination,
  request: NewPullRequest,
): Promise<{ url: string; draft: boolean }> {
  const { branch, base, title, body, draft = false } = request;
  const flags = [
    `--head=${to.forkOwner ? `${to.forkOwner}:` : ""}${branch}`,
    ...(base ? [`--base=${base}`] : []),
    ...(draft ? ["--draft"] : []),
    `--title=${title}`,
    "--body-file=-",
    ...repoFlag(to),
  ];
  try {
    return { url: (await gh(run, cwd, ["pr", "create", ...flags], body)).split("\n").at(-1) as string, draft };
  } catch (error) {
    const refusal = error instanceof GitHubError ? error.message : "";
    if (draft && /draft pull requests? (are|is) not supported/i.test(refusal)) {
      return createPullRequest(run, cwd, to, { ...request, draft: false });
    }
    if (base && /base ref must be a branch/i.test(refusal)) {
      return createPullRequest(run, cwd, to, { ...request, base: undefined });
    }
    throw error;
  }
}
