// `--mark-done`: an item's commit also ticks it off in its list.
import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { openCheckout } from "@workflows/git";
import { LIMITS } from "../../base/limits.ts";
import type { Tick } from "../../base/script-api/runs.ts";
import { type FormatName, ticked } from "../../catalog/lists/read.ts";
import type { Task } from "../../catalog/lists/task.ts";
import type { Place } from "./attachments.ts";

/** A task has none unless the base has it, open. `lines` are those that its tick changes. */
export async function ticksFor(
  tasks: Task[],
  format: FormatName,
  place: Place,
): Promise<({ tick: Tick; lines: [first: number, last: number] } | undefined)[]> {
  const [top, checkout] = [realpathSync(place.repository), openCheckout({ path: place.repository }, place)];
  const texts = new Map<string, string | null>();
  const ticks: Awaited<ReturnType<typeof ticksFor>> = [];
  for (const { file: path = "", marks = [] } of tasks) {
    const file = relative(top, realpathSync(path));
    if (!texts.has(file)) texts.set(file, await checkout.read(place.start, file, LIMITS.backlogBytes));
    const [text, tick] = [texts.get(file) ?? "", { file, format, marks }];
    const [before, after] = [text.split("\n"), (text && ticked(text, tick)).split("\n")];
    const differs = (line: string, index: number): boolean => line !== before[index];
    const first = after.findIndex(differs);
    ticks.push(first < 0 ? undefined : { tick, lines: [first, after.findLastIndex(differs)] });
  }
  return ticks;
}
