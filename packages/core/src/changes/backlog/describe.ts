// What is said of a list before anything is spent on it.
import { listed } from "../../base/text.ts";
import type { Notice } from "../../workspace/start-notice.ts";
import { describeEstimate } from "./estimate.ts";
import { countStarting, type Taken } from "./take.ts";

const NAMED = 40;
const READINGS: Partial<Record<Taken["format"], string>> = {
  "spec-kit": "each phase is one item; for an item for each task, give --format spec-kit-tasks",
};

export function noticesOf(
  { format, items, files, finished, leftOut, warnings, estimate }: Taken,
  budget?: number,
): Notice[] {
  const brought = [...new Set(files.flatMap((one) => [...one.values()].map(({ path }) => path)))];
  const left = [...Map.groupBy(leftOut, ({ why }) => why)].map(([why, all]) => {
    const more = all.length > NAMED ? ` and ${all.length - NAMED} more` : "";
    return `left out ${all
      .slice(0, NAMED)
      .map(({ name }) => name)
      .join(", ")}${more}: ${why}`;
  });
  const facts = [
    READINGS[format],
    finished > 0 && `left out ${finished} finished ${finished === 1 ? "task" : "tasks"}`,
    brought.length > 0 && `the agents also get ${listed(brought)}`,
    estimate && describeEstimate(estimate, countStarting(items), budget),
  ];
  return [
    ...[...left, ...warnings].map((text) => ({ type: "warning" as const, text })),
    ...facts.flatMap((text) => (text ? { type: "log" as const, text } : [])),
  ];
}
