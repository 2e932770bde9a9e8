import type { Json } from "@workflows/core";

/** What a result says beside its report. Any script may return anything, so only fields of the right shape count. */
export interface ResultFacts {
  /** Such as `base passed` and `fresh passed`. */
  evidence: string[];
  reason?: string;
  warnings: string[];
  followUps: string[];
}

export function factsOf(result: Json | undefined): ResultFacts {
  const { evidence, reason, warnings, followUps } = (result ?? {}) as Record<string, Json | undefined>;
  const texts = (list: Json | undefined): string[] =>
    Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
  const measured = typeof evidence === "object" && evidence !== null && !Array.isArray(evidence) ? evidence : {};
  return {
    evidence: Object.entries(measured).flatMap(([name, value]) =>
      value === true ? [name] : typeof value === "string" ? [`${name} ${value}`] : [],
    ),
    reason: typeof reason === "string" && reason !== "" ? reason : undefined,
    warnings: texts(warnings),
    followUps: texts(followUps),
  };
}

export function factLines(result: Json | undefined): string[] {
  const { evidence, reason, warnings, followUps } = factsOf(result);
  const line = (name: string, text: string): string => `${name}: ${text.trim().replaceAll("\n", "\n  ")}`;
  return [
    ...(evidence.length > 0 ? [line("evidence", evidence.join(", "))] : []),
    ...(reason ? [line("reason", reason)] : []),
    ...warnings.map((text) => line("warning", text)),
    ...followUps.map((text) => line("follow-up", text)),
  ];
}
