import type { Json } from "../../base/json.ts";
import type { GitPlace } from "../../base/script-api/git.ts";
import type { Scope } from "../../engine/scope.ts";
import { guardedCheckout } from "../../workspace/guarded-checkout.ts";
import { keepCommit } from "../../workspace/kept.ts";
import { runGit } from "../../workspace/run-git.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import { findPlace } from "./checkout.ts";

/** The checkouts that this attempt has looked at. */
class Rescued {
  readonly paths = new Set<string>();
}

/**
 * Before an attempt first resets the user's own checkout, saves what that would drop, since the user may have worked
 * there meanwhile. A run's worktree is looked after when it is opened.
 */
export async function rescue(
  scope: Scope,
  where: GitPlace,
  target: Json | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { execution, workspace, runId } = scope;
  if (where.run !== undefined || (workspace.worktree && where.cwd === undefined)) return;
  const place = await findPlace(scope, where, signal);
  const { paths } = execution.service(Rescued);
  if (paths.has(place.path)) return;

  const checkout = guardedCheckout(scope, place, signal);
  const [head, wanted] = [await checkout.resolve("HEAD"), await checkout.resolve(String(target ?? "HEAD"))];
  if (head.commit !== wanted.commit || (await checkout.status()).files.length > 0) {
    const git = runGit(execution.host.shell, signal, execution.settings);
    const ref = await keepCommit(git, place.path, runId, await git.snapshot(place.path, { ref: snapshotRef(runId) }));
    await git.deleteSnapshots(place.path, snapshotRef(runId));
    execution.emit({
      type: "warning",
      message: `what the run now takes out of ${place.path} is kept in Git, as ${ref}`,
    });
  }
  paths.add(place.path);
}
