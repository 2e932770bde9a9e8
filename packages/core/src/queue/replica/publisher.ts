import type { Snapshot } from "@workflows/git";
import type { Store } from "@workflows/store";
import { abortable } from "../../engine/signals.ts";
import type { WorkspaceHooks } from "../../engine/workspace.ts";
import { type Checkpoint, type Cut, cutJournal, type DiskChanges, encode } from "./checkpoints.ts";
import type { Disk } from "./disk.ts";
import { Milestones } from "./milestones.ts";

/** Where checkpoints go. A write waits out an outage, and rejects when the run is no longer this worker's. */
export interface Destination {
  /** The number of the latest checkpoint. */
  readonly checkpoint: number;
  /** With `rest`, the run needs no worker afterwards. */
  write(checkpoint: Checkpoint, options?: { rest: boolean }): Promise<void>;
  /** Saves only what the requests in `cut` cost. */
  writeCosts(cut: Cut): Promise<void>;
}

export interface Publishing {
  destination: Destination;
  store: Store;
  disk: Disk;
  /** The last entry that the queue has. */
  published: number;
  /** Interrupts the run, as a checkpoint that fails does. */
  controller: AbortController;
}

/** An agent often removes a large file again before its turn ends, and a snapshot would keep it for good. */
const MID_TURN_BYTES = 10 * 1024 * 1024;

/**
 * Publishes a checkpoint before a script gets a call's outcome and before a turn's next request, so that no run builds
 * on work that only one worker has. The journal is read first and the disk after it, so the files are never older
 * than what the journal says of them. Only `finish` rejects, because no script may catch a fault of the queue.
 */
export class Publisher {
  readonly #options: Publishing;
  readonly #milestones: Milestones;
  /** The engine's latest snapshots, by the `run` call of a child or 0, with the last entry before each was begun. */
  readonly #snapshots = new Map<number, { snapshot: Snapshot; after: number }>();
  #published: number;
  /** The last entry whose costs the queue has, with or without a checkpoint. */
  #paid = 0;
  #publishing: Promise<void> = Promise.resolve();
  #failure?: { error: unknown };

  constructor(options: Publishing) {
    this.#options = options;
    this.#published = options.published;
    this.#milestones = new Milestones(options.store, options.published);
  }

  get published(): number {
    return this.#published;
  }

  hooksFor({ call, signal }: { call: number; signal: AbortSignal }): WorkspaceHooks {
    return {
      onSnapshot: (taking) => {
        const after = this.#milestones.update();
        void taking.then((snapshot) => snapshot && this.#snapshots.set(call, { snapshot, after }));
      },
      afterSnapshot: () => {
        this.#milestones.update();
        const { outcome } = this.#milestones;
        if (signal.aborted || this.#options.controller.signal.aborted || outcome <= this.#published) return undefined;
        return this.#inOrder(signal, async () => {
          if (outcome > this.#published) await this.#publish();
        });
      },
    };
  }

  beforeRequest(): Promise<void> {
    this.#milestones.update();
    return this.#catchUp(this.#milestones.progress);
  }

  /** Publishes the journal as it is now, if its files allow that, and otherwise its costs. */
  publishSoon(): Promise<void> {
    return this.#catchUp(this.#milestones.update());
  }

  /** Publishes how the attempt ended. Rejects with whatever made an earlier checkpoint fail. */
  async finish({ rest }: { rest: boolean }): Promise<void> {
    await this.#publishing;
    if (this.#failure) throw this.#failure.error;
    // An interrupted command may have written after its call gave up.
    this.#snapshots.clear();
    await this.#publish({ rest });
  }

  #catchUp(seq: number): Promise<void> {
    const { store, disk, destination, controller } = this.#options;
    return this.#inOrder(controller.signal, async () => {
      if (seq <= Math.max(this.#published, this.#paid)) return;
      const last = this.#milestones.update();
      const cut = cutJournal(store, this.#published);
      if (this.#milestones.disk <= this.#published) return this.#write(cut);
      // Whatever is wrong with the files may pass. If it does not, the checkpoint of the next outcome says so.
      const changes = await disk.changes(store, this.#fresh(), MID_TURN_BYTES).catch(() => undefined);
      if (changes) return this.#write(cut, changes);
      await destination.writeCosts(cut);
      this.#paid = last;
    });
  }

  async #publish(options?: { rest: boolean }): Promise<void> {
    const { store, disk, destination } = this.#options;
    this.#milestones.update();
    const cut = cutJournal(store, this.#published);
    const changes = await disk.changes(store, this.#fresh()).catch(async (error: unknown) => {
      await destination.writeCosts(cut);
      throw error;
    });
    await this.#write(cut, changes, options);
  }

  async #write(cut: Cut, changes?: DiskChanges, options?: { rest: boolean }): Promise<void> {
    const { destination } = this.#options;
    await destination.write(await encode(destination.checkpoint + 1, cut, changes), options);
    this.#published += cut.entries.length;
  }

  /** The engine's snapshots that are still true, which spare a checkpoint its own. */
  #fresh(): Map<number, Snapshot> {
    const fresh = [...this.#snapshots].filter(([, { after }]) => after >= this.#milestones.change);
    return new Map(fresh.map(([call, { snapshot }]) => [call, snapshot]));
  }

  /** Runs `step` after those before it. Resolves when it has ended, or `signal` has aborted. */
  #inOrder(signal: AbortSignal, step: () => Promise<void>): Promise<void> {
    const { controller } = this.#options;
    this.#publishing = this.#publishing
      .then(() => (controller.signal.aborted ? undefined : step()))
      .catch((error: unknown) => {
        this.#failure = { error };
        controller.abort();
      });
    return abortable(this.#publishing, signal).catch(() => {});
  }
}
