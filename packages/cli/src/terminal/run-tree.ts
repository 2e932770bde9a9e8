import type { ShownCall, ShownRun } from "@workflows/core";
import { cacheShareText, duration, plural } from "../output/amounts.ts";
import { callLine, detailLine, isUnremarkable, phaseLine } from "./call-line.ts";
import { age, dollars, spending, stateColor, stateWord } from "./figures.ts";
import { colors, inline } from "./style.ts";

export function runTree(run: ShownRun): string[] {
  const facts = [`started ${age(run.startedAt)} ago`, ...spending(run), ...cacheShareText(run)];
  if (run.queue?.worker) facts.push(`on ${inline(run.queue.worker)}`);
  return [
    `run ${run.runId} ${inline(run.workflow)} ${stateColor(run)(stateWord(run))} ${colors.bold(inline(run.title))}`,
    colors.dim(facts.join(" · ")),
    ...callLines(run, run.calls, ""),
  ];
}

function callLines(run: ShownRun, all: readonly ShownCall[], indent: string): string[] {
  const calls = all.filter((call) => !isUnremarkable(call));
  return calls.flatMap((call, index) => {
    const { phase, startedAt, endedAt, cost, error } = call;
    const halted = !endedAt && run.state !== "running";
    const time = halted ? "paused" : duration((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt));
    const price =
      cost === undefined || cost === 0 ? "" : `  ${dollars({ cost, usage: { ...run.usage, cost: cost ?? 0 } })}`;
    return [
      ...(phase !== null && phase !== calls[index - 1]?.phase ? [phaseLine(phase, indent)] : []),
      callLine(
        { ...call, note: time + price + (call.rejected ? `  ${plural(call.rejected, "rejected answer")}` : "") },
        indent,
      ),
      ...(error ? [detailLine(error, indent)] : []),
      ...callLines(run, call.calls ?? [], `${indent}    `),
    ];
  });
}
