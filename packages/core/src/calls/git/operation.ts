// How a method of a script's `git` is declared.
import type { Checkout } from "@workflows/git";
import type { GitPlace, PostedReview } from "../../base/script-api/git.ts";
import type { Scope } from "../../engine/scope.ts";
import type { CallRecord } from "../../journal/history.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import { findPlace } from "./checkout.ts";

export interface Context {
  scope: Scope;
  call: CallRecord;
  signal: AbortSignal;
}

/** An option has the same type in every method. One that is not listed is a string. */
export const TYPES = {
  boolean: [
    "force",
    "signoff",
    "hooks",
    "keepBranch",
    "aside",
    "onlyRenames",
    "dryRun",
    "fresh",
    "confine",
    "fetch",
    "undo",
    "remember",
    "again",
    "trustsInstall",
    "verbatim",
    "merged",
    "once",
  ],
  count: ["max", "retries"],
  duration: ["timeoutMs", "checkMs", "everyMs"],
  strings: ["globs", "marks", "paths", "except", "answers", "facts"],
  object: ["trailers", "texts"],
  objects: ["findings"],
} as const;

type Values = {
  boolean: boolean;
  count: number;
  duration: number;
  strings: string[];
  object: Record<string, string>;
} & {
  objects: PostedReview["findings"];
};
type Known = { [Type in keyof Values as (typeof TYPES)[Type][number]]: Values[Type] };
type Options<Name extends string> = { [One in Name]: One extends keyof Known ? Known[One] : string };
type Given<Needed extends string, Optional extends string> = Options<Needed> & Partial<Options<Optional>> & GitPlace;

interface Shape<Needed extends string, Optional extends string> {
  /** The option that the script gives as the first argument. */
  first?: Needed;
  needs?: Needed[];
  may?: Optional[];
  /** The options that say how it is done, and so are no part of its identity. */
  incidental?: Optional[];
  /** Whether it may change the worktree. One that `resetsTo` the commit in an option does. */
  writes?: boolean;
  /** It takes no slot, since it would keep short commands waiting for minutes. */
  isLong?: boolean;
  resetsTo?: NoInfer<Needed | Optional>;
}

export interface Operation extends Shape<string, string> {
  run(given: never, context: Context): Promise<unknown>;
}

export function operation<Needed extends string = never, Optional extends string = never>(
  shape: Shape<Needed, Optional>,
  run: (given: Given<Needed, Optional>, context: Context) => Promise<unknown>,
): Operation {
  return { writes: shape.resetsTo !== undefined, ...shape, run };
}

/** One that works on the checkout which its options name. */
export function onCheckout<Needed extends string = never, Optional extends string = never>(
  shape: Shape<Needed, Optional>,
  run: (checkout: Checkout, given: Given<Needed, Optional>, context: Context & { path: string }) => Promise<unknown>,
): Operation {
  return operation(shape, async (given, context) => {
    const place = await findPlace(context.scope, given, context.signal);
    return run(guardedCheckout(context.scope, place, context.signal), given, { ...context, path: place.path });
  });
}
