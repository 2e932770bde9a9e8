/** @import { ShipResult, Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { measures } from "./evidence.js";
import { refresh } from "./work.js";

const STOPPERS = { hook: "gate", fresh: "check" };

/**
 * A result, with what every ending has.
 * @param {Work} work
 * @param {Partial<ShipResult>} fields
 * @returns {ShipResult}
 */
export function ending(work, { status, reason, report, ...fields }) {
  const { round: rounds, memory, followUps } = work;
  const { base, fresh, oldTests, newTests, flaky } = work.evidence;
  const evidence = measures(work) && base ? { base, fresh, oldTests, newTests, flaky } : undefined;
  const known = Object.entries(evidence ?? {}).filter(([, value]) => value);
  if (evidence)
    log(`evidence: ${known.map(([fact, value]) => (value === true ? fact : `${fact} ${value}`)).join(", ")}`);
  return {
    status,
    rounds,
    ...fields,
    evidence,
    reason,
    warnings: Object.values(work.warnings),
    followUps,
    memory,
    report,
  };
}

/** @type {typeof Stages.blocked} */
export async function blocked(work) {
  await refresh(work);
  const { subject, round, reply } = work;
  const report = [`blocked ${subject} after ${round} rounds: ${work.directory}`, reply];
  return ending(work, {
    status: "blocked",
    reply,
    reason: `the implementer left the files as they were: ${reply}`,
    report,
  });
}

/** @type {typeof Stages.stopped} */
export async function stopped(work) {
  await refresh(work);
  const { subject, round, sentBack, check } = work;
  const stoppedBy = STOPPERS[sentBack?.by] ?? sentBack?.by ?? "reviewer";
  const words = sentBack?.reason ?? work.review ?? "No round was approved.";
  return ending(work, {
    ...{ status: "stopped", stoppedBy, ...(stoppedBy === "judge" && work.judgement) },
    reason: `the ${stoppedBy}${stoppedBy === "check" ? `, ${check},` : ""} stopped round ${round}: ${words.trim()}`,
    report: [`stopped ${subject} after ${round} rounds: ${work.directory}`],
  });
}
