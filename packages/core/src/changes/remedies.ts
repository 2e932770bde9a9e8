import { OTHER_MODEL, type Remedy } from "../base/errors.ts";
import { hasRole } from "../journal/call-kinds.ts";
import type { RunFacts } from "./facts.ts";

/** The ways past a failure, best first. There are none when a plain resume is all that it takes. */
export function remediesOf({
  failure,
  run: { usage },
  limits,
}: Pick<RunFacts, "failure" | "limits"> & { run: Pick<RunFacts["run"], "usage"> }): Remedy[] {
  if (!failure) return [];
  const { code, location, repeated, edited, remedies = [] } = failure;
  // What a follower has spent is in the runs that it started, so it states its own.
  if (code?.endsWith("budget-exhausted") && remedies.length > 0) return remedies;
  // A plain resume would stop again at once, so these offer as much again as was used.
  if (code === "budget-exhausted")
    return [{ purpose: "continue", flags: { budget: Math.ceil(usage.cost * 200) / 100 } }];
  if (code === "request-budget-exhausted")
    return [{ purpose: "continue", flags: { "max-requests": 2 * (limits?.maxRequests ?? 0) || "<n>" } }];

  const { call, from } = repeated || {};
  const isTurn = call !== undefined && hasRole(call, "turn");
  // An edit does nothing about a provider that fails again.
  if (edited && !isTurn)
    return [{ purpose: `take your edit of ${edited.join(", ")}, and continue`, flags: { reload: true } }];
  const own = remedies.filter(({ ifRepeated }) => repeated || !ifRepeated);
  if (own.length > 0 || !repeated) return own;
  if (code === "no-credentials" || code === "unknown-model") return [OTHER_MODEL];
  const redo = from === undefined ? [] : [{ purpose: `redo the turn of call ${from}`, flags: { from } }];
  const file = location?.replace(/(:\d+)+$/, "") ?? "the workflow";
  return [
    ...redo,
    isTurn
      ? OTHER_MODEL
      : { purpose: `mend ${call ? "the cause or " : ""}${file}, and continue`, flags: { reload: true } },
  ];
}
