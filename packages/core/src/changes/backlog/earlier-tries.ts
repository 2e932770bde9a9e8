// What the agents of an item get to know of the nights before.
import { runPaths } from "../../base/paths.ts";
import { resultOf } from "../../base/result.ts";
import type { Change } from "../change.ts";
import { readDetails } from "../details.ts";

const TRIES = 3;
const ENTRY_CHARS = 1500;
/** The stages put the user's answers under this heading of an item. */
const DECIDED = /^## Decided by the user\n\n([\s\S]*)/m;

/** `tries` has the newest first. */
export function describeTries(tries: Change[], runsDir: string): string | undefined {
  const told = tries.slice(0, TRIES).flatMap(({ runs, dropped }) => {
    const facts = runs.flatMap(({ run: { runId, parent, status }, result: brief }) => {
      const { result, planned } = readDetails(runPaths(runsDir, parent?.runId ?? runId)).get(parent?.call ?? 0) ?? {};
      const { request, findings = [], suspicions = [], memory = [] } = resultOf(result);
      return [
        parent && typeof planned === "string" && DECIDED.exec(planned)?.[1],
        request && `The user answered: ${request}`,
        ...memory
          .map((note) => /^#\d+ user \d+: (.*)/.exec(note)?.[1])
          .map((text) => text && `The user added: ${text}`),
        status !== "shipped" && brief.reason && `It ended as ${status}: ${brief.reason}`,
        ...findings.map((one) => `The judge found: ${typeof one === "string" ? one : one.message}`),
        ...suspicions.map((one) => `The reviewer doubted: ${one}`),
      ];
    });
    const drop = dropped && !dropped.with && `The user turned it down${dropped.because ? `: ${dropped.because}` : "."}`;
    const lines = [...new Set([...facts, drop])].flatMap((one) => (one ? `- ${one.slice(0, ENTRY_CHARS).trim()}` : []));
    return lines.length > 0 ? [lines.join("\n")] : [];
  });
  const start =
    "This item was tried before, perhaps in other words, and nothing of that work is here. From the oldest try on:";
  return told.length > 0 ? [start, ...told.reverse()].join("\n\n") : undefined;
}
