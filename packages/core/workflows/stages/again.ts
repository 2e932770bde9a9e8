import type { Doubt, Maker, RunOptions } from "./api.ts";
import type { ShipResult } from "./endings.ts";
import type { Reopened } from "./work.ts";

/** How a child run on the stages ended. A team's workflow may give a result of its own, so this has what that lacks. */
export interface Ended extends Omit<ShipResult, "status"> {
  status: ShipResult["status"] | "failed";
  runId: string;
  branch?: string;
  doubts: Doubt[];
  tokens: number;
  cost: number | null;
}

/** Runs the workflow that made a change on that change again, so that an agent's work passes the same stages. */
export async function runAgain(maker: Maker, reopen: Reopened, options: RunOptions): Promise<Ended> {
  const { name, args: given, hasNoRounds: implementsFirst, standsInFor: skips } = maker;
  return runItem(name, given, { ...options, reopen: { ...reopen, implementsFirst, skips } });
}

export async function runItem(name: string, given: Record<string, unknown>, options: RunOptions): Promise<Ended> {
  const { succeeded, status: own, ...result } = await run(name, given, { ...options, judged: true });
  const status = succeeded ? "shipped" : own === "blocked" || own === "failed" ? own : "stopped";
  const reason = `the workflow ended as ${own}`;
  return { rounds: 1, reason, warnings: [], followUps: [], memory: [], report: [reason], ...result, status };
}
