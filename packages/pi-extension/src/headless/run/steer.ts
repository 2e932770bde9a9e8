import { type Steering, steerWords } from "@workflows/core/tool";
import type { Place } from "../base/place.ts";
import { readCli } from "../cli/child.ts";

/** Gives the run's whole id and its state. */
export async function steer(place: Place, steering: Steering): Promise<{ runId: string; state: string }> {
  const argv = steerWords(steering, "--json");
  return JSON.parse(await readCli(place, { action: "command", argv }));
}

export function steeredText({ runId, state }: { runId: string; state: string }): string {
  const when = state === "running" ? "before its next request" : `once the run, which is ${state}, is resumed`;
  return `run ${runId} has the message, and its agent gets it ${when}`;
}
