import type { SavedError } from "../base/errors.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { Ending, Repeated } from "../journal/entries.ts";
import type { Execution } from "./execution.ts";

/** The user set these limits, and the remedy is a higher one however often they are reached. */
const OWN_LIMITS: ReadonlySet<string | undefined> = new Set([
  "budget-exhausted",
  "request-budget-exhausted",
  "deadline-reached",
]);

/** Marks a failure that is the one of the attempt before, with nothing gained since. One more resume would not help. */
export function markRepeated({ journal, startSeq, endingBefore }: Execution, ending: Ending): Ending {
  if (ending.status !== "failed" || endingBefore?.status !== "failed") return ending;
  if (OWN_LIMITS.has(ending.error.code) || gistOf(ending.error) !== gistOf(endingBefore.error)) return ending;
  const calls = [...journal.calls.values()];
  const ended = calls.filter((call) => (call.endSeq ?? 0) > startSeq && !hasRole(call, "child"));
  // Git gives a hook's refusal as a result, which a script then turns into a hold. Asking the hook again is no gain.
  const held = ended.some(({ kind, state }) => kind === "hold" && state === "failed");
  const gained = ended.filter((call) => call.state === "succeeded" && !hasRole(call, "bookkeeping"));
  if (gained.some(({ kind }) => !held || kind !== "git")) return ending;

  const turns = calls.filter((call) => hasRole(call, "turn"));
  // A stop leaves its turn open. A script that throws by itself has no call to blame.
  const call =
    ended.findLast(({ error }) => error && ending.error.message.includes(error.message)) ??
    turns.find(({ state }) => state === "open");
  const repeated: Repeated = {
    call: call && { id: call.id, kind: call.kind, label: call.label },
    from: turns.findLast(({ id }) => !call || id <= call.id)?.id,
  };
  return { ...ending, repeated };
}

/** Times and request ids differ from one try to the next. */
function gistOf({ code, message, location }: SavedError): string {
  return JSON.stringify([code, location, message.replace(/\w+/g, (word) => (/\d/.test(word) ? "0" : word))]);
}
