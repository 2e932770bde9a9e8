import type { Execution } from "../../engine/execution.ts";
import { Stop } from "../../engine/stop.ts";
import type { CallRecord } from "../../journal/history.ts";

const AGENTS = 1000;

const tallies = new WeakMap<Execution, { readUpTo: number; agents: number }>();

/** Stops the run at an agent past its limit. The journal is counted, since a resume does not enter a finished child. */
export function checkAgentLimit(execution: Execution, { id }: CallRecord): void {
  const tally = tallies.get(execution) ?? { readUpTo: 0, agents: 0 };
  tallies.set(execution, tally);
  while (tally.readUpTo < id && tally.agents < AGENTS) {
    if (execution.journal.calls.get(++tally.readUpTo)?.kind === "ask") tally.agents++;
  }
  if (id <= tally.readUpTo) return;
  const message = "a run can start at most 1,000 agents, child runs included; split the work over several runs";
  const stop = Stop.failure({ code: "too-many-agents", message });
  // At once, so that no agent of the same fan-out sends a request first.
  execution.stop(stop);
  throw stop;
}
