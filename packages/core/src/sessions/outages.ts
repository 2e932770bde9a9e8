import { OTHER_MODEL, WorkflowError } from "../base/errors.ts";
import type { ProviderFailure } from "../base/model.ts";
import type { Execution } from "../engine/execution.ts";
import type { CallRecord } from "../journal/history.ts";
import { describeFailure } from "./provider-failure.ts";

const SHORTEST_DELAY_MS = 5000;
const LONGEST_DELAY_MS = 15 * 60_000;

interface Outage {
  failure: ProviderFailure;
  /** When the model began to fail. */
  since: number;
  /** When it is worth asking again. */
  until: number;
}

export interface Wait {
  since: number;
  until: number;
  reason: string;
}

/** Which models are failing for a reason that passes. All turns share this, so that one refusal holds the others back. */
export class Outages {
  readonly #execution: Execution;
  readonly #byModel = new Map<string, Outage>();
  readonly #replaced = new WeakSet<Outage>();

  constructor(execution: Execution) {
    this.#execution = execution;
  }

  answered(model: string): void {
    this.#byModel.delete(model);
  }

  failed(model: string, failure: ProviderFailure, call: CallRecord): void {
    const now = this.#execution.clock.now();
    const outage = this.#byModel.get(model) ?? { failure, since: this.#waitingSince(call) ?? now, until: now };
    const lasted = now - outage.since;
    const { retryAfterMs } = failure;
    // Waiting as long again as it has lasted doubles the delay. A provider that keeps naming a short one is believed less.
    const delay =
      retryAfterMs === undefined
        ? Math.min(Math.max(lasted, SHORTEST_DELAY_MS), LONGEST_DELAY_MS)
        : Math.max(retryAfterMs, Math.min(lasted / 10, LONGEST_DELAY_MS), 1000);
    const until = Math.ceil(now + delay);
    if (until > outage.until) Object.assign(outage, { failure, until });
    this.#byModel.set(model, outage);
  }

  /**
   * The model to ask now, of a turn's own and the fallback, or else how long to wait. Throws when patience has run out.
   * No other model stands in for one that is measured, since its work would count as that one's.
   */
  choose(own: string, { isMeasured }: { isMeasured: boolean }): { model: string } | Wait {
    const { clock, patienceMs, settings } = this.#execution;
    const fallback = isMeasured ? undefined : settings.fallbackModel;
    const now = clock.now();
    const first = this.#byModel.get(own);
    if (!first || first.until <= now) return { model: own };
    const second = fallback === undefined ? first : this.#byModel.get(fallback);
    if (fallback !== undefined && (!second || second.until <= now)) {
      this.#announce(first, own, fallback);
      return { model: fallback };
    }

    const since = Math.max(first.since, second?.since ?? 0);
    const end = since + patienceMs;
    const next = second && second.until < first.until ? second : first;
    // A stated reset is not worth testing early, but a guess is, at the last moment.
    if (now >= end || (next.until > end && next.failure.retryAfterMs !== undefined))
      throw this.#giveUp(next, since, isMeasured);
    next.until = Math.min(next.until, end);
    return { since, until: next.until, reason: describeFailure(next.failure).message };
  }

  #announce(outage: Outage, own: string, fallback: string): void {
    if (this.#replaced.has(outage)) return;
    this.#replaced.add(outage);
    const message = `going on with ${fallback} until ${own} is back: ${outage.failure.message}`;
    this.#execution.emit({ type: "warning", message });
  }

  #giveUp({ failure, until }: Outage, since: number, isMeasured: boolean): WorkflowError {
    const { clock, patienceMs, settings } = this.#execution;
    const { code, message } = describeFailure(failure);
    const time = (at: number): string => new Date(at).toISOString().replace(/\.\d+/, "");
    const stated = failure.retryAfterMs !== undefined;
    const hours = Math.max(8, Math.ceil((until - clock.now()) / 3_600_000) + 1);
    const when = stated
      ? `it says to try again at ${time(until)}; `
      : patienceMs
        ? `this has lasted since ${time(since)}; `
        : "";
    const wait = patienceMs && !stated ? "a longer --patience" : `--patience ${hours}h`;
    const other =
      settings.fallbackModel === undefined && !isMeasured
        ? ", or go on meanwhile with --fallback-model <provider/id>"
        : "";
    const patience = `${patienceMs && !stated ? Math.max(24, Math.ceil(patienceMs / 1_800_000)) : hours}h`;
    const waiting = { purpose: "wait for the provider", flags: { patience } };
    const remedies = isMeasured ? [waiting] : [{ ...waiting, ifRepeated: true }, OTHER_MODEL];
    return new WorkflowError(code, `${message}\n${when}wait it out with ${wait}${other}`, { remedies });
  }

  /** A wait goes on across a kill or a change of worker. After an answer, or once the run has failed, it starts afresh. */
  #waitingSince({ id }: CallRecord): number | undefined {
    const { clock, journal, startSeq } = this.#execution;
    const pause = journal.read("pause", { call: id }).at(-1);
    if (!pause || pause.seq > startSeq) return undefined;
    const over = journal
      .read(["usage", "outcome"], { after: pause.seq })
      .some((entry) =>
        entry.type === "usage" ? entry.call === id && !entry.data.refused : entry.data.status === "failed",
      );
    // The time in which nothing held the run was no waiting.
    return over ? undefined : pause.data.since + Math.max(0, clock.now() - pause.data.until);
  }
}
