import { hasRole, type Json, type ShownCall } from "@workflows/core";
import { stateWord } from "../terminal/figures.ts";
import { allCalls } from "./clock.ts";
import { listOf, pick, topicOf, wordsOf } from "./format.ts";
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

/** Says in words what the colour says. */
export function qualified(word: string, warned = false): string {
  return warned && toneOfWord(word) === "good" ? `${word} with warnings` : word;
}

const textsAt = (result: Json | undefined, key: string): string[] =>
  [pick(result, key) ?? []].flat().flatMap((one) => wordsOf(one) ?? []);

const withItems = (result: Json | undefined): (Json | undefined)[] => [
  result,
  ...listOf(pick(result, "items")).map((item) => pick(item, "result")),
];

/** A result may have a bad fact and no warning of it: those of the first release had none, and a script's need not. */
export function warningsOf(result: Json | undefined): string[] {
  // A backlog repeats the warnings of its items, with their names.
  const own = textsAt(result, "warnings");
  const all = withItems(result).flatMap((one, place) => {
    const given = [...textsAt(one, "warnings"), ...textsAt(one, "warning")];
    const unless = (topic: RegExp, text: string): string[] => (given.some((said) => topic.test(said)) ? [] : [text]);
    const shipped = pick(one, "status") === "shipped";
    const judgeError = wordsOf(pick(one, "judgeError"));
    const found = [
      ...given,
      ...(shipped && pick(one, "checked") === false
        ? unless(/Checked/, "the check did not pass on the final commit, so it has no Checked trailer")
        : []),
      ...(shipped && pick(one, "score") === 0
        ? unless(/scored it 0/, "the judge found the change incomplete or incorrect, and scored it 0")
        : []),
      ...(judgeError ? [`the judge failed, so the change has no score: ${judgeError}`] : []),
    ];
    if (place === 0) return found;
    const named = (text: string): boolean => own.some((other) => other.endsWith(`: ${text}`));
    return found
      .filter((text) => !named(text))
      .map((text) => `${wordsOf(pick(one, "subject")) ?? `item ${place}`}: ${text}`);
  });
  return [...new Set(all)].filter((text) => !all.some((other) => other.endsWith(`: ${text}`)));
}

function childName(call: ShownCall | undefined): string | undefined {
  if (!call || !hasRole(call, "child")) return undefined;
  const [phase, topic] = [call.phase ?? "", topicOf(call)];
  return phase.endsWith(topic) ? phase : [phase, topic].filter(Boolean).join(", ");
}

export function verdictOf({ run, entries, ship }: Report): Verdict {
  const { result } = run;
  const calls = new Map(allCalls(run.calls).map((call) => [call.id, call]));
  const logged = entries.flatMap((entry) => {
    if (entry.type !== "warning" && !(entry.type === "log" && entry.text.startsWith("warning: "))) return [];
    const whose = childName(calls.get(entry.call.id));
    return { text: entry.text.replace(/^warning: /, ""), whose, own: entry.call.id === (run.parent?.call ?? 0) };
  });
  // Only a result with a list of warnings says which of them still hold.
  const holding = Array.isArray(pick(result, "warnings")) ? [] : logged.filter(({ own }) => own);
  const warnings = [...new Set([...warningsOf(result), ...holding.map(({ text }) => text)])];
  const earlier = logged.filter(({ text }) => !warnings.some((other) => other.endsWith(text)));
  const word = stateWord(run);
  const judged = wordsOf(pick(result, "verdict"));
  const doubted = warnings.length > 0 || Boolean(run.exitCode) || judged === "worse" || judged === "inconclusive";
  const tone = toneOfWord(word, doubted);
  return {
    word: qualified(word, warnings.length > 0),
    tone,
    reason: wordsOf(pick(result, "reason")) ?? releasedReason(result, ship),
    warnings,
    earlier: [...new Set(earlier.map(({ text, whose }) => (whose ? `${whose}: ${text}` : text)))],
  };
}

export function followUpsOf(result: Json | undefined): string[] {
  return [...new Set(withItems(result).flatMap((one) => textsAt(one, "followUps")))];
}
