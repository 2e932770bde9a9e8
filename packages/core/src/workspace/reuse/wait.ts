import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS } from "../../base/clock.ts";
import type { Scope } from "../../engine/scope.ts";

const POLL_MS = 100;
const SAYS_AFTER_POLLS = 100;

/**
 * Tries until `get` gives something, which `what` keeps it from, maybe in another process. It gives up after the time
 * that a set-up and a check may take, since that process may be suspended.
 */
export async function waitFor<T>(
  { scope: { execution }, signal }: { scope: Scope; signal: AbortSignal },
  what: string,
  get: () => T | undefined,
): Promise<T | undefined> {
  const limit = execution.settings.commandTimeoutMs;
  for (let polls = 0; polls * POLL_MS < (limit ? 2 * limit : HOUR_MS); polls++) {
    const got = get();
    if (got) return got;
    if (polls === SAYS_AFTER_POLLS) execution.emit({ type: "log", text: `waiting for ${what} that is under way` });
    await sleep(POLL_MS, undefined, { signal });
  }
  execution.emit({ type: "log", text: `no longer waiting for ${what} of another run, which may be suspended` });
  return undefined;
}
