import type { Theme } from "@mariozechner/pi-coding-agent";
import type { Component } from "@mariozechner/pi-tui";
import { fit, wrap } from "../base/text.ts";
import { isWarning, type RunDetails } from "../run/progress.ts";

type Colour = Parameters<Theme["fg"]>[0];

export interface Row {
  text: string;
  colour: Colour;
  /** Shown whole, on as many lines as it takes. Any other row is cut. */
  whole?: boolean;
}

/** How much is shown until the user expands it. */
const FOLDED = { steps: 12, ending: 16 };
const LAST_STEP = {
  running: ["◉", "accent"],
  waiting: ["◉", "warning"],
  finished: ["✓", "toolOutput"],
  failed: ["✗", "error"],
  interrupted: ["✗", "error"],
} as const;

export function stepRows({ steps, status }: RunDetails): Row[] {
  const last = steps.findLastIndex((step) => !isWarning(step));
  return steps.map((step, index) => {
    if (isWarning(step)) return { text: `! ${step}`, colour: "warning", whole: true };
    const [mark, colour] = LAST_STEP[index === last ? status : "finished"];
    return { text: `${mark} ${step}`, colour };
  });
}

export function runRows(details: RunDetails, expanded: boolean): Row[] {
  const steps = expanded
    ? stepRows(details).map((row) => ({ ...row, whole: true }))
    : stepRows(details).slice(-FOLDED.steps);
  const earlier = details.earlier + details.steps.length - steps.length;
  const colour = details.status === "finished" ? "text" : LAST_STEP[details.status][1];
  return [
    ...(earlier > 0 ? [{ text: `… ${earlier} earlier`, colour: "muted" } as const] : []),
    ...steps,
    ...textRows(details.ending, colour, expanded),
  ];
}

/** Folding keeps the last line, which says how to go on. */
export function textRows(lines: readonly string[], colour: Colour, expanded: boolean): Row[] {
  const rows = lines.map((text): Row => ({ text, colour, whole: true }));
  if (expanded || rows.length <= FOLDED.ending + 2) return rows;
  const note: Row = { text: `… ${rows.length - FOLDED.ending - 1} more lines`, colour: "muted" };
  return [...rows.slice(0, FOLDED.ending), note, ...rows.slice(-1)];
}

export function draw(rows: readonly Row[], theme: Theme, indent: string = ""): Component {
  let drawn: { width: number; lines: string[] } | undefined;
  const lay = (room: number): string[] =>
    rows.flatMap(({ text, colour, whole }) =>
      (whole ? wrap(text, room) : [fit(text, room)]).map((line) => indent + theme.fg(colour, line)),
    );
  return {
    invalidate(): void {
      drawn = undefined;
    },
    // Pi renders the whole conversation on every key.
    render(width: number): string[] {
      if (drawn?.width !== width) drawn = { width, lines: lay(width - 2 * indent.length) };
      return drawn.lines;
    },
  };
}
