import type { CallRecord, History } from "../journal/history.ts";
import type { DryRun } from "./dry-run.ts";

/**
 * The first entry that the new version of a run would not have written, or `Infinity`. It is compared with a replay of
 * the saved version, because the journal also holds calls that even the saved version no longer makes.
 */
export function firstDifference({ calls }: History, saved: DryRun, next: DryRun): number {
  const call = (id: number): CallRecord | undefined => calls.get(id);
  const name = ({ parent, cause, key }: CallRecord): string => `${parent} ${cause} ${key}`;
  const known = new Set(saved.added.map(name));

  const dropped = [...saved.made].filter((id) => !next.made.has(id)).map((id) => call(id)?.startSeq);
  const added = next.added
    .filter((one) => !known.has(name(one)))
    .map(({ cause, parent }) => (cause ? call(cause)?.place : parent ? call(parent)?.startSeq : 0))
    .map((after) => (after === undefined ? undefined : after + 1));
  const endsOtherwise = [...saved.children]
    .filter(([id, result]) => result !== undefined && next.children.get(id) !== result)
    .map(([id]) => call(id)?.endSeq);
  return [...dropped, ...added, ...endsOtherwise].reduce<number>(
    (first, seq) => Math.min(first, seq ?? first),
    Infinity,
  );
}
