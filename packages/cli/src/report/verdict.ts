import type { Json } from "@workflows/core";
import { stateWord } from "../terminal/figures.ts";
import { listOf, pick, wordsOf } from "./format.ts";
import type { Report } from "./read-report.ts";
import { releasedReason } from "./without-records.ts";

export type Tone = "good" | "mixed" | "bad" | "busy" | "plain";

export interface Verdict {
  word: string;
  tone: Tone;
  reason?: string;
  /** What the result warns of. */
  warnings: string[];
  /** The other warnings in the log. A later round may have mended them, or they are a child run's. */
  earlier: string[];
}

const TONES: [Tone, RegExp][] = [
  ["good", /^(shipped|ready|landed|approved|done|better|SHIP|PASS)$/],
  ["bad", /^(failed|worse|FAIL|check failed)$/],
  ["busy", /^(running|landing|queued|paused)$/],
  ["plain", /^(never ran|not started|skipped)$/],
];

/** The colour of a status. With a doubt, nothing is green. */
export function toneOfWord(word: string, doubted = false): Tone {
  const tone = TONES.find(([, words]) => words.test(word))?.[0] ?? "mixed";
  return tone === "good" && doubted ? "mixed" : tone;
}

const textsAt = (result: Json | undefined, key: string): string[] =>
  [pick(result, key) ?? []].flat().flatMap((one) => wordsOf(one) ?? []);

const withItems = (result: Json | undefined): (Json | undefined)[] => [
  result,
  ...listOf(pick(result, "items")).map((item) => pick(item, "result")),
];

/** A result may have a bad fact and no warning of it: those of the first release had none, and a script's need not. */
export function warningsOf(result: Json | undefined): string[] {
  const all = withItems(result).flatMap((one) => {
    const given = [...textsAt(one, "warnings"), ...textsAt(one, "warning")];
    const unless = (topic: RegExp, text: string): string[] => (given.some((said) => topic.test(said)) ? [] : [text]);
    const shipped = pick(one, "status") === "shipped";
    const judgeError = wordsOf(pick(one, "judgeError"));
    return [
      ...given,
      ...(shipped && pick(one, "checked") === false
        ? unless(/Checked/, "the check did not pass on the final commit, so it has no Checked trailer")
        : []),
      ...(shipped && pick(one, "score") === 0
        ? unless(/scored it 0/, "the judge found the change incomplete or incorrect, and scored it 0")
        : []),
      ...(judgeError ? [`the judge failed, so the change has no score: ${judgeError}`] : []),
    ];
  });
  // A backlog repeats the warnings of its items, with their names.
  return [...new Set(all)].filter((text) => !all.some((other) => other.endsWith(`: ${text}`)));
}

export function verdictOf({ run, entries, ship }: Report): Verdict {
  const { result } = run;
  const logged = entries.flatMap((entry) =>
    entry.type === "warning" || (entry.type === "log" && entry.text.startsWith("warning: "))
      ? { text: entry.text.replace(/^warning: /, ""), own: entry.call.id === (run.parent?.call ?? 0) }
      : [],
  );
  // Only a result with a list of warnings says which of them still hold.
  const holding = Array.isArray(pick(result, "warnings")) ? [] : logged.filter(({ own }) => own);
  const warnings = [...new Set([...warningsOf(result), ...holding.map(({ text }) => text)])];
  const word = stateWord(run);
  const judged = wordsOf(pick(result, "verdict"));
  const doubted = warnings.length > 0 || Boolean(run.exitCode) || judged === "worse" || judged === "inconclusive";
  const tone = toneOfWord(word, doubted);
  return {
    word: warnings.length > 0 && toneOfWord(word) === "good" ? `${word} with warnings` : word,
    tone,
    reason: wordsOf(pick(result, "reason")) ?? releasedReason(result, ship),
    warnings,
    earlier: [...new Set(logged.map(({ text }) => text))].filter(
      (text) => !warnings.some((other) => other.endsWith(text)),
    ),
  };
}

export function followUpsOf(result: Json | undefined): string[] {
  return [...new Set(withItems(result).flatMap((one) => textsAt(one, "followUps")))];
}
