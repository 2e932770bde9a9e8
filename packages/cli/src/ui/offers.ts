// Which forms a run's page has. The commands decide what is allowed, and the page shows their refusals.
import { dirname } from "node:path";
import { readLog, type Sequel, type ShownRun, sequelOf } from "@workflows/core";
import { adviceFor } from "../output/advice.ts";
import { runChanges } from "../report/changes.ts";
import { listOf, numberIn, pick } from "../report/format.ts";
import type { Report } from "../report/read-report.ts";
import { isInCallersHands } from "../terminal/next-steps.ts";

export const LIMITS = {
  budget: "Budget in all, in US dollars",
  rounds: "Rounds in all",
  "max-items": "Items in all",
  "max-requests": "Requests in all",
};

const RAISED = /^--(budget|max-requests) ([\d.]+)$/;

/** The limits that a resume can raise, each with the value to suggest. */
type Limits = Partial<Record<keyof typeof LIMITS, string>>;

export interface Later {
  landed?: Sequel["landed"];
  /** The latest revision after this run that has shipped or is running. */
  revision?: string;
  /** If there is no such revision: the latest that was tried, which has left the branch as it was. */
  attempt?: string;
}

export interface Offers extends Later {
  land: boolean;
  revise: boolean;
  resume?: Limits;
  /** The way on needs a flag that the form does not have. */
  needsCommand: boolean;
}

export function laterRuns(runsDir: string, runId: string): Later {
  const { revisions, landed } = sequelOf(runsDir, runId);
  const later = revisions
    .slice(revisions.indexOf(runId) + 1)
    .map((id) => readLog(id, { after: Number.MAX_SAFE_INTEGER }).run);
  const revision = later.findLast(({ state, status }) => state === "running" || status === "shipped")?.runId;
  const attempt = revision ? undefined : later.findLast(({ status }) => status !== "unchanged")?.runId;
  return { landed, revision, attempt };
}

export function offersFor(report: Report): Offers {
  const { run, ship } = report;
  const later = run.queue ? {} : laterRuns(dirname(run.runDir), run.runId);
  // `land` and `revise` would take a later revision, which this page does not show.
  const latest = !later.landed && !later.revision && !isInCallersHands(run);
  const hasBranch = run.state === "finished" && !run.queue && run.worktree?.branch.endsWith(run.runId) === true;
  const isShip = ship !== undefined && run.workflow !== "land";
  const hasWork = ["shipped", "done", "partial"].includes(run.status) || Boolean(pick(run.result, "fixed"));
  return {
    ...later,
    land: latest && hasBranch && hasWork && runChanges(report).length > 0,
    revise: latest && hasBranch && isShip && ["shipped", "stopped", "blocked", "failed"].includes(run.status),
    resume: latest && !run.parent ? limitsOf(run, isShip) : undefined,
    needsCommand: run.state === "failed" && adviceFor(run).some(({ flags }) => !RAISED.test(flags)),
  };
}

function limitsOf(run: ShownRun, isShip: boolean): Limits | undefined {
  const { state, status, result, workflow } = run;
  if (state === "failed" || state === "interrupted") {
    const advised = adviceFor(run).map(({ flags }) => RAISED.exec(flags)?.slice(1));
    return {
      budget: "",
      ...(isShip && { rounds: "" }),
      ...Object.fromEntries(advised.filter((pair) => pair !== undefined)),
    };
  }
  if (state !== "finished" || status !== "stopped") return undefined;
  const items = listOf(pick(result, "items"));
  const last = items.length > 0 ? pick(items.at(-1), "result") : result;
  const rounds = numberIn(pick(last, "rounds"));
  if (rounds && pick(last, "status") === "stopped") return { rounds: String(rounds + 2), budget: "" };
  const rest = listOf(pick(result, "queue")).length;
  const cutShort =
    workflow === "campaign" && rest > 0 && pick(last, "status") === "shipped" && pick(last, "score") !== 0;
  return cutShort ? { "max-items": String(items.length + rest), budget: "" } : undefined;
}
