import { restoreError } from "../../base/errors.ts";
import type { ChildRules } from "../../calls/child-run.ts";
import type { Scope } from "../../engine/scope.ts";
import type { CallRecord } from "../../journal/history.ts";
import { detailOf } from "../../journal/read.ts";
import { stopFor } from "./agent.ts";

/** `workflow` gives a child's result as it is. */
export const WORKFLOW_RULES: ChildRules = {
  name: "workflow",
  identifies: false,
  before: repeatKeptFailure,
  // The user can put a worktree right, so its failure must not become the script's `null` for good.
  unprepared: stopFor,
};

/**
 * Fails a `workflow` call again without running its child, if the script got over that failure: it has then built on a
 * `null`. Only a child whose error went on to end the script gets another try.
 */
function repeatKeptFailure({ execution, id: caller }: Scope, call: CallRecord): void {
  const { journal, host } = execution;
  // A dry run has to find out whether the child of a new version still fails.
  if (!call.firstError || host.dryRun) return;
  const after = journal.read("call-failed", { call: call.id }).at(-1)?.seq;
  const errors = caller
    ? journal.read("call-failed", { call: caller, after }).map(({ data }) => data)
    : journal
        .read("outcome", { after, details: true })
        .map((entry) => detailOf(host.store, entry))
        .flatMap((ending) => (ending.status === "failed" ? [ending.error] : []));
  // The error of a child names it, also where the script wraps that in an error of its own.
  const isFatal = ({ runId }: CallRecord): boolean => !!runId && errors.some(({ message }) => message.includes(runId));
  // Of children that fail together, the first ends the script, which then has not got over the others either.
  const upToThis = journal.callsOf(caller).filter(({ place = Infinity }) => place <= (call.place as number));
  if (!upToThis.some(isFatal)) throw restoreError(call.firstError);
}
