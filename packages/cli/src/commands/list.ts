import { listRuns, type RunSummary, selectRuns } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, noPositionals } from "../input/flags.ts";
import { print, printError, printJson, warn } from "../output/print.ts";
import { pauseLine } from "../output/progress-lines.ts";

export const list: Command = {
  syntax: "list",
  description: "List the runs, newest first",
  flags: {
    here: { description: "Only the runs of this repository", minor: true },
    state: {
      value: "state",
      description: 'Only these states, such as "running" or "failed,stopped"',
      minor: true,
      repeats: true,
    },
    since: {
      value: "duration or date",
      description: "Only those started since, such as 12h or 2025-03-01",
      minor: true,
    },
    limit: { value: "n", description: "Only the newest n", minor: true },
    json: JSON_FLAG,
  },
  async run(parsed, context) {
    noPositionals(parsed);
    const { runs: local, unreadable } = listRuns();
    const queued = context.queueUrl ? await (await import("../queue/connect.ts")).queuedRuns(context) : [];
    const all = [...new Map([...local, ...queued].map((run) => [run.runId, run])).values()];
    const { since, limit } = parsed.values;
    const cwd = parsed.switches.has("here") ? process.cwd() : undefined;
    const runs = await selectRuns(all, { cwd, state: parsed.lists.state, since, limit });
    if (parsed.switches.has("json")) printJson(runs);
    else if (process.stdout.isTTY) await printTable(runs, all.length);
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

async function printTable(runs: readonly RunSummary[], inAll: number): Promise<void> {
  if (inAll === 0) return print("no runs yet; watch a scripted one with: workflows demo");
  if (runs.length === 0) return print("no run matches; see them all with: workflows list");
  const { printStyled } = await import("../terminal/style.ts");
  printStyled((await import("../terminal/run-table.ts")).runTable(runs));
}
