import { listRuns, resumeRun, showRun } from "@workflows/core";

for (const { runId, state } of listRuns().runs) {
  if (state !== "failed" && state !== "interrupted") continue;
  const saved = showRun(runId).calls.filter((call) => call.state === "succeeded");
  const outcome = await resumeRun(runId);
  console.log(`${runId}: ${outcome.status}, with ${saved.length} calls reused`);
}
