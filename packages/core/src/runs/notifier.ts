import { existsSync } from "node:fs";
import type { Store } from "@workflows/store";
import { type Clock, MINUTE_MS } from "../base/clock.ts";
import type { JsonObject } from "../base/json.ts";
import { stripVTControlCharacters } from "../base/on-demand.ts";
import type { Secrets } from "../base/secrets/secrets.ts";
import { oneLine } from "../base/text.ts";
import type { RunEvent } from "../engine/events.ts";
import type { RunOutcome } from "../inspect/outcome.ts";
import type { RunHeader } from "../journal/entries.ts";
import { readEntries } from "../journal/read.ts";
import { runAside } from "../shell/run-aside.ts";

export interface NotifierOptions {
  command: string;
  header: RunHeader;
  clock: Clock;
  warn(message: string): void;
}

const TIMEOUT_MS = 10_000;
const MESSAGE_CHARS = 300;
/** Pauses that follow each other this closely are one wait, be it a growing delay, a fan-out or a poll. */
const SAME_WAIT_MS = 10 * MINUTE_MS;

/** Runs the user's `--notify` command. Nothing that the command does can fail the run or hold up its work. */
export class Notifier {
  readonly #options: NotifierOptions;
  readonly #running: Promise<void>[] = [];
  #title: string;
  /** The title may hold a secret that the run learns only after it has started, from a file that it copies. */
  #secrets?: Secrets;

  constructor(options: NotifierOptions) {
    this.#options = options;
    this.#title = options.header.title;
  }

  /** The events come with their secrets masked. */
  observe(event: RunEvent, store: Store, secrets: Secrets): void {
    this.#secrets = secrets;
    if (event.type === "run-started") this.#title = event.title;
    if (event.type === "warning" && event.code === "slow") this.#send("slow", event.message);
    if (event.type === "question" && !event.again) {
      const { question } = event;
      const refused = question.violation === undefined ? "" : ` (the last answer did not fit: ${question.violation})`;
      this.#send("waiting", `${question.question}${refused}`, { question: question as object as JsonObject });
    }
    if (event.type === "paused" && event.long && this.#startsWait(store)) {
      const until = new Date(event.until).toISOString();
      this.#send("paused", `waiting until ${until}: ${event.reason}`, { until });
    }
  }

  /** Tells how the attempt ended, and resolves when no notify command runs any more. */
  async finish(outcome: RunOutcome | undefined, secrets: Secrets): Promise<void> {
    this.#secrets = secrets;
    if (outcome?.status === "finished") {
      const { report, exitCode, cost } = outcome;
      this.#send("finished", secrets.mask(report).find((line) => line.trim()) ?? "the run has finished", {
        exitCode,
        cost,
      });
    } else if (outcome?.status === "failed") {
      this.#send("failed", secrets.mask(outcome.error), { code: outcome.code ?? null, cost: outcome.cost });
    }
    await Promise.all(this.#running);
  }

  /** It goes by the journal, since a queued run spends each pause of a wait on another worker. */
  #startsWait(store: Store): boolean {
    const earlier = readEntries(store, "pause").slice(0, -1);
    return !earlier.some(({ data }) => data.long && data.until > this.#options.clock.now() - SAME_WAIT_MS);
  }

  #send(event: string, text: string, more?: JsonObject): void {
    const { command, header, clock, warn } = this.#options;
    const { runId, workflow } = header;
    const message = oneLine(stripVTControlCharacters(text).replace(/\p{Cc}/gu, " "), MESSAGE_CHARS);
    const title = this.#secrets?.mask({ label: this.#title }).label;
    const input = `${JSON.stringify({ event, runId, workflow, title, message, ...more })}\n`;
    const cwd = existsSync(header.cwd) ? header.cwd : "/";
    const sent = runAside(command, { cwd, input, timeoutMs: TIMEOUT_MS, clock }).then((problem) => {
      if (problem) warn(`the notify command failed for the event ${event}: ${problem}`);
    });
    this.#running.push(sent.catch(() => {}));
  }
}
