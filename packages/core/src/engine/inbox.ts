import { describeError } from "../base/errors.ts";
import type { TranscriptEntry } from "../base/transcript.ts";
import type { CallRecord } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { saveEntries } from "../journal/read.ts";
import type { RunEvent } from "./events.ts";
import { hasMessage, type Mailbox, messageEntry } from "./messages.ts";
import { abortable } from "./signals.ts";
import { readSteers, type Steer } from "./steers.ts";
import { Stop } from "./stop.ts";

interface Execution {
  readonly host: { mailbox?: Mailbox };
  readonly journal: Journal;
  readonly stopped?: Stop;
  stop(stop: Stop): void;
  emit(event: RunEvent): void;
}

/** Journals the messages for a run, and hands each to the call that it is for. */
export class Inbox {
  readonly #execution: Execution;
  readonly #askers = new Map<number, () => void>();
  /** The turn that is about to deliver a steer, by the steer's id. */
  readonly #claims = new Map<string, CallRecord>();

  constructor(execution: Execution) {
    this.#execution = execution;
  }

  /** Takes in what has arrived. After a stop, that is left for the next attempt. */
  collect(): void {
    const { host, journal, stopped } = this.#execution;
    if (stopped || !host.mailbox) return;
    try {
      for (const message of host.mailbox.read()) {
        if (!hasMessage(journal.store, message.id)) {
          journal.add(messageEntry(message), { sync: true });
          if (message.type === "answer") this.#askers.get(message.call)?.();
        }
        host.mailbox.remove(message.id);
      }
    } catch (error) {
      this.#execution.stop(new Stop({ status: "failed", error: describeError(error) }));
    }
  }

  /** Resolves when another answer to the question `call` has been journaled. */
  async nextAnswer(call: number, signal: AbortSignal): Promise<void> {
    try {
      await abortable(new Promise<void>((resolve) => this.#askers.set(call, resolve)), signal);
    } finally {
      this.#askers.delete(call);
    }
  }

  /** What `turn` must be told before its next request. No other turn gets these while it is open. */
  claim(turn: CallRecord): Pick<Steer, "id" | "text">[] {
    this.collect();
    const steers = readSteers(this.#execution.journal).filter((steer) => this.#isFor(steer, turn));
    for (const steer of steers) this.#claims.set(claimOf(steer, turn), turn);
    return steers.map(({ id, text }) => ({ id, text }));
  }

  /** Saves the message that carries a steer together with its delivery, so that no kill can part them. */
  saveDelivery({ id: call }: CallRecord, id: string, entry: TranscriptEntry): void {
    const steer = readSteers(this.#execution.journal).find((one) => one.id === id);
    saveEntries(this.#execution.journal.store, [
      { type: "transcript", call, detail: entry },
      { type: "steer-delivered", call, data: { id } },
    ]);
    if (steer) this.#execution.emit({ type: "steered", id: call, text: steer.text });
  }

  undelivered(): Steer[] {
    return readSteers(this.#execution.journal).filter(({ deliveredTo }) => deliveredTo.length === 0);
  }

  #isFor(steer: Steer, turn: CallRecord): boolean {
    const { call, all, deliveredTo } = steer;
    if (deliveredTo.some((id) => !all || this.#execution.journal.calls.get(id)?.parent === turn.parent)) return false;
    const claimant = this.#claims.get(claimOf(steer, turn));
    if (claimant?.state === "open") return claimant === turn;
    const target = this.#execution.journal.calls.get(call);
    if (!target || target === turn) return true;
    // Its turn ended first. The agents that worked beside that one are not meant, but the turn that follows it is.
    const follows = turn.previous === call || (turn.parent === target.parent && turn.startSeq > (target.endSeq ?? 0));
    return target.state !== "open" && follows;
  }
}

function claimOf({ id, all }: Steer, turn: CallRecord): string {
  return all ? `${id} ${turn.parent}` : id;
}
