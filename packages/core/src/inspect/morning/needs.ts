import type { BranchFate } from "@workflows/git";
import type { Question } from "../../journal/entries.ts";
import type { Ended } from "./endings.ts";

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

/** What a run needs from the user, if anything. `fate` is that of its branch. */
export function needOf(ended: Ended, fate: BranchFate | undefined): Need | undefined {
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
  const { code, message = "it failed" } = failure?.error ?? {};
  const plain = failure && !failure.repeated && code !== "request-budget-exhausted";
  const more = code === "budget-exhausted" && ["resume", runId, "--budget", String(Math.ceil(usage.cost * 200) / 100)];
  return { needs: "failed", reason: message, next: more || [plain ? "resume" : "show", runId] };
}

function afterEnd(
  { run, succeeded, reason: said, work, itemIds }: Ended,
  fate: BranchFate | undefined,
): Need | undefined {
  const { runId, workflow, status, score, checked, pr, warnings = [], queue } = run;
  // An approving review keeps its branch only for the fixes on it.
  const hasFixes = status === "approved" && run.branch !== undefined && fate === "open";
  // These have done all that was asked of them.
  if (["landed", "unchanged", "approved", "changes-requested"].includes(status) && !hasFixes) return undefined;
  // Nothing has landed, and each item that is to blame has an entry of its own.
  if (status === "partial" && fate === "empty" && itemIds?.length) return undefined;
  const unlisted = queue && status === "partial" && `some items did not land, which workflows show ${runId} lists`;
  const reason = said ?? (unlisted || `it ended as ${status}`);
  const revisable = ["ship", "revise"].includes(workflow) && REVISES.includes(status) && work;
  const mend = revisable ? ["revise", runId, "<request>"] : ["show", runId];
  const doubts = [
    ...(score === 0 ? ["the judge scored it 0"] : []),
    ...(checked === false ? ["the check did not pass in a fresh checkout"] : []),
  ];
  const made = fate === "open" || (queue !== undefined && run.branch !== undefined);

  if (!((succeeded ?? LANDS.includes(status)) || (made && status === "partial"))) {
    const needs = status === "failed" ? "failed" : status === "shipped" && doubts.length > 0 ? "warnings" : "stopped";
    return { needs, reason, next: mend };
  }
  if (!made) return undefined;
  const take = queue ? ["pull", runId] : [LANDS.includes(status) || hasFixes ? "land" : "show", runId];
  if (doubts.length > 0) return { needs: "warnings", reason: doubts.join(", and "), next: queue ? take : mend };
  if (warnings.length > 0) return { needs: "warnings", reason: warnings.join("\n"), next: take };
  return { needs: "ready", reason: pr ? `${reason}; its pull request is ${pr}` : reason, next: take };
}
