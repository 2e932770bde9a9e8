import type { Theme } from "@mariozechner/pi-coding-agent";
import { dollars, elapsed, fit, oneLine, shortId } from "../base/text.ts";
import type { Progress } from "../run/progress.ts";
import { type Row, stepRows } from "./rows.ts";

const STEPS = 4;

/** Lines and not a component, which Pi would not pass on to an RPC client. `theme` is for a terminal only. */
export function widgetLines(progress: Progress, note: string | undefined, theme?: Theme): string[] {
  const { heading, runId, startedAt, cost, asking, activity, queued } = progress;
  const width = (process.stdout.columns ?? 80) - 2;
  const figures = ["", runId && shortId(runId), elapsed(Date.now() - startedAt), dollars(cost)];
  const tail = figures.filter((figure) => figure !== undefined).join(" · ");
  const now = note ?? (asking ? "waiting for your answer" : activity);
  const rows: Row[] = [
    { text: fit(`workflow ${oneLine(heading)}`, width - tail.length) + tail, colour: "toolTitle" },
    ...stepRows(progress.details()).slice(-STEPS),
    ...(now ? [{ text: `  ${oneLine(now)}`, colour: "muted" } as const] : []),
    ...(queued > 0 ? [{ text: `  ${queued} queued`, colour: "muted" } as const] : []),
  ];
  return rows.map(({ text, colour }) => theme?.fg(colour, fit(text, width)) ?? fit(text, width));
}
