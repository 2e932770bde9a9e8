// `--mark-done`: an item's commit also ticks it off in its list.
import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { openCheckout } from "@workflows/git";
import { LIMITS } from "../../base/limits.ts";
import { contains } from "../../base/real-path.ts";
import type { Tick } from "../../base/script-api/runs.ts";
import { type FormatName, tickedLines } from "../../catalog/lists/read.ts";
import type { LineFinder, Task } from "../../catalog/lists/task.ts";
import type { Place } from "./attachments.ts";

/** A task has none unless the base has it, open. `lines` are those that its tick changes. */
export async function ticksFor(
  tasks: Task[],
  format: FormatName,
  place: Place,
): Promise<({ tick: Tick; lines: [first: number, last: number] } | undefined)[]> {
  const [top, checkout] = [realpathSync(place.repository), openCheckout({ path: place.repository }, place)];
  const finders = new Map<string, LineFinder>();
  const ticks: Awaited<ReturnType<typeof ticksFor>> = [];
  for (const { file: path = "", marks = [] } of tasks) {
    const real = realpathSync(path);
    const file = relative(top, real);
    if (!finders.has(file)) {
      const text = contains(top, real) && (await checkout.read(place.start, file, LIMITS.backlogBytes));
      finders.set(file, text ? tickedLines(text, format) : () => []);
    }
    const lines = finders.get(file)?.(marks) ?? [];
    const [first, last] = [lines[0], lines.at(-1) as number];
    ticks.push(first === undefined ? undefined : { tick: { file, format, marks }, lines: [first, last] });
  }
  return ticks;
}
