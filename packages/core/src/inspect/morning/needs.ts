import { type BranchFate, shellCommand } from "@workflows/git";
import type { Question } from "../../journal/entries.ts";
import type { Ended } from "./ended.ts";

export interface Need {
  /** `warnings` is work that shipped with some. A blocked run has `stopped`, and an interrupted one has `failed`. */
  needs: "question" | "ready" | "warnings" | "stopped" | "failed";
  reason: string;
  /** The words of the next command, after `workflows`. One in angle brackets is for the user to fill in. */
  next: string[];
  questions?: Question[];
}

/** The statuses of the results that `land` takes, and of those that `revise` takes. */
export const LANDS: readonly string[] = ["shipped", "done", "partial"];
const REVISES = ["shipped", "blocked", "stopped", "failed"];

/** What has become of a run's branch. That of a queued run is `open` only once it has been pulled. */
type Fate = BranchFate | undefined;

/** The `--max-items` with which a campaign that stopped for this reason ships all that it has planned. */
export function itemsWanted(reason: unknown): number | undefined {
  const [, limit, more] = /^--max-items (\d+) is reached, with (\d+) more/.exec(String(reason)) ?? [];
  return limit ? Number(limit) + Number(more) : undefined;
}

/** What a run needs from the user, if anything. */
export function needOf(ended: Ended, fate: Fate): Need | undefined {
  const { run, questions = [] } = ended;
  const [asked] = questions;
  const resume = ["resume", run.runId];
  if (asked) {
    const next = [...resume, "--question", String(asked.id), "--answer", "<answer>"];
    return { needs: "question", reason: asked.question, next, questions };
  }
  if (run.state === "waiting")
    return { needs: "question", reason: "it waits for an answer", next: ["show", run.runId] };
  if (run.state === "interrupted") return { needs: "failed", reason: "it was interrupted", next: resume };
  if (run.state === "failed") return afterFailure(ended);
  return run.state === "finished" && fate !== "gone" && fate !== "merged" ? afterEnd(ended, fate) : undefined;
}

/** Where a plain resume would end as before, `show` has the ways to go on. */
function afterFailure({ run: { runId, usage }, failure }: Ended): Need {
  const { code, message = "it failed" } = failure ?? {};
  const plain = failure && !failure.repeated && code !== "request-budget-exhausted";
  const more = code === "budget-exhausted" && ["resume", runId, "--budget", String(Math.ceil(usage.cost * 200) / 100)];
  return { needs: "failed", reason: message, next: more || [plain ? "resume" : "show", runId] };
}

function afterEnd({ run, succeeded, reason: said, work, itemIds }: Ended, fate: Fate): Need | undefined {
  const { runId, workflow, status, score, checked, pr, warnings = [], queue } = run;
  // An approving review keeps its branch only for the fixes on it.
  const hasFixes = status === "approved" && run.branch !== undefined && fate === "open";
  // These have done all that was asked of them.
  if (["landed", "unchanged", "approved", "changes-requested"].includes(status) && !hasFixes) return undefined;
  // Nothing has landed, and each item that is to blame has an entry of its own.
  if (status === "partial" && fate === "empty" && itemIds?.length) return undefined;
  const unlisted = queue && status === "partial" && `some items did not land, which workflows show ${runId} lists`;
  const reason = unlisted || (said ?? `it ended as ${status}`);
  const items = workflow === "campaign" && itemsWanted(said);
  if (items) return { needs: "stopped", reason, next: ["resume", runId, "--max-items", String(items)] };
  const revisable = ["ship", "revise"].includes(workflow) && REVISES.includes(status) && work;
  const mend = revisable ? ["revise", runId, "<request>"] : ["show", runId];
  const doubts = [
    ...(score === 0 ? ["the judge scored it 0"] : []),
    ...(checked === false ? ["the check did not pass in a fresh checkout"] : []),
  ];
  const made = fate === "open" || (queue !== undefined && run.branch !== undefined && fate !== "empty");

  if (!((succeeded ?? LANDS.includes(status)) || (made && status === "partial"))) {
    const needs = status === "failed" ? "failed" : status === "shipped" && doubts.length > 0 ? "warnings" : "stopped";
    return { needs, reason, next: mend };
  }
  if (!made) return undefined;
  const pulled = queue && fate === "open";
  const lands = !queue && (LANDS.includes(status) || hasFixes);
  const take = [lands ? "land" : queue && !pulled ? "pull" : "show", runId];
  const merge = pulled
    ? `\nyou have pulled it, so take it with: ${shellCommand("git", "merge", String(run.branch))}`
    : "";
  if (doubts.length > 0) return { needs: "warnings", reason: doubts.join(", and ") + merge, next: queue ? take : mend };
  if (warnings.length > 0) return { needs: "warnings", reason: warnings.join("\n") + merge, next: take };
  return { needs: "ready", reason: (pr ? `${reason}; its pull request is ${pr}` : reason) + merge, next: take };
}

/** `land` refuses an item without the work that it comes after, which may itself need another step first. */
export function landingAfter(need: Need, open: (Need & { name: string; runId: string })[]): Need {
  const [command, ...own] = need.next;
  if (command !== "land" || open.length === 0) return need;
  const reason = `it comes after ${open.map(({ name }) => name).join(", ")}\n${need.reason}`;
  const first = open.find(({ next }) => next[0] !== "land")?.next;
  return { ...need, reason, next: first ?? [command, ...open.map(({ runId }) => runId), ...own] };
}

/** An item that never started has no run, so its backlog stands in for it. */
export function unstartedNeed({ run, unstarted = [] }: Ended): Need | undefined {
  return unstarted.length > 0
    ? { needs: "stopped", reason: unstarted.join("\n"), next: ["show", run.runId] }
    : undefined;
}
