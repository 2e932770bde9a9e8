import { brief, factsOf, forPeople, type Item, type Queue } from "./item.ts";

export interface QueueResult {
  status: "done" | "partial" | "stopped";
  /** `null` when each item has a branch of its own. */
  branch: string | null;
  head?: string;
  reason: string;
  items: object[];
  /** The items that were planned and never started. */
  queue?: string[];
  warnings: string[];
  followUps: string[];
  report: string[];
}
const ENDINGS = ["landed", "shipped", "blocked", "stopped", "failed", "skipped"];

/** The result of a queue in which every item has ended. */
export function outcome({ items, tip, options }: Queue, title: string): QueueResult {
  const status = items.every(({ done, earlier }) => done || earlier?.isOpen) ? "done" : "partial";
  const counts = ENDINGS.map((ending) => [items.filter((item) => item.status === ending).length, ending]);
  const reason = counts
    .flatMap(([count, ending]) => (count ? `${count} ${ending === "landed" ? "on the branch" : ending}` : []))
    .join(", ");
  const made = items.filter(({ done }) => done);
  const branch = options.separate ? null : (worktree?.branch ?? null);
  return {
    status,
    branch,
    head: branch ? tip.slice(0, 7) : undefined,
    reason,
    items: items.map(resultOf),
    warnings: made.flatMap(({ name, warnings }) => [...new Set(warnings)].map((text) => `${name}: ${text}`)),
    followUps: [...new Set(made.flatMap(({ name, followUps }) => followUps.map((text) => `${name}: ${text}`)))],
    report: [`${status} ${title}: ${reason}${branch ? `, in ${branch}` : ""}`, ...table(items)],
  };
}

/** Only an item whose commit is offered has its `result`, so that the score of another casts no doubt on the branch. */
function resultOf(item: Item): object {
  const { issue, done, ship, warnings, startsFrom } = item;
  const result =
    done && ship?.status === "shipped"
      ? { ...ship, warnings, memory: undefined, report: undefined, doubts: undefined }
      : undefined;
  return { ...factsOf(item), issue, startsFrom, checked: ship?.checked, result };
}
/** The name comes last, since it alone may have letters of any width. */
function table(items: Item[]): string[] {
  const rows = items.map(({ status, ship, cost }) => [
    forPeople(status),
    ship?.score?.toFixed(2) ?? "-",
    cost === null ? "$?" : `$${cost.toFixed(2)}`,
    ship?.runId.slice(-8) ?? "-",
  ]);
  const heading = ["STATUS", "SCORE", "COST", "RUN"];
  const widths = heading.map((name, column) => Math.max(name.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[] = []): string =>
    cells.map((cell, column) => cell.padEnd((widths[column] ?? 0) + 2)).join("");
  return [
    `${line(heading)}ITEM`,
    ...items.flatMap(({ name, subject, status, reason = "", done, mended, branch, earlier }, index) => [
      // A campaign's items have only numbers for names.
      line(rows[index]) + (/^\d+$/.test(name) ? `${name} ${subject}` : name),
      ...(status === "landed" && !mended
        ? []
        : [`  ${status === "shipped" && done && branch ? branch : earlier ? reason : brief(reason)}`]),
    ]),
  ];
}
