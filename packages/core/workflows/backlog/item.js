/** @import { Item } from "./types.d.ts" */
import { oneLine } from "../stages/text.js";

/**
 * What the result and the records say of an item.
 * @param {Item} item
 */
export function factsOf({ name, subject, after, status, reason, ship, branch, cost, head, done }) {
  const [runId, score] = [ship?.runId ?? null, ship?.score ?? null];
  return { name, subject, after, status, reason, runId, branch, score, cost, head: done ? head : undefined };
}

/**
 * @param {Item} item
 * @param {Partial<Item>} change
 */
export function update(item, change) {
  Object.assign(item, change);
  record("item", factsOf(item));
  if (change.reason) log(`${item.name} ${item.status}: ${brief(change.reason)}`);
}

/**
 * Adds what a child run has spent and found.
 * @param {Item} item
 * @param {{ cost: number | null, tokens: number, warnings?: string[], followUps?: string[] }} child
 */
export function charge(item, { cost, tokens, warnings = [], followUps = [] }) {
  item.cost = item.cost === null || cost === null ? null : Number((item.cost + cost).toPrecision(12));
  item.tokens += tokens;
  item.warnings.push(...warnings);
  item.followUps.push(...followUps);
}

/** @param {string} reason */
export function brief(reason) {
  const letters = [...oneLine(reason)];
  return letters.length > 200 ? `${letters.slice(0, 200).join("")}…` : letters.join("");
}
