// A small GitHub for the real `gh`. Its config sends every request to our local socket, whichever host it is for.

import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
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
 * A test may give one of those an `author`, `threads` and `checks`, and finds its `reviews` there. `permissions` are by login.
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

  function pullRequest(operation, { threads = [], checks, reviews, ...fields }, after) {
    if (operation === "ReviewThreads")
      return {
        reviewThreads: paged(
          threads.map((one) => ({ ...one, comments: paged(one.comments) })),
          after,
        ),
      };
    if (operation === "Checks")
      return {
        commits: { nodes: [{ commit: { statusCheckRollup: checks ? { contexts: paged(checks, after) } : null } }] },
      };
    const headRefOid = tip(fields.into, fields.headRefName) || fields.headRefOid;
    return {
      id: fields.url,
      number: Number(fields.url.split("/").pop()),
      author: { login: "me" },
      ...fields,
      headRefOid,
    };
  }

  /** Gives the status and the body. */
  async function rest(request) {
    const [, id, path = request.url] = /^\/repos\/([^/]+\/[^/]+)\/([^?]*)/.exec(request.url) ?? [];
    const [kind, key, part] = path.split("/");
    if (path === "/user") return [200, { login: "me" }];
    if (kind === "collaborators") {
      const permission = repositories.get(id).permissions?.[key];
      return permission ? [200, { permission }] : [404, { message: "Not Found" }];
    }
    if (kind === "actions") {
      const { log } = pullRequests.flatMap(({ checks = [] }) => checks).find((one) => one.databaseId === Number(part));
      return log ? [200, log] : [410, { message: "Gone" }];
    }
    if (kind !== "pulls") return [200, {}];
    const found = numbered(key);
    if (request.method === "PATCH") Object.assign(found, await json(request));
    if (part !== "reviews") return [200, { body: found.body }];
    found.reviews ??= [];
    if (request.method === "GET") return [200, found.reviews];
    const review = { ...(await json(request)), html_url: `${found.url}#pullrequestreview-${found.reviews.length + 1}` };
    if (found.refusesComments && review.comments.length > 0) return [422, { message: "Unprocessable Entity" }];
    found.reviews.push(review);
    return [200, review];
  }

  function answer({ query, variables = {} }) {
    const { owner, name = variables.repo, headRefName = variables.headBranch } = variables;
    const operation = /(?:query|mutation) (\w+)/.exec(query)[1];
    if (operation === "UserCurrent") return { viewer: { login: "me" } };
    if (operation === "PullRequestCreate") return create(variables.input);
    if (operation.startsWith("PullRequestReady") || operation.startsWith("ConvertPullRequest")) {
      pullRequests.find(({ url }) => url === variables.input.pullRequestId).isDraft = operation.startsWith("Convert");
      return {};
    }
    if (operation === "ThreadComments") {
      const { comments } = pullRequests.flatMap(({ threads = [] }) => threads).find(({ id }) => id === variables.id);
      return { node: { comments: paged(comments, variables.endCursor) } };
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
    const id = `${owner}/${name}`;
    if (!repositories.has(id)) throw new Error(`Could not resolve to a Repository with the name '${id}'.`);
    if (operation === "IssueByNumber")
      return { repository: { hasIssuesEnabled: true, issue: issue(id, variables.number) } };
    const found = numbered(variables.number ?? variables.pr_number);
    if (found) return { repository: { pullRequest: pullRequest(operation, found, variables.endCursor) } };
    const own = pullRequests
      .filter((one) => one.into === id && one.headRefName === headRefName)
      .map(({ reviews, ...fields }) => fields);
    const common = { id, name, owner: { login: owner }, viewerPermission: "WRITE", defaultBranchRef: { name: "main" } };
    return {
      repository: { ...common, sshUrl: `git@github.com:${id}.git`, ...(headRefName && { pullRequests: page(own) }) },
    };
  }

  const server = createServer(async (request, response) => {
    response.setHeader("content-type", "application/json");
    if (request.headers.host !== "api.github.com") return response.writeHead(502).end("{}");
    if (request.url !== "/graphql") {
      const [status, body] = await rest(request);
      if (typeof body === "string") response.setHeader("content-type", "text/plain");
      return response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
    }
    try {
      response.end(JSON.stringify({ data: answer(await json(request)) }));
    } catch ({ message }) {
      response.end(JSON.stringify({ errors: [{ type: "UNPROCESSABLE", message }] }));
    }
  });
  await once(server.listen(socket).unref(), "listening");

  return {
    pullRequests,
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
      git(dir, "init", "--quiet", "--bare", `${id}.git`);
      return join(dir, `${id}.git`);
    },
    close: () => server.close(),
  };
}
