import type { RunSummary } from "@workflows/core";
import stringWidth from "string-width";
import { pauseLine } from "../output/progress-lines.ts";
import { age, dollars, shortId, stateColor, stateWord } from "./figures.ts";
import { colors, columns, fit, inline } from "./style.ts";

/** The title gets at least this much, at the price of the workflow's column. */
const TITLE_COLUMNS = 20;

export function runTable(runs: readonly RunSummary[]): string[] {
  const cells = runs.map((run) => [
    shortId(run.runId),
    stateWord(run),
    age(run.startedAt),
    dollars(run),
    inline(run.workflow),
  ]);
  const heading = ["RUN", "STATE", "AGE", "COST", "WORKFLOW"];
  const widths = heading.map((name, index) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[index] as string)), name.length),
  );
  const narrow = widths.reduce((sum, width) => sum + width + 2, TITLE_COLUMNS) > columns();
  const pad = (row: string[]): string[] =>
    row
      .slice(0, narrow ? -1 : undefined)
      .map((cell, index) => cell + " ".repeat((widths[index] as number) - stringWidth(cell) + (narrow ? 1 : 2)));

  return [
    colors.dim(fit(pad(heading).join(""), "TITLE")),
    ...runs.flatMap((run, index) => {
      const [id, state = "", ...rest] = pad(cells[index] as string[]);
      const row = fit([id, stateColor(run)(state), ...rest].join(""), inline(run.title));
      if (!run.pausedUntil) return [row];
      return [row, colors.dim(fit("  ", inline(pauseLine({ until: run.pausedUntil, reason: run.pauseReason }))))];
    }),
  ];
}
