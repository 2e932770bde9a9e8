import type { Json } from "@workflows/core";

/** Why a run such as `ship` did not succeed, and what its agents left for later. Its other lines were steps. */
export function resultLines({ result, exitCode }: { result: Json; exitCode: number }): string[] {
  const { reason, followUps } = (result ?? {}) as { reason?: Json; followUps?: Json };
  return [
    ...(Array.isArray(followUps)
      ? followUps.flatMap((one) => (typeof one === "string" ? `follow-up: ${one}` : []))
      : []),
    ...(exitCode !== 0 && typeof reason === "string" ? [`reason: ${reason}`] : []),
  ];
}
