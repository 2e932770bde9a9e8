import type { Runner } from "../base/runner.ts";
import { GitHubError, gh } from "./gh.ts";

export interface Issue {
  number: number;
  url: string;
  title: string;
  body: string;
  open: boolean;
  /** Oldest first, without those that were hidden as spam or outdated. */
  comments: { author: string; body: string }[];
}

interface Viewed extends Pick<Issue, "number" | "url" | "title" | "body"> {
  state: string;
  comments?: { author?: { login?: string } | null; body: string; isMinimized?: boolean }[];
}

const FIELDS = "number,url,title,body,state,comments";

export async function viewIssue(run: Runner, cwd: string, reference: string, repository?: string): Promise<Issue> {
  const selector = selectorOf(reference, repository);
  return toIssue(JSON.parse(await gh(run, cwd, ["issue", "view", ...selector, "--json", FIELDS])));
}

export async function listIssues(run: Runner, cwd: string, label: string, repository?: string): Promise<Issue[]> {
  // `gh` reads the labels as a line of CSV, and goes through the pages until it has its limit.
  const filter = ["--state", "open", "--label", /[,"]/.test(label) ? `"${label.replaceAll('"', '""')}"` : label];
  const rest = ["--limit", "100000", ...(repository ? [`--repo=${repository}`] : []), "--json", FIELDS];
  const listed: Viewed[] = JSON.parse(await gh(run, cwd, ["issue", "list", ...filter, ...rest]));
  return listed.map(toIssue).sort((a, b) => a.number - b.number);
}

function toIssue({ number, url, title, body, state, comments = [] }: Viewed): Issue {
  // Issues and pull requests share their numbers, and `gh` gives either.
  if (/\/pull\/\d+$/.test(url)) throw new GitHubError("bad-issue", `${url} is a pull request; give an issue`);
  const shown = comments.filter(({ isMinimized }) => !isMinimized);
  return {
    number,
    url,
    title,
    body,
    open: state !== "CLOSED",
    // GitHub shows a deleted account under this name.
    comments: shown.map(({ author, body }) => ({ author: author?.login || "ghost", body })),
  };
}

function selectorOf(reference: string, repository: string | undefined): string[] {
  const [, url] = /^(https?:\/\/[^/\s]+\/[^/\s]+\/[^/\s]+\/(?:issues|pull)\/\d+)(?:[/?#]\S*)?$/i.exec(reference) ?? [];
  if (url) return [url];
  const [, named = repository, number] = /^(?:([\w.-]+\/[\w.-]+)#|#)?0*([1-9]\d{0,8})$/.exec(reference) ?? [];
  if (number) return named ? [number, `--repo=${named}`] : [number];
  throw new GitHubError("bad-issue", `${JSON.stringify(reference)} names no issue; give its number or its URL`);
}
