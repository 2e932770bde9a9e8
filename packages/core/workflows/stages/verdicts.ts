// The ways in which triage, or an item's planner, finds that an item is not simply to be done.
import { oneLine } from "./text.ts";

export interface Verdict {
  verdict: "ready" | "quick" | "decision" | "split" | "done";
  reason?: string;
  question?: string;
  proposal?: string;
  parts?: string[];
}

const text = { type: "string" };
export const VERDICT_FIELDS = {
  verdict: { type: "string", enum: ["ready", "quick", "decision", "split", "done"] },
  ...{ reason: text, question: text, proposal: text, parts: { type: "array", items: text } },
};

const MOST_PARTS = 20;

/** One that lacks what it needs counts as `ready`, so that the item is not held up for nothing. */
export function sound(given: Verdict): Verdict {
  const parts = given.parts?.map((one) => one.trim()).filter(Boolean) ?? [];
  const needs = {
    decision: given.question?.trim(),
    split: parts.length > 1 && parts.length <= MOST_PARTS,
    done: given.reason?.trim(),
  };
  return { ...needs, ready: true, quick: true }[given.verdict] ? { ...given, parts } : { verdict: "ready" };
}

/** For the user. */
export async function describeVerdict({
  verdict,
  reason = "",
  question = "",
  proposal,
  parts = [],
}: Verdict): Promise<string> {
  if (verdict === "decision") return `${oneLine(question)}${proposal?.trim() ? ` Proposed: ${oneLine(proposal)}` : ""}`;
  if (verdict === "done") return `it is done already: ${oneLine(reason)}`;
  const titles: string[] = [];
  for (const part of parts) titles.push(`${titles.length + 1}. ${await subjectOf(part)}`);
  return `it should be split into ${parts.length} parts: ${titles.join("; ")}`;
}
