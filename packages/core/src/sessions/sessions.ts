import { describeError, type SavedError, WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { Conversation, Profile, SendRequest } from "../base/model.ts";
import type { TranscriptEntry } from "../base/transcript.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import { Slots } from "../engine/slots.ts";
import { Stop } from "../engine/stop.ts";
import type { CallRecord } from "../journal/history.ts";
import { spendOf } from "../journal/totals.ts";
import { overBudget } from "./budget.ts";
import { IdleConversations } from "./conversations.ts";
import { type AnswerRule, ASKS_AGAIN, cutOff, Turn } from "./turn.ts";

export interface Ask {
  profile: Profile;
  prompt: string;
  answer?: AnswerRule;
  label?: string;
  /** Whether the conversation may get another turn. */
  more: boolean;
  signal: AbortSignal;
  /** Throws to fail the turn before its next request. */
  beforeRequest?(): void;
}

/** Runs the turns of an attempt. A conversation is a chain of `ask` calls, linked by `previous`. */
export class Sessions {
  readonly #execution: Execution;
  readonly #slots: Slots;
  readonly #idle = new IdleConversations();

  constructor(execution: Execution) {
    this.#execution = execution;
    this.#slots = new Slots(execution.settings.concurrency ?? LIMITS.turnsAtOnce);
  }

  ask(scope: Scope, call: CallRecord, ask: Ask): Promise<Json> {
    const execution = this.#execution;
    const take = (): Promise<Json> => {
      if (!execution.stopped) execution.emit({ type: "turn-started", id: call.id });
      return execution.paying(() => this.#take(scope, call, ask));
    };
    return this.#slots.use(ask.signal, take, () => execution.journal.run(call));
  }

  /** No queued turn starts until the function that it returns is called. */
  hold(): () => void {
    return this.#slots.hold();
  }

  close(): Promise<void> {
    return this.#idle.close();
  }

  async #take(scope: Scope, call: CallRecord, ask: Ask): Promise<Json> {
    const { journal } = this.#execution;
    const saved = journal.read("transcript", { call: call.id, details: true });
    const failures = journal.read("call-failed", { call: call.id });
    const askedAfter = failures.findLast(({ data }) => ASKS_AGAIN.has((data as SavedError).code))?.seq ?? 0;
    const turn = new Turn(ask.prompt, ask.answer);
    for (const { seq, detail } of saved) if (seq > askedAfter) turn.add(JSON.parse(detail as string));

    const idleKey = (last: number | undefined): string => JSON.stringify([last, scope.workspace.cwd, ask.profile]);
    let conversation = saved.length === 0 ? this.#idle.take(idleKey(call.previous)) : undefined;
    let next: ReturnType<Turn["next"]> | undefined;
    try {
      for (next = turn.next(); "send" in next; next = turn.next()) {
        this.#checkGate();
        conversation ??= await this.#open(scope, call, ask.profile);
        const reply = await conversation.send({ ...this.#hooks(call, ask, turn), text: next.send });
        if (reply.stop === "length") throw cutOff();
        if (reply.stop === "error") throw this.#providerError(reply);
        turn.ended(reply.text);
      }
      return next.result;
    } finally {
      scope.workspace.touch();
      if (conversation && ask.more && next && "result" in next) await this.#idle.keep(idleKey(call.id), conversation);
      else await conversation?.close();
    }
  }

  async #open({ workspace }: Scope, call: CallRecord, profile: Profile): Promise<Conversation> {
    const { journal, host } = this.#execution;
    const turns = [call.id];
    for (let turn = call; turn.previous; turn = journal.calls.get(turn.previous) as CallRecord)
      turns.push(turn.previous);
    const entries = turns
      .reverse()
      .flatMap((id) => journal.read("transcript", { call: id, details: true }))
      .map(({ detail }): TranscriptEntry => JSON.parse(detail as string));
    const { cwd, worktree } = workspace;
    try {
      const model = await host.models.load();
      return await model.open({ cwd, checkout: worktree?.repository, profile, entries, shell: host.shell });
    } catch (error) {
      // Nothing is wrong with the turn, so no script may take this for its outcome.
      throw this.#stop(describeError(error));
    }
  }

  #hooks(call: CallRecord, ask: Ask, turn: Turn): SendRequest {
    const execution = this.#execution;
    return {
      label: ask.label,
      respond: turn.respond,
      signal: ask.signal,
      beforeRequest: () => {
        this.#checkGate();
        ask.beforeRequest?.();
      },
      save(entry, usage) {
        execution.journal.saveTranscript(call, entry, usage);
        turn.add(entry);
        if (!usage) return;
        execution.emit({ type: "spend", ...spendOf(execution.journal.totals) });
      },
      onTool: (description) => execution.emit({ type: "tool", id: call.id, description }),
    };
  }

  #checkGate(): void {
    const { stopped, journal, settings } = this.#execution;
    if (stopped) throw stopped;
    const problem = overBudget(journal.totals, settings.budget);
    if (problem) throw this.#stop(problem);
  }

  #providerError({ message, exhausted }: { message: string; exhausted: boolean }): Error {
    if (!exhausted) return new WorkflowError("provider-error", `the provider failed: ${message}`);
    return this.#stop({
      code: "provider-exhausted",
      message: `the provider's rate limit or quota is reached: ${message}`,
    });
  }

  /** Closes the gate at once, and not only when the turn has unwound. */
  #stop(error: SavedError): Stop {
    const stop = Stop.failure(error);
    this.#execution.stop(stop);
    return stop;
  }
}
