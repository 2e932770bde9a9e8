import type { Evidence } from "./api.ts";
import { measures } from "./evidence.ts";
import { describeVerdict, type Verdict } from "./verdicts.ts";
import { type Judgement, refresh, type Work, warningsOf } from "./work.ts";

export interface ShipResult extends Judgement {
  status: "shipped" | "blocked" | "stopped";
  rounds: number;
  reason: string;
  /** `check`, `gate`, `reviewer`, `judge`, or the name of a stage of your own. */
  stoppedBy?: string;
  head?: string;
  check?: string;
  checked?: boolean;
  subject?: string;
  summary?: string;
  reply?: string;
  /** Why the planner of a backlog's item has ended it, and the items that it proposes in its place. */
  endedAs?: "decision" | "split" | "done";
  parts?: string[];
  evidence?: Evidence;
  assumptions?: string[];
  suspicions?: string[];
  knownFailures?: string[];
  reviewerRan?: string[];
  warnings: string[];
  followUps: string[];
  memory: string[];
  ownFiles?: string[];
  report: string[];
}

type Own = Omit<ShipResult, "rounds" | "warnings" | "followUps" | "memory">;

/** A result, with what every ending has. */
export function ending(work: Work, { status, reason, report, ...fields }: Own): ShipResult {
  const { round: rounds, memory, followUps, check, ownFiles } = work;
  const { base, fresh, oldTests, newTests, flaky, ...more } = work.evidence;
  const evidence = measures(work) && base ? { base, fresh, oldTests, newTests, flaky, ...more } : undefined;
  const known = Object.entries(evidence ?? {}).filter(([, value]) => value && typeof value !== "object");
  if (evidence)
    log(`evidence: ${known.map(([fact, value]) => (value === true ? fact : `${fact} ${value}`)).join(", ")}`);
  const forLater = { check: check || undefined, ...(ownFiles.length > 0 && { ownFiles: [...new Set(ownFiles)] }) };
  const warnings = warningsOf(work);
  const { assumptions, suspicions } = work;
  const open = { ...(assumptions[0] && { assumptions }), ...(suspicions?.[0] && { suspicions }) };
  return { status, rounds, ...fields, ...open, evidence, reason, warnings, followUps, memory, ...forLater, report };
}

/** Ends work in which the implementer changed nothing. */
export async function blocked(work: Work): Promise<ShipResult> {
  await refresh(work);
  if (work.ended) return endedByPlanner(work, work.ended);
  const { subject, round, reply = "" } = work;
  const report = [`blocked ${subject} after ${round} rounds: ${work.directory}`, reply];
  return ending(work, {
    status: "blocked",
    reply,
    reason: `the implementer left the files as they were: ${reply}`,
    report,
  });
}

async function endedByPlanner(work: Work, found: Verdict): Promise<ShipResult> {
  // The next item will want to know how the base stands.
  await work.checkingBase;
  const reply = await describeVerdict(found);
  return ending(work, {
    ...{ status: "blocked", reply, endedAs: found.verdict as ShipResult["endedAs"] },
    parts: found.verdict === "split" ? found.parts : undefined,
    reason: `the planner ${found.verdict === "decision" ? "asks:" : "found that"} ${reply}`,
    report: [`blocked ${work.subject} by its planner: ${work.directory}`, reply],
  });
}

/** Ends work whose last round was sent back. */
export async function stopped(work: Work): Promise<ShipResult> {
  await refresh(work);
  const { subject, round, sentBack, check } = work;
  const { by = "reviewer", reason = work.review ?? "No round was approved." } = sentBack ?? {};
  const stoppedBy = by === "hook" ? "gate" : by === "fresh" ? "check" : by;
  const who = /^(check|gate|reviewer|judge)$/.test(stoppedBy) ? stoppedBy : `stage ${stoppedBy}`;
  return ending(work, {
    ...{ status: "stopped", stoppedBy, ...(stoppedBy === "judge" && work.judgement) },
    reason: `the ${who}${stoppedBy === "check" ? `, ${check},` : ""} stopped round ${round}: ${reason.trim()}`,
    report: [`stopped ${subject} after ${round} rounds: ${work.directory}`],
  });
}
