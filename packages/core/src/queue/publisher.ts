import type { Store } from "@workflows/store";
import { abortable } from "../engine/signals.ts";
import type { EnterWorkspace } from "../engine/workspace.ts";
import type { Journal } from "../journal/journal.ts";
import { cutJournal, encode } from "./checkpoints.ts";
import type { Claim } from "./claim.ts";
import type { Disk } from "./disk.ts";
import { FreshSnapshot } from "./fresh-snapshot.ts";

export interface Publishing {
  claim: Claim;
  store: Store;
  disk: Disk;
  /** The last entry that the queue has. */
  published: number;
  /** Aborts when an outage is no longer waited out. */
  patience: AbortSignal;
  /** Must interrupt the run before it returns. */
  onFailure(): void;
}

/**
 * Publishes a checkpoint before a script gets a call's outcome, so that no run builds on work that only one worker has.
 * The journal is read first and the disk after it, so the files are never older than what the journal says of them.
 */
export class Publisher {
  readonly #options: Publishing;
  readonly #fresh = new FreshSnapshot();
  #published: number;
  #seen: number;
  #due = true;
  #publishing?: Promise<void>;
  #failure?: { error: unknown };

  constructor(options: Publishing) {
    this.#options = options;
    this.#published = options.published;
    this.#seen = options.published;
  }

  wrap(enter: EnterWorkspace): EnterWorkspace {
    return async (request) => {
      const workspace = await enter(request);
      if (workspace === request.outer) return workspace;
      const { journal, signal } = request;
      this.#fresh.watch(workspace, request);
      const snapshot = workspace.checkpoint.bind(workspace);
      const publish = (): Promise<void> | undefined => {
        const publishing = signal.aborted ? undefined : this.#publishIfDue(journal);
        return publishing && abortable(publishing, signal).catch(() => {});
      };
      workspace.checkpoint = () => snapshot()?.then(publish) ?? publish();
      return workspace;
    };
  }

  /** Publishes how the attempt ended. Rejects with whatever made an earlier checkpoint fail. */
  async finish({ rest }: { rest: boolean }): Promise<void> {
    await this.#publishing;
    if (this.#failure) throw this.#failure.error;
    // An interrupted command may have written after its call gave up.
    this.#fresh.forget();
    await this.#publish({ rest });
  }

  /** It never rejects, because no script may catch a fault of the queue. */
  #publishIfDue(journal: Journal): Promise<void> | undefined {
    if (this.#publishing || this.#failure) return this.#publishing;
    for (const { seq, type, call } of journal.store.read({ after: this.#seen })) {
      const ended = type === "call-succeeded" || type === "call-failed";
      // Opening a session costs nothing and changes nothing.
      if (ended && journal.calls.get(call)?.kind !== "session") this.#due = true;
      this.#seen = seq;
    }
    if (!this.#due) return undefined;
    this.#due = false;
    this.#publishing = this.#publish({ rest: false })
      .catch((error: unknown) => {
        this.#failure = { error };
        this.#options.onFailure();
      })
      .finally(() => {
        this.#publishing = undefined;
      });
    return this.#publishing;
  }

  async #publish({ rest }: { rest: boolean }): Promise<void> {
    const { claim, store, disk, patience } = this.#options;
    const cut = cutJournal(store, this.#published);
    const changes = await disk.changes(store, cut.entries, this.#fresh.snapshot);
    await claim.write(await encode(claim.checkpoint + 1, cut, changes), patience, { rest });
    this.#published += cut.entries.length;
  }
}
