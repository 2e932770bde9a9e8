import { readBrief, readStanding, type ShownCall, type ShownRun, type Standing, showRun } from "@workflows/core";
import { failureLines, furtherActions, withCommands } from "../attempt/outcome.ts";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, onlyPositional, RAW_FLAG, usageError } from "../input/flags.ts";
import { cacheShareText, duration, plural } from "../output/amounts.ts";
import { briefLines } from "../output/brief.ts";
import { print, printError, printJson } from "../output/print.ts";
import { pauseLine } from "../output/progress-lines.ts";
import { questionLines } from "../output/question.ts";
import { endingLines } from "../output/result.ts";
import { allCalls } from "../report/clock.ts";
import { resumable } from "../report/format.ts";

export const show: Command = {
  syntax: "show <run-id>",
  description: "Show a run's phases and calls",
  flags: {
    brief: { description: "Only what you need to decide on its change" },
    json: JSON_FLAG,
    raw: RAW_FLAG,
    html: { value: "file", description: "Write the run as one web page", minor: true },
  },
  async run(parsed, { runsDir }) {
    const json = parsed.switches.has("json");
    const id = onlyPositional(parsed, "run ID");
    if (parsed.values.html !== undefined) return showPage(id, parsed.values.html, json, runsDir);
    if (parsed.switches.has("brief")) {
      const brief = await readBrief(id, { runsDir });
      if (json) printJson(brief);
      else print(...briefLines(brief));
      return EXIT.ok;
    }
    const run = showRun(id, { details: json, raw: parsed.switches.has("raw"), runsDir });
    const standing = await readStanding(run.runId, { runsDir });
    if (json) printJson({ ...run, standing: withCommands(standing) });
    else if (process.stdout.isTTY) await printForPeople(run, standing);
    else printForPrograms(run, standing);
    return EXIT.ok;
  },
};

async function showPage(id: string, file: string, json: boolean, runsDir?: string): Promise<number> {
  if (file === "") throw usageError("--html needs a file, such as run.html");
  if (json) throw usageError("give --html or --json, not both");
  // For a long run V8 would grow its space for new objects, which then holds a third of the memory as garbage.
  (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=1");
  const { writeReport } = await import("../report/views/write-report.ts");
  print(await writeReport(id, file, { runsDir }));
  return EXIT.ok;
}

/** Programs read the lines on stdout, so whatever else there is to say goes to stderr. */
function printForPrograms(run: ShownRun, standing: Standing): void {
  const heading = `run ${run.runId} ${run.workflow} ${run.status} ${run.title}`;
  print([heading, ...treeLines(run.calls, ""), ...lastLines(run, standing)].join("\n"));
  const rejected = allCalls(run.calls).flatMap(({ id, kind, label, rejected }) =>
    rejected ? `call ${id}, ${kind} ${label}: ${plural(rejected, "rejected answer")}` : [],
  );
  printError(...rejected, ...moreLines(run), ...(run.cacheShare ? cacheShareText(run) : []));
}

async function printForPeople(run: ShownRun, standing: Standing): Promise<void> {
  const { printStyled } = await import("../terminal/style.ts");
  const { printSteps } = await import("../terminal/next-steps.ts");
  printStyled((await import("../terminal/run-tree.ts")).runTree(run));
  print(
    ...(run.state === "interrupted" ? [`continue with: workflows resume ${resumable(run)}`] : lastLines(run, standing)),
  );
  print(...moreLines(run));
  if (/^(landed|dropped|landing)$/.test(standing.state)) print(`${standing.state}: ${standing.reason}`);
  printSteps(furtherActions(standing));
}

function treeLines(calls: readonly ShownCall[], indent: string): string[] {
  return calls.flatMap((call, index) => {
    const { kind, label, phase, mark, startedAt, endedAt } = call;
    const time = duration((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt));
    return [
      ...(phase !== null && phase !== calls[index - 1]?.phase ? [`${indent}${phase}`] : []),
      `${indent}  ${mark} ${kind} ${label}  ${time}`,
      ...treeLines(call.calls ?? [], `${indent}    `),
    ];
  });
}

function moreLines({ result, pausedUntil: until, pauseReason: reason }: ShownRun): string[] {
  return until ? [pauseLine({ until, reason })] : endingLines({ result });
}

function lastLines(run: ShownRun, standing: Standing): string[] {
  const runId = resumable(run);
  if (run.state === "failed") return failureLines({ ...run, runId }, standing);
  return run.report ?? run.questions?.flatMap((question) => questionLines(runId, question)) ?? [];
}
