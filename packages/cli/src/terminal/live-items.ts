import type { RunEvent } from "@workflows/core";
import stringWidth from "string-width";
import { duration } from "../output/amounts.ts";
import { pauseLine } from "../output/progress-lines.ts";
import { colors, fit, inline } from "./style.ts";

type Item = Extract<RunEvent, { type: "item" }>;

interface Row extends Item {
  startedAt?: number;
  endedAt?: number;
  phase?: string | null;
  doing?: string;
}

const ACTIVE = ["running", "queued", "landing"];
const NAME_COLUMNS = 30;

/** One row for each item of a backlog, in place of the tree of its calls. */
export class LiveItems {
  readonly #rows = new Map<string, Row>();
  /** The row of each call that runs. */
  readonly #calls = new Map<number, Row>();

  get any(): boolean {
    return this.#rows.size > 0;
  }

  apply(event: RunEvent): void {
    if (event.type === "item") {
      const row = Object.assign(this.#rows.get(event.name) ?? {}, event, { phase: null, doing: undefined }) as Row;
      this.#rows.set(event.name, row);
      if (row.startedAt && !ACTIVE.includes(row.status)) row.endedAt = Date.now();
    }
    if (event.type === "call-started") {
      const { id, parent, phase, kind } = event;
      // The child run of an item is started in a phase that names it.
      const row = parent ? this.#calls.get(parent) : this.#rows.get(phase?.replace(/^(item|land) /, "") ?? "");
      if (!row || (!parent && kind !== "run")) return;
      this.#calls.set(id, row);
      row.startedAt ??= Date.now();
      if (parent) Object.assign(row, { phase, doing: undefined });
    }
    const row = "id" in event ? this.#calls.get(event.id) : undefined;
    if (row && event.type === "tool") row.doing = event.description;
    if (row && event.type === "paused") row.doing = pauseLine(event);
    if (row && event.type === "pause-ended") row.doing = undefined;
    if (event.type === "call-ended") this.#calls.delete(event.id);
  }

  /** In at most `height` lines. The items under way are the last to give way. */
  frame(height: number): string[] {
    const rows = [...this.#rows.values()];
    const rank = ({ status }: Row): number => (ACTIVE.includes(status) ? 0 : status === "waiting" ? 2 : 1);
    const shown = new Set(rows.toSorted((a, b) => rank(a) - rank(b)).slice(0, height - Number(rows.length > height)));
    const width = Math.min(NAME_COLUMNS, Math.max(...rows.map(({ name }) => stringWidth(inline(name)))));
    const lines = rows.filter((row) => shown.has(row)).map((row) => draw(row, width));
    const hidden = Map.groupBy(
      rows.filter((row) => !shown.has(row)),
      ({ status }) => inline(status),
    );
    const counts = [...hidden].map(([status, some]) => `${some.length} ${status}`);
    return counts.length > 0 ? [...lines, fit("  ", colors.dim(`… ${counts.join(", ")}`))] : lines;
  }
}

function draw({ name, status, reason, phase, doing, startedAt, endedAt = Date.now() }: Row, width: number): string {
  const good = status === "landed" || status === "shipped";
  const idle = status === "waiting" || status === "skipped" || status === "asking";
  const [mark, color] = ACTIVE.includes(status)
    ? ["◉", colors.cyan]
    : idle
      ? ["○", colors.dim]
      : good
        ? ["✓", colors.green]
        : ["✗", colors.red];
  const padded = inline(name) + " ".repeat(Math.max(0, width - stringWidth(inline(name))));
  const detail = reason ?? (status === "queued" ? "in the merge queue" : [phase, doing].filter(Boolean).join(" · "));
  const time = startedAt ? `  ${duration(endedAt - startedAt)}` : "";
  return fit(
    `  ${color(`${mark} ${inline(status === "landed" ? "on branch" : status).padEnd(9)}`)}  `,
    `${padded}  ${colors.dim(inline(detail))}`,
    colors.dim(time),
  );
}
