// The methods of a script's `git`. `workflows/script.d.ts` declares the same ones.
import { join, resolve } from "node:path";
import type { Checkout, Overlay, Range, Span, Squash } from "@workflows/git";
import { LIMITS } from "../../base/limits.ts";
import type { Scope } from "../../engine/scope.ts";
import { hasRole } from "../../journal/call-kinds.ts";
import type { CallRecord } from "../../journal/history.ts";
import { keptIn } from "../../workspace/kept.ts";
import { runGit } from "../../workspace/run-git.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import type { OptionTypes } from "../arguments.ts";
import { checkoutAt, childWorktree, findPlace, type Where } from "./checkout.ts";

export interface Context {
  scope: Scope;
  call: CallRecord;
  signal: AbortSignal;
}

export interface Operation<T = never> {
  /** The option that the script gives as the first argument. */
  first?: string;
  types: OptionTypes<T>;
  required: string[];
  /** The options that say how it is done, and so are no part of its identity. */
  incidental?: string[];
  /** Whether it may change the worktree. */
  writes?: true;
  /** The option that names the commit which it puts the worktree back to. */
  resetsTo?: string;
  run(given: T & Where, context: Context): Promise<unknown>;
}

export function onCheckout<T>(
  shape: Omit<Operation<T>, "run">,
  run: (checkout: Checkout, given: T, context: Context) => Promise<unknown>,
): Operation<T> {
  return {
    ...shape,
    async run(given, context) {
      const { scope, signal } = context;
      return run(checkoutAt(scope, await findPlace(scope, given, signal), signal), given, context);
    },
  };
}

const RANGE = { from: "string", to: "string" } as const;
const SPAN = { base: "string", head: "string" } as const;

export const OPERATIONS = {
  head: onCheckout<object>({ types: {}, required: [] }, async (checkout) => (await checkout.resolve("HEAD")).commit),
  resolve: onCheckout<{ revision: string }>(
    { first: "revision", types: { revision: "string" }, required: ["revision"] },
    (checkout, { revision }) => checkout.resolve(revision),
  ),
  status: onCheckout<object>({ types: {}, required: [] }, (checkout) => checkout.status()),
  diff: onCheckout<Range & { file?: string }>(
    { types: { ...RANGE, file: "string" }, required: ["from", "to"] },
    (checkout, { from, to, file }, { scope }) => checkout.diff({ from, to, file: file && resolve(scope.runDir, file) }),
  ),
  changes: onCheckout<Range & { globs?: string[] }>(
    { types: { ...RANGE, globs: "strings" }, required: ["from", "to"] },
    (checkout, given) => checkout.changes(given),
  ),
  conflictMarkers: onCheckout<Range>({ types: RANGE, required: ["from", "to"] }, (checkout, given) =>
    checkout.conflictMarkers(given),
  ),
  read: onCheckout<{ path: string; commit?: string }>(
    { first: "path", types: { path: "string", commit: "string" }, required: ["path"] },
    (checkout, { path, commit = "HEAD" }) => checkout.read(commit, path, LIMITS.scriptBytes),
  ),
  log: onCheckout<Partial<Range> & { max?: number }>(
    { types: { ...RANGE, max: "count" }, required: [] },
    (checkout, { from, to = "HEAD", max = 100 }) => checkout.log({ from, to, max }),
  ),
  ignored: onCheckout<object>({ types: {}, required: [] }, (checkout, _, { scope }) =>
    checkout.ignoredSince(firstTurnAt(scope)),
  ),
  pending: onCheckout<{ base: string; own?: string }>(
    { types: { base: "string", own: "string" }, required: ["base"], writes: true },
    (checkout, { base, own }, { scope, call }) =>
      checkout.pending({ base, own, keepIn: join(keptIn(scope.runDir), `repositories-${call.id}`) }),
  ),
  commit: onCheckout<{ message: string; since?: string }>(
    { first: "message", types: { message: "string", since: "string" }, required: ["message"], writes: true },
    (checkout, given) => checkout.commit(given),
  ),
  reset: onCheckout<{ commit: string; force?: boolean }>(
    {
      first: "commit",
      types: { commit: "string", force: "boolean" },
      required: ["commit"],
      writes: true,
      resetsTo: "commit",
    },
    (checkout, { commit, force }) => checkout.reset(commit, { force, ifChanged: true }),
  ),
  preCommit: onCheckout<Span>(
    { types: SPAN, required: ["base", "head"], writes: true, resetsTo: "head" },
    (checkout, given) => checkout.preCommit(given),
  ),
  squash: onCheckout<Squash>(
    {
      types: { ...SPAN, subject: "string", body: "string", trailers: "object", signoff: "boolean", hooks: "boolean" },
      required: ["base", "head", "subject"],
      writes: true,
      resetsTo: "head",
    },
    (checkout, given) => checkout.squash(given),
  ),
  overlay: onCheckout<Overlay>(
    {
      types: { onto: "string", from: "string", paths: "strings", texts: "object" },
      required: ["onto", "from", "paths"],
    },
    (checkout, given) => checkout.overlay(given),
  ),
  compare: {
    types: RANGE,
    required: ["from", "to"],
    run: (given, { scope, signal }) => checkoutAt(scope, { path: scope.runDir }, signal).compareFolders(given),
  } satisfies Operation<Range>,
  discard: {
    first: "run",
    types: { run: "string", keepBranch: "boolean" },
    required: ["run"],
    async run({ run, keepBranch }, { scope, signal }) {
      const git = runGit(scope.execution.host.shell, signal, scope.execution.settings);
      const worktree = childWorktree(scope, run);
      await git.clearLocks(worktree, snapshotRef(run));
      await git.removeWorktree(worktree, { deleteBranch: !keepBranch });
      await git.deleteSnapshots(worktree.repository, snapshotRef(run));
    },
  } satisfies Operation<{ run: string; keepBranch?: boolean }>,
};

/** No agent of this script has written anything before this time. */
function firstTurnAt({ execution: { journal }, id }: Scope): number {
  const first = journal.read("call-started").find(({ data }) => data.parent === id && hasRole(data, "turn"));
  // File times come from a coarser clock than ours.
  return first ? first.at - 10 : Infinity;
}
