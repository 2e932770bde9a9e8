import { codeBlock, line, prose } from "../../base/markdown.ts";
import { markedLines, proofOf } from "../../base/proof-text.ts";
import { doubtsOf, offeredIn, type Result } from "../../base/result.ts";
import type { Spend } from "../../journal/totals.ts";

/** What a pull request says about a run. */
export interface Facts {
  result: Result;
  /** The summary for a result that has none. */
  message: string;
  /** The work item, or the goal. */
  item?: string;
  /** The issue to close, as GitHub writes it. */
  closes?: string;
  spend: Spend;
}

/** GitHub takes 65,536 characters. */
export const NOT_READY = "**Not ready to merge:**";
const BODY_CHARS = 60_000;
/** Each part has a share of its own, so that none can push another out. The item gets what is left. */
const SUMMARY_CHARS = 16_000;
const LIST_CHARS = 10_000;
const CUT = "… (cut short)";

const EVIDENCE: Record<string, [label: string, meanings: Record<string, string>]> = {
  base: ["The check before the change", {}],
  fresh: ["The check in a fresh checkout", {}],
  oldTests: [
    "The old tests on the new code",
    {
      unchanged: "no existing test file was changed",
      weakened: "some are skipped, gone or assert less",
      unknown: "some were changed, but the check fails in a fresh checkout either way",
    },
  ],
  newTests: [
    "The new tests on the old code",
    {
      none: "there are none",
      "fail-on-base": "they fail without the change",
      "do-not-build": "they do not build or load without the change, so their assertions were not tried there",
      "pass-on-base": "they pass without the change too",
      unknown: "the check failed before the change anyway",
    },
  ],
};

/** Why the work is not ready to merge, if it is not. */
export function obstaclesOf(result: Result): string[] {
  return doubtsOf({ ...result, warnings: [] }).flatMap(({ blocks, text }) => (blocks ? text : []));
}

export function describe({ result, message, item, closes, spend }: Facts): string {
  const [verdicts, doubts, { summary = message }] = [offeredIn(result), obstaclesOf(result), result];
  const label = (index: number): string => (verdicts.length > 1 ? `Item ${verdicts[index]?.name ?? index + 1}: ` : "");
  const list = (title: string, pick: (verdict: Result) => string[], limit: number = LIST_CHARS): string =>
    section(
      title,
      verdicts.flatMap((verdict, index) => pick(verdict).map((text) => label(index) + text)),
      limit,
    );
  const toRead = [
    list("Findings", ({ findings = [] }) =>
      findings.map((one) => (typeof one === "string" ? one : `${one.file}:${one.line}: ${one.message}`)),
    ),
    list("Assumed", ({ assumptions = [] }) => assumptions, LIST_CHARS / 4),
    list("The reviewer's doubts", ({ suspicions = [] }) => suspicions, LIST_CHARS / 4),
    list("Warnings", ({ warnings = [] }) => warnings, LIST_CHARS / 2),
    list(
      "Lines to read",
      ({ evidence }) => markedLines(evidence).map(({ path, line, why }) => `${path}:${line}: ${why}`),
      LIST_CHARS / 4,
    ),
  ].filter(Boolean);
  const parts = [
    doubts.length > 0 ? `${NOT_READY} ${doubts.join(", and ")}.` : "",
    closes ? `Closes ${closes}` : "",
    ...toRead,
    toRead.length > 0 && summary ? "## Summary" : "",
    fit(summary, prose, SUMMARY_CHARS),
    list("Evidence", evidenceOf, LIST_CHARS / 2),
    list("Follow-ups", ({ followUps = [] }) => followUps),
    spend.tokens > 0 ? `## Cost\n\n${costOf(spend)}` : "",
  ].filter(Boolean);
  const fold = (text: string): string => `<details>\n<summary>Work item</summary>\n\n${codeBlock(text)}\n\n</details>`;
  if (item) parts.push(fit(item.trim(), fold, BODY_CHARS - parts.join("\n\n").length));
  return parts.join("\n\n");
}

function evidenceOf({ evidence: measured = {}, score, reviewerRan = [] }: Result): string[] {
  const lines = Object.entries(EVIDENCE).flatMap(([field, [label, meanings]]) => {
    const value = measured[field as keyof typeof measured];
    if (typeof value !== "string") return [];
    return [`${label}: \`${value}\`${Object.hasOwn(meanings, value) ? ` (${meanings[value]})` : ""}`];
  });
  const { tests, mutants } = proofOf(measured);
  if (tests) lines.push(`Tests: ${tests}`);
  if (mutants) lines.push(`Mutants: ${mutants}`);
  if (measured.flaky) lines.push("The check is flaky: it passed only on a retry");
  if (reviewerRan.length > 0) lines.push(`The reviewer ran: ${reviewerRan.join("; ")}`);
  if (typeof score === "number") lines.push(`The judge's score: ${score.toFixed(2)}`);
  return lines;
}

function section(title: string, texts: string[], limit: number): string {
  if (texts.length === 0) return "";
  const share = Math.max(limit / texts.length, 1000);
  const lines: string[] = [];
  let room = limit;
  for (const text of texts) {
    const entry = `- ${fit(text, line, share - 3)}`;
    room -= entry.length + 1;
    if (room < 0) break;
    lines.push(entry);
  }
  if (lines.length < texts.length) lines.push(`- and ${texts.length - lines.length} more, in the run's result`);
  return `## ${title}\n\n${lines.join("\n")}`;
}

function costOf({ tokens, cost }: Spend): string {
  const count = `${tokens.toLocaleString("en")} tokens`;
  if (cost === null) return `${count}, at an unknown price`;
  return `${cost > 0 && cost < 0.005 ? "Under $0.01" : `$${cost.toFixed(2)}`} for ${count}`;
}

/** The text is cut before it is rendered, so that the cut leaves no fence or tag open. */
function fit(text: string, render: (text: string) => string, limit: number): string {
  for (let length = Math.floor(limit); length > 0; length = Math.floor(length * 0.9)) {
    const rendered = render(text.length > length ? text.slice(0, length) + CUT : text);
    if (rendered.length <= limit) return rendered;
  }
  return "";
}
