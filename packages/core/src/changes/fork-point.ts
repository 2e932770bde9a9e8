import type { Checkout } from "@workflows/git";
import { errorCode } from "../base/errors.ts";

/** The newest commit that `head` shares with any of `others`. Those that do not exist are passed over. */
export async function forkPoint(checkout: Checkout, head: string, others: string[]): Promise<string | undefined> {
  let newest: string | undefined;
  for (const other of others) {
    const shared = await checkout.mergeBase(head, other).catch((error: unknown) => {
      if (errorCode(error) !== "unknown-base") throw error;
    });
    if (shared && shared !== newest && (!newest || (await checkout.mergeBase(newest, shared)) === newest)) {
      newest = shared;
    }
  }
  return newest;
}
