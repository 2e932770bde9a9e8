// What `ship` says about its ending besides its report. Any workflow may give the same fields.
import type { Json } from "@workflows/core";

type Fields = Record<string, Json | undefined>;

const fieldsOf = (value: Json | undefined): Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
const textsOf = (value: Json | undefined): string[] =>
  Array.isArray(value) ? value.filter((one) => typeof one === "string") : [];

/** The result itself, and for a campaign those of its items. */
function shipsIn(result: Json | undefined): Fields[] {
  const { items } = fieldsOf(result);
  return [fieldsOf(result), ...(Array.isArray(items) ? items.map((item) => fieldsOf(fieldsOf(item).result)) : [])];
}

/** A score of 0, or a check that the commit does not vouch for. */
export function isDoubtful(result: Json | undefined): boolean {
  return shipsIn(result).some(({ score, checked }) => score === 0 || checked === false);
}

/** `seen` holds the lines that were printed while the run worked. Whoever only waited for it has seen none. */
export function endingLines(
  { result, exitCode }: { result?: Json; exitCode?: number },
  seen: ReadonlySet<string> = new Set(),
): string[] {
  const { reason, findings, evidence, warnings } = fieldsOf(result);
  const measured = [...seen].some((line) => line.startsWith("evidence: "))
    ? undefined
    : evidenceLine(fieldsOf(evidence));
  const followUps = new Set(shipsIn(result).flatMap((ship) => textsOf(ship.followUps)));
  return [
    ...textsOf(findings).map((finding) => `finding: ${finding}`),
    ...(measured ? [measured] : []),
    ...textsOf(warnings).map((warning) => `warning: ${warning}`),
    ...[...followUps].map((followUp) => `follow-up: ${followUp}`),
    ...(exitCode !== 0 && typeof reason === "string" ? [`reason: ${reason}`] : []),
  ].filter((line) => !seen.has(line));
}

function evidenceLine({ base, fresh, oldTests, newTests, flaky }: Fields): string | undefined {
  const facts = Object.entries({ base, fresh, oldTests, newTests }).filter(([, value]) => typeof value === "string");
  return facts.length > 0
    ? `evidence: ${facts.map((fact) => fact.join(" ")).join(", ")}${flaky ? ", flaky" : ""}`
    : undefined;
}
