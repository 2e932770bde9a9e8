// The methods of `git` that reach the remote and its pull requests.
import { WorkflowError } from "../../base/errors.ts";
import { line, prose, withoutEscapes } from "../../base/markdown.ts";
import { oneLine } from "../../base/text.ts";
import { isRefusal, scopeGitHub } from "../../workspace/github.ts";
import { badCall } from "../arguments.ts";
import { onCheckout } from "./operation.ts";

/** GitHub takes 65,536 characters, and escaping makes a text longer. */
const BODY_CHARS = 60_000;
const FINDING_CHARS = 2000;

export const PULL_REQUESTS = {
  push: onCheckout({ first: "name" }, async (_, { name: branch }, { scope, signal, path }) => {
    const github = scopeGitHub(scope, signal);
    const { remote } = await github.destination(path);
    await github.push(path, { remote, branch, commit: await github.branchHead(path, branch) });
    return remote;
  }),
  upstream: onCheckout({ first: "name", may: ["fetch"] }, (_, { name, fetch }, { scope, signal, path }) =>
    scopeGitHub(scope, signal).upstream(path, name, { fetch }),
  ),
  publish: onCheckout({ first: "commit", needs: ["remote", "name"] }, async (_, given, { scope, signal, path }) => {
    const { commit, remote, name: branch } = given;
    try {
      await scopeGitHub(scope, signal).push(path, { remote, branch, commit });
      return {};
    } catch (error) {
      // Any other failure may be the network's, or a hook's here, and a resume tries again.
      if (isRefusal(error) && /\[(remote )?rejected\]/.test(error.message)) return { refused: error.message };
      throw error;
    }
  }),
  feedback: onCheckout(
    { first: "name", may: ["except"] },
    async (_, { name, except = [] }, { scope, signal, path }) => {
      const github = scopeGitHub(scope, signal);
      const known = await github.pullRequests(path, await github.destination(path), name);
      const url = known.find(({ state }) => state === "OPEN")?.url;
      if (!url) throw new WorkflowError("no-pull-request", `${name} has no open pull request; open one, then resume`);
      const { threads, ...rest } = await github.feedback(path, url, except);
      const fresh = threads.filter(({ comments }) => comments.some(({ id }) => !except.includes(id)));
      for (const comment of fresh.flatMap(({ comments }) => comments)) comment.body = withoutEscapes(comment.body);
      return { url, threads: fresh, ...rest };
    },
  ),
  postReview: onCheckout(
    { first: "url", needs: ["base", "commit", "verdict", "findings"], may: ["facts"] },
    async (checkout, given, { scope, call, signal, path }) => {
      const { url, base, commit } = given;
      const { verdict, facts = [], findings } = scope.execution.journal.secrets.mask(given);
      if (findings.some((one) => typeof one.file !== "string" || !Number.isInteger(one.line) || !one.message?.slice))
        throw badCall("each finding of git.postReview needs a file, a line and a message");
      const shown = linesOf(await checkout.diff({ from: base, to: commit }));
      const inline = findings.filter(({ file, line }) =>
        shown.get(file)?.some(([from, to]) => line >= from && line < to),
      );
      const bodyWith = (listed: typeof findings): string =>
        [line(verdict), list(listed.map((one) => `${one.file}:${one.line}: ${one.message}`)), list(facts)]
          .filter(Boolean)
          .join("\n\n");
      return scopeGitHub(scope, signal).postReview(path, url, {
        commit,
        key: `workflows ${scope.runId} ${call.id}`,
        body: bodyWith(findings.filter((finding) => !inline.includes(finding))),
        bodyAlone: bodyWith(findings),
        comments: inline.map(({ file, line, message }) => ({
          path: file,
          line,
          body: prose(message.slice(0, FINDING_CHARS)),
        })),
      });
    },
  ),
};

/** The ranges of lines that a patch shows of each file's new version. GitHub takes a comment only on those. */
function linesOf(patch: string): Map<string, [from: number, to: number][]> {
  return new Map(
    patch
      .split(/^diff --git /m)
      .map((part) => [
        /^\+\+\+ b\/(.*?)\t?$/m.exec(part)?.[1] ?? "",
        [...part.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].map(([, from, count = 1]) => [
          Number(from),
          Number(from) + Number(count),
        ]),
      ]),
  );
}

function list(texts: string[]): string {
  let room = BODY_CHARS / 2;
  const lines = texts
    .map((text) => `- ${line(oneLine(text, FINDING_CHARS))}`)
    .filter((entry) => {
      room -= entry.length + 1;
      return room > 0;
    });
  return [...lines, ...(lines.length < texts.length ? [`- and ${texts.length - lines.length} more`] : [])].join("\n");
}
