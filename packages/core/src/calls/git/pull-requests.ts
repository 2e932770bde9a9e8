// The methods of `git` that read from a pull request and write to one.
import type { Feedback } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { line, prose, withoutEscapes } from "../../base/markdown.ts";
import { oneLine } from "../../base/text.ts";
import { scopeGitHub } from "../../workspace/github.ts";
import { badCall } from "../arguments.ts";
import { checkoutAt, findPlace } from "./checkout.ts";
import type { Operation } from "./operations.ts";

interface Finding {
  file: string;
  line: number;
  message: string;
}

interface Review {
  url: string;
  base: string;
  commit: string;
  verdict: string;
  facts?: string[];
  findings: Finding[];
}

/** GitHub takes 65,536 characters, and escaping makes a text longer. */
const BODY_CHARS = 60_000;
const FINDING_CHARS = 2000;

export const PULL_REQUESTS = {
  feedback: {
    first: "name",
    types: { name: "string", except: "strings" },
    required: ["name"],
    async run(given, { scope, signal }): Promise<Feedback & { url: string }> {
      const { name, except = [] } = given;
      const { path } = await findPlace(scope, given, signal);
      const github = scopeGitHub(scope, signal);
      const known = await github.pullRequests(path, await github.destination(path), name);
      const url = known.find(({ state }) => state === "OPEN")?.url;
      if (!url) throw new WorkflowError("no-pull-request", `${name} has no open pull request; open one, then resume`);
      const { threads, ...rest } = await github.feedback(path, url, except);
      const fresh = threads.filter(({ comments }) => comments.some(({ id }) => !except.includes(id)));
      for (const comment of fresh.flatMap(({ comments }) => comments)) comment.body = withoutEscapes(comment.body);
      return { url, threads: fresh, ...rest };
    },
  } satisfies Operation<{ name: string; except?: string[] }>,
  postReview: {
    first: "url",
    types: {
      url: "string",
      base: "string",
      commit: "string",
      verdict: "string",
      facts: "strings",
      findings: "objects",
    },
    required: ["url", "base", "commit", "verdict", "findings"],
    async run(given, { scope, call, signal }) {
      const { url, base, commit } = given;
      const { verdict, facts = [], findings } = scope.execution.journal.secrets.mask(given);
      if (
        !findings.every(
          (one) => typeof one.file === "string" && Number.isInteger(one.line) && typeof one.message === "string",
        )
      ) {
        throw badCall("each finding of git.postReview needs a file, a line and a message");
      }
      const place = await findPlace(scope, given, signal);
      const shown = linesOf(await checkoutAt(scope, place, signal).diff({ from: base, to: commit }));
      const inline = findings.filter(({ file, line }) =>
        shown.get(file)?.some(([from, to]) => line >= from && line < to),
      );
      const bodyWith = (listed: Finding[]): string =>
        [line(verdict), list(listed.map((one) => `${one.file}:${one.line}: ${one.message}`)), list(facts)]
          .filter(Boolean)
          .join("\n\n");
      return scopeGitHub(scope, signal).postReview(place.path, url, {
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
  } satisfies Operation<Review>,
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
