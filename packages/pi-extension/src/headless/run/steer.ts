import type { Place } from "../base/place.ts";
import { readCli } from "../cli/child.ts";

export interface Steering {
  runId: string;
  text: string;
  call?: number | string;
}

/** Gives the run's whole id and its state. */
export async function steer(place: Place, { runId, text, call }: Steering): Promise<{ runId: string; state: string }> {
  // The project may have a workflow named steer.
  const argv = ["builtin:steer", "--json", ...(call === undefined ? [] : [`--call=${call}`]), "--", runId, text];
  return JSON.parse(await readCli(place, { action: "command", argv }));
}

export function steeredText({ runId, state }: { runId: string; state: string }): string {
  const when = state === "running" ? "before its next request" : `once the run, which is ${state}, is resumed`;
  return `run ${runId} has the message, and its agent gets it ${when}`;
}
