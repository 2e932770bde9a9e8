import type { Runner } from "../base/runner.ts";
import { GitHubError, gh } from "./gh.ts";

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
  const sending = send ? ["--method", send.method, "--input", "-"] : [];
  const args = [...request(at, path), ...sending];
  return gh(at.run, at.cwd, args, send && JSON.stringify(send.body));
}

/** Text that may have colours. Newer versions of `gh` give that only with a flag, which older ones refuse. */
export function download(at: Address, path: string): Promise<string> {
  const flag = "--allow-escape-sequences";
  return rest(at, path).catch((error: unknown) => {
    if (!(error instanceof GitHubError && error.message.includes(flag))) throw error;
    return gh(at.run, at.cwd, [...request(at, path), flag]);
  });
}

function request({ host, owner, name }: Address, path: string): string[] {
  return ["api", `repos/${owner}/${name}/${path}`, "--hostname", host];
}

/** Follows a GraphQL connection to its end. The query takes `$endCursor`. */
export async function allPages<T>(
  at: Address,
  query: string,
  variables: Record<string, string | number>,
  pick: (data: never) => Page<T> | undefined,
  after?: string,
): Promise<T[]> {
  const nodes: T[] = [];
  for (let endCursor = after; ; ) {
    const fields = Object.entries({ query, ...variables, ...(endCursor && { endCursor }) }).flatMap(([key, value]) => [
      typeof value === "number" ? "-F" : "-f",
      `${key}=${value}`,
    ]);
    const { data } = JSON.parse(await gh(at.run, at.cwd, ["api", "graphql", "--hostname", at.host, ...fields]));
    const page = pick(data as never);
    nodes.push(...(page?.nodes ?? []));
    if (!page?.pageInfo.hasNextPage || !page.pageInfo.endCursor) return nodes;
    endCursor = page.pageInfo.endCursor;
  }
}

/** Whether GitHub itself said no, with one of these statuses. */
export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GitHubError && statuses.some((status) => error.message.includes(`HTTP ${status}`));
}
