import { hasRole, type RunEvent } from "@workflows/core";
import { duration } from "../output/amounts.ts";
import { pauseLine } from "../output/progress-lines.ts";
import { type CallLine, callLine, detailLine, isUnremarkable, phaseLine } from "./call-line.ts";
import { colors, fit } from "./style.ts";

interface Branch {
  rows: Row[];
  /** The last one that got a row. */
  phase?: string | null;
}

type Call = Omit<CallLine, "note"> & Branch & { startedAt: number; endedAt?: number; tool?: string };
type Row = Call | string;

/** A line is drawn only if it is shown, which matters for a fan-out of thousands. */
interface Line {
  draw(): string;
  /** A phase is `heading` when a call under it runs, and otherwise `past`. */
  is: "running" | "queued" | "ended" | "heading" | "tool" | "past";
}

/** The phases and calls of an attempt that are not in the terminal's scrollback yet. */
export class LiveTree {
  readonly #root: Branch = { rows: [] };
  readonly #open = new Map<number, Call>();

  apply(event: RunEvent): void {
    // While calls run, a phase gets its row from the next call, which also says where it belongs.
    if (event.type === "phase" && this.#open.size === 0) enterPhase(this.#root, event.title);
    if (event.type === "call-started") {
      const { id, kind, label, parent, phase } = event;
      const branch = this.#open.get(parent) ?? this.#root;
      const call: Call = {
        id,
        kind,
        label,
        state: "open",
        queued: hasRole(event, "turn"),
        startedAt: Date.now(),
        rows: [],
      };
      // The set-up of an isolated agent's worktree is part of its turn.
      begin(this.#open.get(parent));
      enterPhase(branch, phase);
      branch.rows.push(call);
      this.#open.set(id, call);
    }
    const call = "id" in event ? this.#open.get(event.id) : undefined;
    if (event.type === "turn-started") begin(call);
    if (call && event.type === "tool") call.tool = event.description;
    if (call && event.type === "paused") call.tool = pauseLine(event);
    if (call && event.type === "pause-ended") call.tool = undefined;
    if (call && event.type === "call-ended") {
      Object.assign(call, { state: event.state, endedAt: Date.now(), tool: undefined });
      this.#open.delete(call.id);
    }
  }

  /** Takes out the lines at the top that will not change again. */
  takeSettled(): string[] {
    const { rows } = this.#root;
    const running = rows.findIndex(isRunning);
    return linesOf(rows.splice(0, running < 0 ? rows.length : running), "").map((line) => line.draw());
  }

  /** The rest, in at most `height` lines. What has ended gives way first, then what is queued, then what started last. */
  frame(height: number): string[] {
    const lines = linesOf(this.#root.rows, "");
    if (lines.length <= height) return lines.map((line) => line.draw());
    const only = (...kinds: Line["is"][]): Line[] => lines.filter(({ is }) => kinds.includes(is));
    const ranked = [...only("heading", "running", "tool"), ...only("queued"), ...only("ended", "past").reverse()];
    const shown = new Set(ranked.slice(0, height - 1));
    const hidden = (is: Line["is"]): number => only(is).filter((line) => !shown.has(line)).length;
    const counts = [
      hidden("ended") && `${hidden("ended")} ended`,
      hidden("running") && `${hidden("running")} under way`,
      hidden("queued") && `${hidden("queued")} queued`,
    ];
    const summary = fit("  ", colors.dim(`… ${counts.filter(Boolean).join(", ")}`));
    return [...lines.filter((line) => shown.has(line)).map((line) => line.draw()), summary];
  }
}

function enterPhase(branch: Branch, phase: string | null): void {
  if (phase !== null && phase !== branch.phase) branch.rows.push(phase);
  branch.phase = phase;
}

/** A turn's time counts from its slot, as it does in the journal. */
function begin(call: Call | undefined): void {
  if (call?.queued) Object.assign(call, { queued: false, startedAt: Date.now() });
}

function isRunning(row: Row): boolean {
  return typeof row !== "string" && row.endedAt === undefined;
}

function linesOf(rows: readonly Row[], indent: string): Line[] {
  let heading: Line | undefined;
  return rows.flatMap((row): Line[] => {
    if (typeof row === "string") {
      heading = { is: "past", draw: () => phaseLine(row, indent) };
      return [heading];
    }
    const { state, startedAt, endedAt = Date.now(), tool, queued } = row;
    // Bookkeeping, such as opening a session, is not worth a line, and a question is printed in full when it is asked.
    if ((hasRole(row, "bookkeeping", "question") && state !== "failed") || isUnremarkable(row)) return [];
    if (heading && isRunning(row)) heading.is = "heading";
    const waits = queued && state === "open";
    const draw = (): string => callLine({ ...row, note: waits ? "queued" : duration(endedAt - startedAt) }, indent);
    return [
      { is: isRunning(row) ? (waits ? "queued" : "running") : "ended", draw },
      ...(tool ? [{ is: "tool" as const, draw: () => detailLine(tool, indent) }] : []),
      ...linesOf(row.rows, `${indent}    `),
    ];
  });
}
