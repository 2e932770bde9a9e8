import { type Json, markedLines, resultOf } from "@workflows/core";
import { listOf, pick, textOf, wordsOf } from "./format.ts";
import type { Ship } from "./ships.ts";

export interface Finding {
  /** The judge's question that it fails. */
  question?: string;
  file?: string;
  /** Empty for a whole file. */
  line: string;
  message: string;
}

export const QUESTIONS = ["Complete", "Correct", "Rules", "Scope", "Design", "Tests", "Edges", "Docs"];

/** The judge's is a line of text, and that of `review` has fields. */
export function findingOf(finding: Json): Finding {
  const judged = typeof finding === "string" ? /^([1-8]) FAIL (\S+?):(\d+)\S* (.*)$/s.exec(finding) : null;
  return {
    question: judged ? QUESTIONS[Number(judged[1]) - 1] : undefined,
    file: judged?.[2] ?? wordsOf(pick(finding, "file")),
    line: judged?.[3] ?? textOf(pick(finding, "line") ?? ""),
    message: judged?.[4] ?? textOf(pick(finding, "message") ?? finding),
  };
}

/** Those of the result, or until there is one, of the latest judgement. The lines that the evidence marks follow. */
export function findingsOf({ result, judgements }: Ship): Finding[] {
  const marked = markedLines(resultOf(result).evidence);
  return [
    ...listOf(pick(result, "findings") ?? judgements.at(-1)?.findings).map(findingOf),
    ...marked.map(({ path, line, why }) => ({ question: "Read", file: path, line: String(line), message: why })),
  ];
}
