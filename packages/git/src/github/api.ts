import { complaint } from "../base/errors.ts";
import type { Runner } from "../base/runner.ts";
import { GitHubError, nameOf, RATE_LIMITED, startGh } from "./gh.ts";

/** A pull request, and a checkout to run `gh` in. */
export interface Address {
  run: Runner;
  cwd: string;
  host: string;
  owner: string;
  name: string;
  number: number;
}

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export function addressOf(run: Runner, cwd: string, url: string): Address {
  const [, host, owner, name, number] = /^https?:\/\/([^/\s]+)\/([\w.-]+)\/([\w.-]+)\/pull\/(\d+)$/i.exec(url) ?? [];
  if (host && owner && name) return { run, cwd, host, owner, name, number: Number(number) };
  throw new GitHubError("gh-failed", `${JSON.stringify(url)} is not the URL of a pull request`);
}

/** A request below `repos/<owner>/<name>/`. */
export function rest(at: Address, path: string, send?: { method: string; body: object }): Promise<string> {
  return request(at, [restPath(at, path), ...(send ? ["--method", send.method] : [])], send?.body);
}

/** Text that may have colours. Newer versions of `gh` give that only with a flag, which older ones refuse. */
export function download(at: Address, path: string): Promise<string> {
  const flag = "--allow-escape-sequences";
  return rest(at, path).catch((error: unknown) => {
    if (!(error instanceof GitHubError && error.message.includes(flag))) throw error;
    return request(at, [restPath(at, path), flag]);
  });
}

function restPath({ owner, name }: Address, path: string): string {
  return `repos/${owner}/${name}/${path}`;
}

export async function graphql<T>(at: Address, query: string, variables: object): Promise<T> {
  return JSON.parse(await request(at, ["graphql"], { query, variables })).data;
}

/** The nodes of a connection, from its first page to its end. */
export async function allPages<T>(
  first: Page<T> | undefined,
  next: (after: string) => Promise<Page<T> | undefined>,
): Promise<T[]> {
  const nodes: T[] = [];
  for (let page = first; page; ) {
    nodes.push(...page.nodes);
    const { hasNextPage, endCursor } = page.pageInfo;
    page = hasNextPage && endCursor ? await next(endCursor) : undefined;
  }
  return nodes;
}

/** Of a refusal, `gh` itself tells only the status and a general message. The cause is in the body, and a wait in the headers. */
async function request({ run, cwd, host }: Address, words: string[], input?: object): Promise<string> {
  const args = ["api", ...words, "--hostname", host, "--include", ...(input ? ["--input", "-"] : [])];
  const outcome = await startGh(run, cwd, args, input && JSON.stringify(input));
  const [head = "", code] = /^HTTP\/\S+ (\d+).*?\r?\n\r?\n/s.exec(outcome.stdout) ?? [];
  const body = outcome.stdout.slice(head.length).trim();
  if (outcome.code === 0) return body;

  const status = code ? Number(code) : undefined;
  const stated = reasonIn(body);
  const reason = stated ? `${stated}${status === 200 ? "" : ` (HTTP ${status})`}` : complaint(outcome);
  const message = `${nameOf(args)} failed: ${reason}`;
  if (status !== 429 && !RATE_LIMITED.test(reason)) throw new GitHubError("gh-failed", message, { status });
  throw new GitHubError("gh-limited", message, { status, retryAfterMs: delayIn(head) });
}

type Detail = string | { message?: string; resource?: string; field?: string; code?: string };

function reasonIn(body: string): string | undefined {
  try {
    const { message, errors = [] }: { message?: string; errors?: Detail | Detail[] } = JSON.parse(body);
    const details = [errors]
      .flat()
      .map((one) => (typeof one === "string" ? one : (one.message ?? [one.resource, one.field, one.code].join(" "))));
    const all = [message, [...new Set(details)].join("; ")].filter(Boolean).join(": ");
    return all.replace(/[\p{Cc}\s]+/gu, " ").slice(0, 1000);
  } catch {
    return undefined; // A proxy or an outage answers with a page.
  }
}

function delayIn(head: string): number | undefined {
  const header = (name: string): string => new RegExp(`^${name}: *(.*?)\\r?$`, "im").exec(head)?.[1] ?? "";
  // The time counts from GitHub's own clock.
  const untilReset = Number(header("x-ratelimit-reset")) * 1000 - (Date.parse(header("date")) || Date.now());
  const delays = [Number(header("retry-after")) * 1000, header("x-ratelimit-remaining") === "0" ? untilReset : 0];
  return delays.find((delay) => delay > 0);
}

/** Whether GitHub itself said no, with one of these statuses. A rate limit is no such answer. */
export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GitHubError && error.code === "gh-failed" && statuses.includes(error.status ?? 0);
}
