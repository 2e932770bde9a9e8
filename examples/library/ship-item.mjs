import { startRun } from "@workflows/core";

const outcome = await startRun("ship", {
  args: { item: process.argv[2] },
  signal: AbortSignal.timeout(60 * 60 * 1000),
  onEvent: (event) => event.type === "phase" && console.log(event.title),
});

if (outcome.status === "finished") console.log(outcome.report.join("\n"));
else console.log(`${outcome.status}; continue with: workflows resume ${outcome.runId}`);
