import { listRuns, type RunSummary } from "@workflows/core";
import { type Command, EXIT } from "../command.ts";
import { JSON_FLAG, noPositionals } from "../flags.ts";
import { print, printError, printJson, warn } from "../output/print.ts";
import { pauseLine } from "../output/progress-lines.ts";

export const list: Command = {
  syntax: "list",
  description: "List the runs, newest first",
  flags: { json: JSON_FLAG },
  async run(parsed, context) {
    noPositionals(parsed);
    const { runs, unreadable } = listRuns();
    if (context.queueUrl) {
      runs.push(...(await (await import("../queue/connect.ts")).queuedRuns(context)));
      runs.sort((a, b) => (a.runId < b.runId ? 1 : -1));
    }
    if (parsed.switches.has("json")) printJson(runs);
    else if (process.stdout.isTTY) await printTable(runs);
    else printLines(runs);
    for (const { problem } of unreadable) warn(problem);
    return EXIT.ok;
  },
};

function printLines(runs: readonly RunSummary[]): void {
  print(...runs.map(({ runId, workflow, status, title }) => `${runId} ${workflow} ${status} ${title}`));
  for (const { runId, pausedUntil: until, pauseReason: reason } of runs) {
    if (until) printError(`run ${runId} is ${pauseLine({ until, reason })}`);
  }
}

async function printTable(runs: readonly RunSummary[]): Promise<void> {
  if (runs.length === 0) return print("no runs yet; watch a scripted one with: workflows demo");
  const { printStyled } = await import("../terminal/style.ts");
  printStyled((await import("../terminal/run-table.ts")).runTable(runs));
}
