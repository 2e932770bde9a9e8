// What `ship` says about its ending besides its report. Any workflow may give the same fields.
import { followUpsOf, type Json, markedLines, offeredIn, proofOf, resultOf, shortFacts } from "@workflows/core";

/** `seen` holds the lines that were printed while the run worked. Whoever only waited for it has seen none. */
export function endingLines(
  { result: given, exitCode }: { result?: Json; exitCode?: number },
  seen: ReadonlySet<string> = new Set(),
): string[] {
  const result = resultOf(given);
  const { reason, evidence, warnings = [] } = result;
  const facts = shortFacts(evidence);
  const isMeasured = facts.length > 0 && ![...seen].some((line) => line.startsWith("evidence: "));
  return [
    ...offeredIn(result).flatMap(({ name, findings = [], assumptions = [], suspicions = [] }) => {
      const said = (start: string, texts: unknown[]): string[] =>
        texts.flatMap((text) => (typeof text === "string" ? `${start}: ${name ? `${name}: ` : ""}${text}` : []));
      return [...said("finding", findings), ...said("assumed", assumptions), ...said("doubt", suspicions)];
    }),
    ...(isMeasured ? [`evidence: ${facts.join(", ")}`] : []),
    ...Object.entries(proofOf(evidence)).flatMap(([topic, text]) => (text ? `${topic}: ${text}` : [])),
    ...markedLines(evidence).map(({ path, line, why }) => `read ${path}:${line}: ${why}`),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...followUpsOf(result).map((followUp) => `follow-up: ${followUp}`),
    ...(exitCode !== 0 && reason !== undefined ? [`reason: ${reason}`] : []),
  ].filter((line) => !seen.has(line));
}
