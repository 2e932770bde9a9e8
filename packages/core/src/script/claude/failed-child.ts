import { restoreError, type SavedError } from "../../base/errors.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Ending } from "../../journal/entries.ts";
import type { CallRecord } from "../../journal/history.ts";

/**
 * Fails a `workflow` call again without running its child, if the script got over that failure: it has then built on a
 * `null`. Only a child whose error went on to end the script gets another try.
 */
export function repeatKeptFailure({ execution, id: caller }: Scope, call: CallRecord): void {
  const { journal, host } = execution;
  // A dry run has to find out whether the child of a new version still fails.
  if (!call.firstError || host.dryRun) return;
  const after = journal.read("call-failed", { call: call.id }).at(-1)?.seq;
  const errors = caller
    ? journal.read("call-failed", { call: caller, after }).map(({ data }) => data as SavedError)
    : journal
        .read("outcome", { after, details: true })
        .map(({ detail }): Ending => JSON.parse(detail as string))
        .flatMap((ending) => (ending.status === "failed" ? [ending.error] : []));
  // The error of a child names it, also where the script wraps that in an error of its own.
  const isFatal = ({ runId }: CallRecord): boolean => !!runId && errors.some(({ message }) => message.includes(runId));
  // Of children that fail together, the first ends the script, which then has not got over the others either.
  const upToThis = journal.callsOf(caller).filter(({ place = Infinity }) => place <= (call.place as number));
  if (!upToThis.some(isFatal)) throw restoreError(call.firstError);
}
