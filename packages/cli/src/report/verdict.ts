import { doubtsByTopic, doubtsOf, hasRole, type Json, resultOf, type ShownCall } from "@workflows/core";
import { stateWord } from "../terminal/figures.ts";
import { allCalls } from "./clock.ts";
import { pick, topicOf } from "./format.ts";
import type { Report } from "./read-report.ts";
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
  ["good", /^(shipped|ready|landed|on branch|proposed|restored|approved|done|measured|written|better|SHIP|PASS)$/],
  ["bad", /^(failed|worse|FAIL|check failed)$/],
  ["busy", /^(running|landing|queued|paused)$/],
  ["plain", /^(never ran|dropped|not started|skipped)$/],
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

export function warningsOf(result: Json | undefined): string[] {
  return doubtsByTopic(doubtsOf(resultOf(result))).warnings;
}
function childName(call: ShownCall | undefined): string | undefined {
  if (!call || !hasRole(call, "child")) return undefined;
  const [phase, topic] = [call.phase ?? "", topicOf(call)];
  return phase.endsWith(topic) ? phase : [phase, topic].filter(Boolean).join(", ");
}

export function verdictOf({ run, entries, ship, standing }: Report): Verdict {
  const { result } = run;
  const calls = new Map(allCalls(run.calls).map((call) => [call.id, call]));
  const logged = entries.flatMap((entry) => {
    if (entry.type !== "warning" && !(entry.type === "log" && entry.text.startsWith("warning: "))) return [];
    const whose = childName(calls.get(entry.call.id));
    return { text: entry.text.replace(/^warning: /, ""), whose, own: entry.call.id === (run.parent?.call ?? 0) };
  });
  // Only a result with a list of warnings says which of them still hold.
  const holding = Array.isArray(pick(result, "warnings")) ? [] : logged.filter(({ own }) => own);
  const since = standing.doubts.flatMap(({ kind, text }) => (kind === "edited" || kind === "after" ? text : []));
  const warnings = [...new Set([...warningsOf(result), ...since, ...holding.map(({ text }) => text)])];
  const earlier = logged.filter(({ text }) => !warnings.some((other) => other.endsWith(text)));
  const fate = { landed: "landed", dropped: "dropped", landing: "landing" }[standing.state as string];
  const word = fate ?? stateWord(run);
  const isUnread = standing.state === "read-first" && !standing.later?.replaces;
  return {
    word: fate ?? (isUnread && warnings.length === 0 ? `${word}, read first` : qualified(word, warnings.length > 0)),
    tone: toneOfWord(word, !fate && (isUnread || warnings.length > 0 || run.succeeded === false)),
    reason:
      resultOf(result).reason?.trim() || (run.succeeded === false ? ship?.rounds.at(-1)?.reasons[0]?.text : undefined),
    warnings,
    earlier: [...new Set(earlier.map(({ text, whose }) => (whose ? `${whose}: ${text}` : text)))],
  };
}
