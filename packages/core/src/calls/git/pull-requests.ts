// The methods of `git` that reach the remote and its pull requests.
import { withoutEscapes } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { line, prose } from "../../base/markdown.ts";
import { oneLine } from "../../base/text.ts";
import { isRefusal, scopeGitHub, stateOf } from "../../workspace/github.ts";
import { badCall } from "../arguments.ts";
import { onCheckout, operation } from "./operation.ts";

/** Where a run with `pr` puts what opens the pull request of one of its items. */
export class Publisher {
  offer?: (item: { run: string; name: string; base?: string; facts?: string[] }) => Promise<string | undefined>;
}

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
  target: onCheckout({ first: "name" }, async (_, { name }, { scope, signal, path }) => {
    const github = scopeGitHub(scope, signal);
    return (await github.fetchTarget(path, await github.destination(path), name))?.tip;
  }),
  repush: onCheckout({ first: "name", needs: ["url", "replacing"] }, async (_, given, { scope, signal, path }) => {
    if (!scope.execution.settings.pr) return null;
    const { name: branch, url, replacing } = given;
    const github = scopeGitHub(scope, signal);
    const state = await stateOf(github, path, branch, url);
    if (state !== "OPEN") return { state };
    const [{ remote }, commit] = [await github.destination(path), await github.branchHead(path, branch)];
    try {
      await github.push(path, { remote, branch, commit, replacing });
      return { state };
    } catch (error) {
      const tip = isRefusal(error) && (await github.upstream(path, branch, { fetch: true }))?.tip;
      if (!tip || tip === replacing) throw error;
      return tip === commit ? { state } : { state, movedTo: tip };
    }
  }),
  offer: operation({ first: "run", needs: ["name"], may: ["base", "facts"] }, async (given, { scope }) =>
    scope.execution.service(Publisher).offer?.(given),
  ),
  feedback: onCheckout(
    { first: "name", may: ["except"] },
    async (_, { name, except = [] }, { scope, signal, path }) => {
      const github = scopeGitHub(scope, signal);
      const known = await github.pullRequests(path, await github.destination(path), name);
      const url = known.find(({ state }) => state === "OPEN")?.url;
      if (!url) throw new WorkflowError("no-pull-request", `${name} has no open pull request; open one, then resume`);
      const found = await github.feedback(path, url, except, { bots: scope.execution.settings.trustBots });
      for (const comment of [...found.remarks, ...found.threads.flatMap(({ comments }) => comments)])
        comment.body = withoutEscapes(comment.body);
      return { url, ...found };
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
