import { REPOSITORY_VARIABLES } from "@workflows/git";
import { createStore } from "@workflows/store";
import type { Clock } from "../../base/clock.ts";
import type { Model } from "../../base/model.ts";
import { makeRunDir, type RunPaths } from "../../base/paths.ts";
import type { RunEvent } from "../../engine/events.ts";
import type { RunOutcome } from "../../inspect/outcome.ts";
import { saveEntries } from "../../journal/read.ts";
import { readArgs, readHeader, readInputs, readSettings } from "../../journal/saved-run.ts";
import { readSecrets } from "../../journal/secret-marks.ts";
import { finishRedo } from "../../redo/worktrees.ts";
import { Attempt } from "../../runs/attempt.ts";
import { Confinement } from "../../shell/confine/confinement.ts";
import { createProcessShell } from "../../shell/process-shell.ts";
import { addLaterCosts, readDisk, readJournal } from "../replica/checkpoints.ts";
import { Disk } from "../replica/disk.ts";
import { Publisher } from "../replica/publisher.ts";
import type { Query } from "../replica/query.ts";
import type { Claim } from "./claim.ts";
import { Relay } from "./messages.ts";

export interface ClaimedAttempt {
  query: Query;
  claim: Claim;
  paths: RunPaths;
  /** Interrupts the run. */
  controller: AbortController;
  onEvent(event: RunEvent): void;
  scriptedModel?: Model;
  clock?: Clock;
  /** Confines the run, whatever its settings say. */
  confine?: boolean;
}

export interface EndedAttempt {
  outcome: RunOutcome;
  /** False for a run that pauses, or that was only interrupted for this worker's own reasons. */
  rests: boolean;
  /** Runs the notify command for an ending that the queue has. */
  notify(): Promise<void>;
}

/** Coming back costs a clone and a set-up, which a shorter pause is not worth. */
const LEAVES_PAUSES_OVER_MS = 10_000;
/** What a person or the next worker must learn without waiting for the next outcome. */
const NEWS: ReadonlySet<RunEvent["type"]> = new Set(["spend", "question", "paused", "pause-ended"]);

/** Restores a run into its empty directories, runs it on the ordinary engine, and publishes how that ended. */
export async function attemptClaimed(options: ClaimedAttempt): Promise<EndedAttempt> {
  const { query, claim, paths, controller, onEvent, scriptedModel, clock } = options;
  const { runId, checkpoint } = claim;
  const entries = await readJournal(query, runId, { upTo: checkpoint });
  makeRunDir(paths);
  const store = createStore(paths.store, entries);
  // The last checkpoint comes after the engine has ended its own processes, and after any interrupt.
  const shell = createProcessShell({ runId: `${claim.epoch}-${runId}`, without: REPOSITORY_VARIABLES });
  let signal: AbortSignal | undefined = controller.signal;
  const confine = readSettings(store).confine || options.confine;
  const confinement = new Confinement(shell, paths, (text) => attempt.warn(text), { confine, project: paths.clone });
  const disk = new Disk(paths, (argv, given) => confinement.shell.run(argv, { ...given, signal }));
  const publisher = new Publisher({ destination: claim, store, disk, published: entries.length, controller });
  const attempt: Attempt = new Attempt(paths, readHeader(store), {
    signal: controller.signal,
    scriptedModel,
    clock,
    unattended: true,
    leavesPausesOverMs: LEAVES_PAUSES_OVER_MS,
    beforeRequest: () => publisher.beforeRequest(),
    onEvent(event) {
      if (NEWS.has(event.type)) void publisher.publishSoon();
      onEvent(event);
    },
  });
  const relaying = new AbortController();
  try {
    const made = await disk.restore(store, readDisk(query, runId, checkpoint), (text) => attempt.warn(text));
    signal = undefined;
    await addLaterCosts(query, { id: runId, checkpoint }, store);
    saveEntries(
      store,
      made.map((call) => ({ type: "worktree-ready", call })),
    );

    if (confine && !readSettings(store).confine) {
      saveEntries(store, [{ type: "settings", data: { ...readSettings(store), confine } }]);
    }
    const saved = { inputs: readInputs(store), args: readArgs(store), settings: readSettings(store) };
    await attempt.launch({ ...saved, checkout: paths.clone });
    await finishRedo(attempt.git(), store, paths);
    const relay = new Relay({ query, paths, store, publisher });
    await relay.pass(relaying.signal);
    void relay.follow(relaying.signal);
    const outcome = await attempt.run(
      store,
      (enter) => (request) => enter({ ...request, hooks: publisher.hooksFor(request) }),
    );
    relaying.abort();
    // The engine also stops for a request that a command on this machine left in the run's directory.
    const moves = outcome.status === "interrupted" && (controller.signal.aborted || outcome.pausedUntil !== undefined);
    const rests = !moves || claim.stopRequested;
    await publisher.finish({ rest: rests });
    return { outcome: readSecrets(store).mask(outcome), rests, notify: () => attempt.notified() };
  } finally {
    relaying.abort();
    await attempt.close();
    await shell.close();
    await confinement.close();
    store.close();
  }
}
