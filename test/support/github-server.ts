// A small GitHub for the real `gh`. Its config sends every request to our local socket, whichever host it is for.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { checksOn, execute } from "./github-graphql.ts";
import { findProgram } from "./programs.ts";
import { git, tempDir, writeFiles } from "./temp.ts";

/** Knows the alias `github-work`, and serves Git from the folders beside it. */
const SSH = `#!/bin/sh
for last; do :; done
if [ "$1" = -G ]; then
  [ "$last" = github-work ] && last=github.com
  echo "hostname $last"
else
  cd "$(dirname "$0")" && exec sh -c "git \${last#git-}"
fi`;

/**
 * `repository("owner/name", { drafts?, issues? })` makes a bare repository that `git@github.com:owner/name.git` reaches,
 * and gives its path. `env` makes Git and `gh` use this server. `pullRequests` has those that were opened.
 * A test may give one of those an `author`, `threads`, `comments`, `reviews` and `checks`, and finds what we post there.
 * A repository's `permissions` are by login, and its `checks` by commit. With `isReadOnly` the user may not push to it, and
 * with `isFineGrained` the token may not read checks. Each of `refusals` answers one request, as `[status, body, headers]`.
 */
export async function startGitHub() {
  const dir = tempDir({ ssh: SSH });
  const socket = join(dir, "s");
  writeFiles(dir, { "config/config.yml": `version: 1\ngit_protocol: ssh\nhttp_unix_socket: ${socket}\n` });
  symlinkSync(findProgram("gh"), join(dir, "gh"));
  const repositories = new Map();
  const pullRequests = [];
  const page = (nodes) => ({ nodes, totalCount: nodes.length, pageInfo: { hasNextPage: false } });
  /** Two at a time, so that a reader has to follow the pages. */
  const paged = (all = [], after = "0") => {
    const end = Number(after) + 2;
    return {
      nodes: all.slice(Number(after), end),
      pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
    };
  };
  const numbered = (number) => pullRequests[number - 1];
  const tip = (repository, branch) =>
    git(join(dir, `${repository}.git`), "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`);

  const sourceOf = (pr) => `${pr.headRepositoryOwner?.login ?? pr.into.split("/")[0]}/${pr.into.split("/")[1]}`;
  const headOf = (pr) =>
    (pr.state === "OPEN" && repositories.has(sourceOf(pr)) && tip(sourceOf(pr), pr.headRefName)) || pr.headRefOid;
  /** Gives the repository, in which the pull request's commits now are too. */
  function withHead(pr) {
    const [bare, ref] = [join(dir, `${pr.into}.git`), `refs/pull/${pullRequests.indexOf(pr) + 1}/head`];
    git(bare, "fetch", "--quiet", join(dir, `${sourceOf(pr)}.git`), `+refs/heads/${pr.headRefName}:${ref}`);
    return bare;
  }
  const merged = (pr) =>
    spawnSync("git", ["merge-tree", "--write-tree", pr.baseRefName, headOf(pr)], { cwd: withHead(pr) });
  const state = { repositories, pullRequests, tip, headOf, conflicts: (pr) => merged(pr).status === 1 };
  const [refusals, requests] = [[], []];

  /** As the button does: it deletes the branch, and aims the pull requests that build on it at the base. */
  function merge(pr, { squash = false } = {}) {
    const [tree, head, base] = [String(merged(pr).stdout).trim(), headOf(pr), tip(pr.into, pr.baseRefName)];
    const parents = [base, ...(squash ? [] : [head])].flatMap((one) => ["-p", one]);
    const bare = join(dir, `${pr.into}.git`);
    const commit = git(
      bare,
      "-c",
      "user.name=GitHub",
      "-c",
      "user.email=a@example.com",
      "commit-tree",
      tree,
      ...parents,
      "-m",
      pr.title,
    );
    git(bare, "update-ref", `refs/heads/${pr.baseRefName}`, commit);
    Object.assign(pr, { state: "MERGED", headRefOid: head, baseRefOid: base });
    for (const upper of pullRequests) if (upper.baseRefName === pr.headRefName) upper.baseRefName = pr.baseRefName;
    git(join(dir, `${sourceOf(pr)}.git`), "update-ref", "-d", `refs/heads/${pr.headRefName}`);
  }

  function create({ repositoryId: into, baseRefName, headRefName: head, draft, title, body }) {
    const [branch, owner = into.split("/")[0]] = head.split(":").reverse();
    const from = `${owner}/${into.split("/")[1]}`;
    const headRefOid = tip(from, branch);
    if (!headRefOid) throw new Error("Head sha can't be blank, Head ref must be a branch");
    if (!tip(into, baseRefName)) throw new Error("Base sha can't be blank, Base ref must be a branch");
    if (draft && repositories.get(into).drafts === false)
      throw new Error("Draft pull requests are not supported in this repository.");
    const url = `https://github.com/${into}/pull/${pullRequests.length + 1}`;
    const source = {
      headRefName: branch,
      headRefOid,
      baseRefOid: tip(into, baseRefName),
      isCrossRepository: from !== into,
      headRepositoryOwner: { login: owner },
    };
    pullRequests.push({ into, url, state: "OPEN", isDraft: !!draft, baseRefName, title, body, ...source });
    return { createPullRequest: { pullRequest: { id: url, url } } };
  }

  function issue(id, number) {
    const found = repositories.get(id)?.issues?.[number];
    if (!found) throw new Error(`Could not resolve to an issue or pull request with the number of ${number}.`);
    const url = `https://github.com/${id}/${found.pull ? "pull" : "issues"}/${number}`;
    const { title, body = "", state = "OPEN", comments = [] } = found;
    return { __typename: "Issue", id: `${id}#${number}`, number, url, title, body, state, comments: page(comments) };
  }

  function pullRequest({ threads, checks, reviews, comments, ...pr }) {
    return {
      id: pr.url,
      number: Number(pr.url.split("/").pop()),
      author: { login: "me" },
      ...pr,
      headRefOid: headOf(pr),
    };
  }

  /** What a fine-grained token may read in the place of checks. All jobs of a commit are in one run, which has its id. */
  function actions(id, [kind, key, part, last], query) {
    if (repositories.get(id).isFineGrained === "blind")
      return [403, { message: "Resource not accessible by personal access token" }];
    const lower = (text) => text?.toLowerCase() ?? null;
    if (kind === "commits") {
      const statuses = checksOn(state, id, key).filter(({ context }) => context);
      return [200, { statuses: statuses.map((one) => ({ ...one, node_id: one.id, state: lower(one.state) })) }];
    }
    if (last !== "jobs")
      return [200, { workflow_runs: [{ id: query.get("head_sha"), name: "CI", event: "pull_request" }] }];
    const jobs = checksOn(state, id, part).filter(({ name }) => name);
    const listed = jobs.map((one) => ({
      id: one.databaseId,
      node_id: one.id,
      name: one.name,
      conclusion: lower(one.conclusion),
    }));
    return [200, { jobs: listed }];
  }

  /** Gives the status and the body. */
  async function rest(request) {
    const [, id, path = request.url] = /^\/repos\/([^/]+\/[^/]+)\/([^?]*)/.exec(request.url) ?? [];
    const [kind, key, part] = path.split("/");
    if (path === "/user") return [200, { login: "me" }];
    if (kind === "collaborators") {
      if (repositories.get(id).isReadOnly)
        return [403, { message: "Must have push access to view collaborator permission." }];
      const permission = repositories.get(id).permissions?.[key];
      return permission ? [200, { permission }] : [404, { message: "Not Found" }];
    }
    if (kind === "commits" || key === "runs")
      return actions(id, path.split("/"), new URLSearchParams(request.url.split("?")[1]));
    if (kind === "actions") {
      const { log } = pullRequests.flatMap(({ checks = [] }) => checks).find((one) => one.databaseId === Number(part));
      return log ? [200, log] : [410, { message: "Gone" }];
    }
    if (kind !== "pulls") return [200, {}];
    const found = numbered(key);
    if (request.method === "PATCH") Object.assign(found, await json(request));
    const { title, body, author: user = { login: "me" }, baseRefName: ref, baseRefOid: sha } = found;
    const seen = {
      state: (found.state ?? "OPEN") === "OPEN" ? "open" : "closed",
      base: { ref, sha },
      head: { sha: headOf(found) },
    };
    if (part !== "reviews") return [200, { title, body, user, ...seen }];
    found.reviews ??= [];
    if (request.method === "GET") return [200, found.reviews];
    const review = { ...(await json(request)), html_url: `${found.url}#pullrequestreview-${found.reviews.length + 1}` };
    if (found.refusesComments && review.comments.length > 0)
      return [422, { message: "Unprocessable Entity", errors: ["Line could not be resolved"] }];
    found.reviews.push(review);
    return [200, review];
  }

  function answer({ query, variables: given }) {
    const variables = given ?? {};
    const { owner, name = variables.repo, headRefName = variables.headBranch } = variables;
    const operation = /(?:query|mutation) (\w+)/.exec(query)[1];
    if (operation === "UserCurrent") return { viewer: { login: "me" } };
    if (operation === "PullRequestCreate") return create(variables.input);
    if (operation.startsWith("PullRequestReady") || operation.startsWith("ConvertPullRequest")) {
      pullRequests.find(({ url }) => url === variables.input.pullRequestId).isDraft = operation.startsWith("Convert");
      return {};
    }
    if (operation === "CommentsForIssue") {
      const [id, number] = variables.id.split("#");
      return { node: { comments: issue(id, number).comments } };
    }
    if (operation === "SearchType_enumValues") return { SearchType: { enumValues: [{ name: "ISSUE" }] } };
    if (operation === "IssueSearch") {
      const id = /repo:(\S+)/.exec(variables.query)[1];
      const all = Object.entries(repositories.get(id).issues);
      const found = all.filter(([, { labels = [] }]) => labels.some((one) => variables.query.includes(`label:${one}`)));
      const search = paged(found.map(([number]) => issue(id, Number(number))).reverse(), variables.after);
      return { repository: { hasIssuesEnabled: true }, search: { issueCount: found.length, ...search } };
    }
    if (operation === "RepositoryNetwork") {
      const asked = [...query.matchAll(/(repo_\d+): repository\(owner: "(.*?)", name: "(.*?)"\)/g)];
      const one = (login, name) => ({ id: `${login}/${name}`, name, owner: { login }, viewerPermission: "WRITE" });
      return {
        viewer: { login: "me" },
        ...Object.fromEntries(asked.map(([, key, login, name]) => [key, one(login, name)])),
      };
    }
    const id = `${owner}/${name}`;
    if (!repositories.has(id)) throw new Error(`Could not resolve to a Repository with the name '${id}'.`);
    if (operation === "IssueByNumber")
      return { repository: { hasIssuesEnabled: true, issue: issue(id, variables.number) } };
    const found = numbered(variables.number ?? variables.pr_number);
    if (found) return { repository: { pullRequest: pullRequest(found) } };
    const own = pullRequests.filter((one) => one.into === id && one.headRefName === headRefName).map(pullRequest);
    const defaultBranchRef = { name: git(join(dir, `${id}.git`), "symbolic-ref", "--short", "HEAD") };
    const common = { id, name, owner: { login: owner }, viewerPermission: "WRITE", defaultBranchRef };
    return {
      repository: { ...common, sshUrl: `git@github.com:${id}.git`, ...(headRefName && { pullRequests: page(own) }) },
    };
  }

  const server = createServer(async (request, response) => {
    response.setHeader("content-type", "application/json");
    if (request.headers.host !== "api.github.com") return response.writeHead(502).end("{}");
    const sent = request.url === "/graphql" ? await json(request) : undefined;
    requests.push({
      url: request.url,
      after: sent?.variables?.after,
      query: /(?:query|mutation) (\w+)/.exec(sent?.query)?.[1],
    });
    if (request.url !== "/graphql" || refusals.length > 0) {
      const [status, body, headers] = refusals.shift() ?? (await rest(request));
      if (typeof body === "string") response.setHeader("content-type", "text/plain");
      return response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    }
    try {
      const isOurs = /^\w+ Workflows/.test(sent.query);
      response.end(JSON.stringify(isOurs ? await execute(state, sent) : { data: answer(sent) }));
    } catch ({ message }) {
      response.end(JSON.stringify({ errors: [{ type: "UNPROCESSABLE", message }] }));
    }
  });
  await once(server.listen(socket).unref(), "listening");

  return {
    ...{ pullRequests, refusals, requests, merge },
    env: {
      PATH: `${dir}${delimiter}${process.env.PATH}`,
      GH_CONFIG_DIR: join(dir, "config"),
      XDG_CACHE_HOME: join(dir, "cache"),
      GH_HOST: undefined,
      GH_TOKEN: "not-a-token",
      GH_NO_UPDATE_NOTIFIER: "1",
      GH_TELEMETRY: "0",
    },
    repository(id, settings = {}) {
      repositories.set(id, settings);
      git(dir, "init", "--quiet", "--bare", "--initial-branch=main", `${id}.git`);
      return join(dir, `${id}.git`);
    },
    close: () => server.close(),
  };
}
