// The checks and statuses of a commit.
import { withoutEscapes } from "../base/text.ts";
import { type Address, allPages, download, graphql, hasStatus, PAGE_INFO, type Page, rest } from "./api.ts";
import { GitHubError } from "./gh.ts";

export interface Check {
  id: string;
  name: string;
  /** The workflow or the app. Two of those may have checks of one name. */
  source: string;
  state: "running" | "failed" | "passed";
  url?: string;
  description: string;
  /** Its number in GitHub Actions. */
  job?: number;
}

export interface Checks {
  checks: Check[];
  /** What the token may not read, with the remedy. */
  unread?: string;
}

/** A check run or a commit status, under the same names. */
interface Context {
  id: string;
  name: string;
  conclusion?: string | null;
  state?: string;
  databaseId?: number;
  detailsUrl?: string | null;
  targetUrl?: string | null;
  summary?: string | null;
  text?: string | null;
  checkSuite?: { app: { slug: string } | null; workflowRun?: { event: string; workflow: { name: string } } | null };
}

const CHECKS = `query WorkflowsChecks($owner: String!, $name: String!, $oid: GitObjectID!, $after: String) { repository(owner: $owner, name: $name) { object(oid: $oid) { ... on Commit { statusCheckRollup { contexts(first: 100, after: $after) { nodes { ... on CheckRun { id name conclusion databaseId detailsUrl summary text checkSuite { app { slug } workflowRun { event workflow { name } } } } ... on StatusContext { id name: context state targetUrl summary: description } } ${PAGE_INFO} } } } } } }`;

const ACTIONS = "github-actions";
const FAILING = ["FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE"];
const PER_PAGE = 100;
const LOG_CHARS = 8000;

/** Of a check that ran several times, only the latest run counts. */
export async function readChecks(at: Address, oid: string): Promise<Checks> {
  const { contexts, unread } = await fromRollup(at, oid).catch((error: unknown) => {
    if (!(error instanceof GitHubError && /not accessible by/i.test(error.message))) throw error;
    return fromActions(at, oid);
  });
  const latest = new Map<string, Check>();
  for (const context of contexts.toSorted((a, b) => (a.databaseId ?? 0) - (b.databaseId ?? 0))) {
    const check = toCheck(context);
    latest.set(JSON.stringify([check.source, check.name, context.checkSuite?.workflowRun?.event]), check);
  }
  return { checks: [...latest.values()], unread };
}

type Read = { contexts: Context[]; unread?: string };

async function fromRollup(at: Address, oid: string): Promise<Read> {
  type Data = { repository: { object: { statusCheckRollup: { contexts: Page<Context> } | null } | null } };
  const page = async (after?: string): Promise<Page<Context> | undefined> =>
    (await graphql<Data>(at, CHECKS, { owner: at.owner, name: at.name, oid, after })).repository.object
      ?.statusCheckRollup?.contexts;
  return { contexts: await allPages(await page(), page) };
}

type Listed = Record<"node_id" | "name" | "event" | "context" | "state" | "description", string> &
  Record<"html_url" | "target_url" | "conclusion", string | null> & { id: number };

/** No fine-grained token may read checks, but one may read the jobs of GitHub Actions and the commit's statuses. */
async function fromActions(at: Address, oid: string): Promise<Read> {
  const lacking = new Set<string>();
  async function list(path: string, key: string, permission: string): Promise<Listed[]> {
    const all: Listed[] = [];
    try {
      for (let page = 1; all.length === (page - 1) * PER_PAGE; page++)
        all.push(...JSON.parse(await rest(at, `${path}per_page=${PER_PAGE}&page=${page}`))[key]);
    } catch (error) {
      if (!hasStatus(error, 403, 404)) throw error;
      lacking.add(permission);
    }
    return all;
  }
  const contexts: Context[] = [];
  for (const { id, name, event } of await list(`actions/runs?head_sha=${oid}&`, "workflow_runs", "Actions")) {
    const checkSuite = { app: { slug: ACTIONS }, workflowRun: { event, workflow: { name } } };
    for (const job of await list(`actions/runs/${id}/jobs?`, "jobs", "Actions")) {
      const { node_id, name, conclusion, html_url } = job;
      contexts.push({ id: node_id, name, conclusion, databaseId: job.id, detailsUrl: html_url, checkSuite });
    }
  }
  for (const status of await list(`commits/${oid}/status?`, "statuses", "Commit statuses")) {
    const { node_id, context, state, target_url, description } = status;
    contexts.push({ id: node_id, name: context, state, targetUrl: target_url, summary: description });
  }
  const unread =
    lacking.size > 0
      ? `the token may not read the checks; let it read ${[...lacking].join(" and ")}`
      : "the token may not read checks, so only GitHub Actions and commit statuses count; for those of other apps, use: gh auth login";
  return { contexts, unread };
}

function toCheck({ id, name, checkSuite, summary, text, ...context }: Context): Check {
  const result = (context.conclusion ?? context.state ?? "PENDING").toUpperCase();
  const app = checkSuite?.app?.slug ?? "";
  return {
    ...{ id, name, source: checkSuite?.workflowRun?.workflow.name ?? app },
    state: FAILING.includes(result) ? "failed" : result === "PENDING" || result === "EXPECTED" ? "running" : "passed",
    url: context.detailsUrl ?? context.targetUrl ?? undefined,
    description: [summary, text].filter(Boolean).join("\n\n").slice(0, LOG_CHARS),
    // For GitHub Actions, a check run is a job of the same number.
    job: app === ACTIONS ? context.databaseId : undefined,
  };
}

export async function logOf(at: Address, { job, description }: Check): Promise<string> {
  if (job === undefined) return description;
  try {
    const lines = withoutEscapes(await download(at, `actions/jobs/${job}/logs`))
      .replace(/^\uFEFF?\d{4}-\S+Z ?/gm, "")
      .split("\n");
    // What follows the last error is the runner's clean-up.
    const end = lines.findLastIndex((line) => line.startsWith("##[error]")) + 1 || lines.length;
    return lines.slice(0, end).join("\n").slice(-LOG_CHARS);
  } catch (error) {
    // Logs expire, and a token may lack the right to them.
    if (!(error instanceof GitHubError && error.code === "gh-failed")) throw error;
    return `${description}\n\nIts log could not be read: ${error.message}`.trim();
  }
}
