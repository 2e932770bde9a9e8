import { REPOSITORY_VARIABLES } from "@workflows/git";
import { createStore } from "@workflows/store";
import type { Model } from "../../base/model.ts";
import { makeRunDir, type RunPaths } from "../../base/paths.ts";
import type { RunEvent } from "../../engine/events.ts";
import type { RunOutcome } from "../../inspect/outcome.ts";
import { saveEntries } from "../../journal/read.ts";
import { readArgs, readHeader, readInputs, readSettings } from "../../journal/saved-run.ts";
import { finishRedo } from "../../redo/worktrees.ts";
import { Attempt } from "../../runs/attempt.ts";
import { createProcessShell } from "../../shell/process-shell.ts";
import { addLaterCosts, readDisk, readJournal } from "../replica/checkpoints.ts";
import { Disk } from "../replica/disk.ts";
import { Publisher } from "../replica/publisher.ts";
import type { Query } from "../replica/query.ts";
import type { Claim } from "./claim.ts";

export interface ClaimedAttempt {
  query: Query;
  claim: Claim;
  paths: RunPaths;
  /** Interrupts the run. */
  controller: AbortController;
  onEvent(event: RunEvent): void;
  scriptedModel?: Model;
}

/**
 * Restores a run into its empty directories, runs it on the ordinary engine, and publishes how that ended. `rests` is
 * false for a run that was only interrupted for this worker's own reasons.
 */
export async function attemptClaimed(options: ClaimedAttempt): Promise<{ outcome: RunOutcome; rests: boolean }> {
  const { query, claim, paths, controller, onEvent, scriptedModel } = options;
  const { runId, checkpoint } = claim;
  const entries = await readJournal(query, runId, { upTo: checkpoint });
  makeRunDir(paths);
  const store = createStore(paths.store, entries);
  const attempt = new Attempt(paths, readHeader(store), { signal: controller.signal, onEvent, scriptedModel });
  // The last checkpoint comes after the engine has ended its own processes, and after any interrupt.
  const shell = createProcessShell({ runId: `${claim.epoch}-${runId}`, without: REPOSITORY_VARIABLES });
  let signal: AbortSignal | undefined = controller.signal;
  try {
    const disk = new Disk(paths, (argv, given) => shell.run(argv, { ...given, signal }));
    const made = await disk.restore(store, readDisk(query, runId, checkpoint), (text) => attempt.warn(text));
    signal = undefined;
    await addLaterCosts(query, { id: runId, checkpoint }, store);
    saveEntries(
      store,
      made.map((call) => ({ type: "worktree-ready", call })),
    );

    const saved = { inputs: readInputs(store), args: readArgs(store), settings: readSettings(store) };
    await attempt.launch({ ...saved, checkout: paths.clone });
    await finishRedo(attempt.git(), store, paths);
    const publisher = new Publisher({ destination: claim, store, disk, published: entries.length, controller });
    const outcome = await attempt.run(
      store,
      (enter) => (request) => enter({ ...request, hooks: publisher.hooksFor(request) }),
    );
    // The engine also stops for a request that a command on this machine left in the run's directory.
    const rests = outcome.status !== "interrupted" || claim.stopRequested || !controller.signal.aborted;
    await publisher.finish({ rest: rests });
    return { outcome, rests };
  } finally {
    await attempt.close();
    await shell.close();
    store.close();
  }
}
