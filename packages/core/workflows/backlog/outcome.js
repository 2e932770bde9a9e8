/** @import { Item, Queue } from "./types.d.ts" */
import { brief, factsOf } from "./item.js";

const ENDINGS = ["landed", "shipped", "blocked", "stopped", "failed", "skipped"];

/**
 * The result of a queue in which every item has ended.
 * @param {Queue} queue
 * @param {string} title
 */
export function outcome({ items, tip, options }, title) {
  const status = items.every(({ done }) => done) ? "done" : "partial";
  const counts = ENDINGS.map((ending) => [items.filter((item) => item.status === ending).length, ending]);
  const reason = counts.flatMap(([count, ending]) => (count ? `${count} ${ending}` : [])).join(", ");
  const made = items.filter(({ done }) => done);
  const branch = options.separate ? null : worktree.branch;
  return {
    status,
    branch,
    head: branch ? tip.slice(0, 7) : undefined,
    reason,
    items: items.map(resultOf),
    warnings: made.flatMap(({ name, warnings }) => [...new Set(warnings)].map((text) => `${name}: ${text}`)),
    followUps: [...new Set(made.flatMap(({ followUps }) => followUps))],
    report: [`${status} ${title}: ${reason}${branch ? `, on ${branch}` : ""}`, ...table(items)],
  };
}

/**
 * Only an item whose commit is offered has its `result`, so that the score of another casts no doubt on the branch.
 * @param {Item} item
 */
function resultOf(item) {
  const { id, tokens, issue, done, ship, warnings, startsFrom } = item;
  const result = done && ship ? { ...ship, warnings, memory: undefined, report: undefined } : undefined;
  return { ...factsOf(item), id, tokens, issue, startsFrom, checked: ship?.checked, result };
}

/**
 * The name comes last, since it alone may have letters of any width.
 * @param {Item[]} items
 */
function table(items) {
  const rows = items.map(({ status, ship, cost }) => [
    status,
    ship?.score?.toFixed(2) ?? "-",
    cost === null ? "$?" : `$${cost.toFixed(2)}`,
    ship?.runId.slice(-8) ?? "-",
  ]);
  const heading = ["STATUS", "SCORE", "COST", "RUN"];
  const widths = heading.map((name, column) => Math.max(name.length, ...rows.map((row) => row[column].length)));
  const line = (/** @type {string[]} */ cells) => cells.map((cell, column) => cell.padEnd(widths[column] + 2)).join("");
  return [
    `${line(heading)}ITEM`,
    ...items.flatMap(({ name, subject, status, reason = "", done, mended, branch }, index) => [
      // A campaign's items have only numbers for names.
      line(rows[index]) + (/^\d+$/.test(name) ? `${name} ${subject}` : name),
      ...(status === "landed" && !mended ? [] : [`  ${done && branch ? branch : brief(reason)}`]),
    ]),
  ];
}
