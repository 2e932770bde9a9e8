import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "../../engine/scope.ts";

const POLL_MS = 100;
const SAYS_AFTER_POLLS = 100;

/** Tries until `get` gives something, which `what` keeps it from, maybe in another process. */
export async function waitFor<T>(
  { scope, signal }: { scope: Scope; signal: AbortSignal },
  what: string,
  get: () => T | undefined | false,
): Promise<T> {
  for (let polls = 0; ; polls++) {
    const got = get();
    if (got) return got;
    if (polls === SAYS_AFTER_POLLS)
      scope.execution.emit({ type: "log", text: `waiting for ${what} that is under way` });
    await sleep(POLL_MS, undefined, { signal });
  }
}
