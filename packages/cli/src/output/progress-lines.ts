import { hasRole, type RunEvent } from "@workflows/core";
import { clockTime } from "./amounts.ts";

interface Child {
  parent: number;
  /** Another child has run at the same time, which is neither above nor below it. */
  shared: boolean;
}

/** The lines that one run's events get where there is no live view. */
export class ProgressLines {
  /** The child runs that are under way, by their call. */
  readonly #children = new Map<number, Child>();

  /** Give it every event, in order. */
  of(event: RunEvent): string[] {
    if (event.type === "call-started" && hasRole(event, "child")) this.#enter(event.id, event.parent);
    if (event.type === "call-ended") this.#children.delete(event.id);
    if (event.type === "paused") return event.long ? [pauseLine(event)] : [];
    if (event.type === "steered") return [`your message reached the agent of call ${event.id}`];
    if (event.type !== "phase" && event.type !== "log" && event.type !== "warning") return [];

    // Children that run in turn, as the items of a campaign do, need no name.
    const { child } = event;
    const named = child && this.#lineage(child.id).some((id) => this.#children.get(id)?.shared);
    const tag = named ? `[${child.workflow} ${child.runId.slice(-8)}] ` : "";
    if (event.type === "warning") return [`warning: ${tag}${event.message}`];
    return [(event.type === "phase" ? event.title : event.text).replace(/^/gm, () => tag)];
  }

  #enter(id: number, parent: number): void {
    const above = this.#lineage(parent);
    const beside = [...this.#children].filter(([other]) => !above.includes(other));
    for (const [, child] of beside) child.shared = true;
    this.#children.set(id, { parent, shared: beside.length > 0 });
  }

  #lineage(id: number): number[] {
    const child = this.#children.get(id);
    return child ? [id, ...this.#lineage(child.parent)] : [];
  }
}

export function pauseLine({ until, reason }: { until: number | string; reason?: string }): string {
  return `waiting until ${clockTime(until)}${reason ? `: ${reason}` : ""}`;
}
