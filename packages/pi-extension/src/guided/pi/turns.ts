import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { TurnOutcome } from "../machine/moves.ts";
import { piRetryDelayMs } from "./saved-settings.ts";

const POLL_MS = 10;
/** Pi restarts a run from a timer of its own. This is the time that it gets to do so. */
const RESTART_MS = 400;
/** Pi 0.73 tells extensions nothing when a compaction fails. */
const COMPACTION_LIMIT_MS = 180_000;
const ESCAPE_KEYS = ["\x1b", "\x1b[27u", "\x1b[27;1u"];

/** `outcome` is missing when Pi was busy with something other than an agent run. */
type OnSettled = (ctx: ExtensionContext, outcome: TurnOutcome | undefined) => Promise<void>;
type OnAgentSettled = (
  name: "agent_settled",
  handler: (event: { aborted?: boolean }, ctx: ExtensionContext) => Promise<void>,
) => void;

/**
 * Tells when the agent has really stopped: after Pi's own retries, compaction and queued messages. Current Pi says so
 * with `agent_settled`. Pi 0.73 has no such event and looks idle between retries, so there we watch and wait.
 */
export class Turns {
  readonly #onSettled: OnSettled;
  #running = false;
  #outcome: TurnOutcome | undefined;
  #errors = 0;
  #signal: AbortSignal | undefined;
  #compaction: AbortSignal | undefined;
  #watch = new AbortController();

  constructor(pi: ExtensionAPI, onSettled: OnSettled) {
    this.#onSettled = onSettled;
    pi.on("agent_start", (_event, ctx) => {
      this.#watch.abort();
      this.#running = true;
      this.#compaction = undefined;
      this.#signal = ctx.signal;
    });
    pi.on("agent_end", ({ messages }, ctx) => {
      const reasons = messages.flatMap((message) => (message.role === "assistant" ? message.stopReason : []));
      const last = reasons.at(-1);
      if (last === "aborted" || this.#signal?.aborted) this.#outcome = "aborted";
      else this.#outcome = last === "stop" || last === "toolUse" ? "clean" : "failed";
      this.#errors = last === "error" ? (reasons.length > 1 ? 0 : this.#errors) + 1 : 0;
      this.#settleWhenIdle(ctx, this.#errors > 0 ? piRetryDelayMs(ctx.cwd, this.#errors) + RESTART_MS : 0);
    });
    (pi.on as unknown as OnAgentSettled)("agent_settled", ({ aborted }, ctx) => this.#settle(ctx, aborted));
    pi.on("session_before_compact", ({ signal }) => {
      if (this.#running) this.#compaction = signal;
    });
    pi.on("session_compact", () => {
      this.#compaction = undefined;
    });
    pi.on("session_shutdown", () => {
      this.#running = false;
      this.#watch.abort();
    });
  }

  /** When this is true, `onSettled` will be called. */
  busy(ctx: ExtensionContext): boolean {
    if (!this.#running && !ctx.isIdle()) {
      this.#running = true;
      this.#settleWhenIdle(ctx, 0);
    }
    return this.#running;
  }

  #settleWhenIdle(ctx: ExtensionContext, delayMs: number): void {
    this.#watch.abort();
    this.#watch = new AbortController();
    const { signal } = this.#watch;
    if (delayMs > 0) {
      // Esc cancels the retry of Pi 0.73 without any event, and must cancel ours with it.
      const stopListening = ctx.ui.onTerminalInput((key) => {
        if (ESCAPE_KEYS.includes(key) && ctx.isIdle()) void this.#settle(ctx, true);
        return undefined;
      });
      signal.addEventListener("abort", stopListening);
    }
    this.#idle(ctx, delayMs, signal).then(
      () => this.#settle(ctx),
      () => {}, // A new run, `agent_settled` or the end of the session came first.
    );
  }

  async #idle(ctx: ExtensionContext, delayMs: number, signal: AbortSignal): Promise<void> {
    await sleep(delayMs + POLL_MS, undefined, { signal });
    if (this.#compaction) {
      const limit = Date.now() + COMPACTION_LIMIT_MS;
      while (this.#compaction?.aborted === false && Date.now() < limit) await sleep(POLL_MS, undefined, { signal });
      if (this.#compaction?.aborted) this.#outcome = "aborted";
      await sleep(RESTART_MS, undefined, { signal });
    }
    while (!ctx.isIdle()) await sleep(POLL_MS, undefined, { signal });
  }

  async #settle(ctx: ExtensionContext, aborted = false): Promise<void> {
    if (!this.#running) return;
    const outcome = aborted ? "aborted" : this.#outcome;
    this.#watch.abort();
    this.#running = false;
    this.#errors = 0;
    this.#outcome = undefined;
    await this.#onSettled(ctx, outcome);
  }
}
