import type { SavedError } from "../base/errors.ts";
import { isSetUp } from "../calls/setup.ts";
import { isClaudeScript } from "../catalog/claude.ts";
import { savedScript } from "../catalog/inputs.ts";
import type { CallRecord, History } from "../journal/history.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import type { DryRun } from "./dry-run.ts";

/**
 * The first entry that the new version of a run would not have written, or `Infinity`. It is compared with a replay of
 * the saved version, because the journal also holds calls that even the saved version no longer makes.
 */
export function firstDifference({ calls }: History, saved: DryRun, next: DryRun, inputs: SavedInputs): number {
  const call = (id: number): CallRecord | undefined => calls.get(id);
  const name = ({ parent, cause, key }: CallRecord): string => `${parent} ${cause} ${key}`;
  const known = new Set(saved.added.map(name));
  const setUps = new Map(
    [...calls.values()]
      .filter(isSetUp)
      .reverse()
      .map(({ parent, endSeq }) => [parent, endSeq]),
  );
  const scriptStart = (id: number): number | undefined => setUps.get(id) ?? (id ? call(id)?.startSeq : 0);

  const dropped = [...saved.made].filter((id) => !next.made.has(id)).map((id) => call(id)?.startSeq);
  const added = next.added
    .filter((one) => !known.has(name(one)))
    .map(({ cause, parent }) => (cause ? call(cause)?.place : scriptStart(parent)))
    .map((after) => (after === undefined ? undefined : after + 1));
  const endsOtherwise = [...saved.children]
    .filter(([id, result]) => result !== undefined && next.children.get(id) !== result)
    .map(([id]) => call(id)?.endSeq);
  // A resume would not run these again, since a Claude Code script keeps the failure of a child.
  const mended = [...saved.errors.keys()]
    .flatMap((id) => (next.errors.has(id) ? [] : (call(id) ?? [])))
    .filter(({ parent }) => {
      const caller = parent ? savedScript(inputs, call(parent)?.label as string) : inputs.main;
      return caller !== undefined && isClaudeScript(caller);
    })
    .map(({ place }) => place);
  return [...dropped, ...added, ...endsOtherwise, ...mended].reduce<number>(
    (first, seq) => Math.min(first, seq ?? first),
    Infinity,
  );
}

/** An error that the new version runs into with the saved outcomes, and the saved version does not. */
export function newError(saved: DryRun, next: DryRun): SavedError | undefined {
  return [...next.errors].find(([id, { message }]) => saved.errors.get(id)?.message !== message)?.[1];
}
