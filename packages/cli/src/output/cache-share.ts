import type { Spend } from "@workflows/core";

/** Rounded down, so that 100% means all of it. */
export function cacheShareText({ cacheShare }: Pick<Spend, "cacheShare">): string[] {
  return cacheShare === null ? [] : [`${Math.floor(cacheShare * 100 + 1e-9)}% of input from the cache`];
}
