import { type Brief, commandOf, doubtsByTopic } from "@workflows/core";
import { plural } from "./amounts.ts";

/** Of one topic. The rest are counted. */
const MOST = 3;
const LONGEST = 240;

export function sizeText({ size }: Brief): string | undefined {
  return size && `${plural(size.files, "file")}, +${size.added} -${size.removed}`;
}

function stateText({ standing: { state }, status }: Brief): string {
  return state === "stopped" && status === "blocked" ? status : state.replace("-", " ");
}

/** About fifteen lines for a change, and for a backlog as many for each item. */
export function briefLines(brief: Brief, isItem = false): string[] {
  const { standing, subject, proof, lines, reviewerRan, cost, items } = brief;
  const { state, reason, doubts, followUps, actions, change } = standing;
  const id = change.slice(-8);
  const facts = [sizeText(brief), cost === null ? "an unknown cost" : `$${cost.toFixed(2)}`].filter(Boolean);
  const rows = (label: string, texts: string[], most = MOST): string[] =>
    [...texts.slice(0, most), ...(texts.length > most ? [`and ${texts.length - most} more`] : [])].map(
      (text, index) => {
        const letters = [...text.replace(/\s+/g, " ")];
        return `  ${(index === 0 ? label : "").padEnd(11)}${letters.slice(0, LONGEST).join("")}${letters.length > LONGEST ? "…" : ""}`;
      },
    );
  const own = items.length > 0 ? [] : Object.entries(doubtsByTopic(doubts));
  const next = actions.flatMap((one) =>
    /^(log|git|prune|inbox|show)$/.test(one.kind) ? [] : commandOf(one, { short: true }),
  );
  const later = isItem ? [] : followUps.map((text, index) => `${index + 1}. ${text}`);
  return [
    `${id} ${stateText(brief)}: ${subject} (${facts.join(", ")})`,
    ...rows("why", state === "ready" || state === "read-first" ? [] : reason.split("\n").filter(Boolean)),
    ...own.flatMap(([topic, texts]) => rows(topic, texts, topic === "findings" ? 8 : MOST)),
    ...rows(
      "read",
      lines.map(({ path, line, why }) => `${path}:${line} ${why}`),
    ),
    ...rows("proof", proof),
    ...rows("reviewer", reviewerRan ? [reviewerRan[0] ? `ran ${reviewerRan.join("; ")}` : "ran no command"] : []),
    ...rows("follow-ups", later, later.length),
    ...[...next, ...(later[0] ? [`workflows follow-up ${id} --into <folder>`] : [])].map(
      (command, index) => `  ${(index === 0 ? "next" : "").padEnd(11)}${command}`,
    ),
    ...items.flatMap((item) => ["", ...briefLines(item, true)]),
  ];
}
