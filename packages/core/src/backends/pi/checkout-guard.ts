import { join, relative } from "node:path";
import { contains, destination } from "../../base/real-path.ts";

/** Throws a message for the agent when writing to the absolute `path` would change the user's checkout. */
export function assertOutsideCheckout(path: string, places: { checkout: string; worktree: string }): void {
  const target = destination(path);
  const checkout = destination(places.checkout);
  const worktree = destination(places.worktree);
  if (!contains(checkout, target) || (contains(checkout, worktree) && contains(worktree, target))) return;
  throw new Error(
    `${path} is in the user's checkout, which this run must leave as it is. Work in ${places.worktree} instead, ` +
      `where this file is ${join(places.worktree, relative(checkout, target))}.`,
  );
}
