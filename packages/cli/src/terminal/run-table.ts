import type { RunSummary } from "@workflows/core";
import { shortFacts } from "@workflows/core";
import stringWidth from "string-width";
import { plural } from "../output/amounts.ts";
import { pauseLine } from "../output/progress-lines.ts";
import { age, dollars, shortId, stateColor, stateWord } from "./figures.ts";
import { colors, columns, fit, inline } from "./style.ts";

/** The title gets at least this much, at the price of the workflow's column. */
const TITLE_COLUMNS = 20;

export function runTable(runs: readonly RunSummary[]): string[] {
  const scored = runs.some(({ score }) => score !== undefined);
  const cells = runs.map((run) => [
    shortId(run.runId),
    stateWord(run),
    ...(scored ? [run.score?.toFixed(2) ?? ""] : []),
    age(run.startedAt),
    dollars(run),
    inline(run.workflow),
  ]);
  const heading = ["RUN", "STATE", ...(scored ? ["SCORE"] : []), "AGE", "COST", "WORKFLOW"];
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
      const { pausedUntil: until, pauseReason: reason } = run;
      const pause = until ? [colors.dim(fit("  ", inline(pauseLine({ until, reason }))))] : [];
      return [row, ...pause, ...factLines(run)];
    }),
  ];
}

/** A branch and an address are there to be copied, so they are never cut. */
function factLines({ evidence = {}, checked, warnings = [], branch, pr, branches = [] }: RunSummary): string[] {
  const measured = shortFacts(evidence);
  const doubts = [checked === false && "unchecked", warnings.length > 0 && plural(warnings.length, "warning")];
  const groups = [
    [...doubts, ...measured],
    [branch, pr],
    ...branches.map((item) => [item.name, item.score?.toFixed(2), item.branch, item.pr]),
  ].map((facts) => facts.flatMap((fact) => (fact ? inline(fact) : [])));
  const lines: string[] = [];
  for (const facts of groups.filter(({ length }) => length > 0)) {
    lines.push(`  ${facts[0]}`);
    for (const fact of facts.slice(1)) {
      const joined = `${lines.at(-1)} · ${fact}`;
      if (stringWidth(joined) > columns()) lines.push(`  ${fact}`);
      else lines[lines.length - 1] = joined;
    }
  }
  return lines.map((line) => colors.dim(line));
}
