import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { Conversation, Profile, ProviderFailure } from "../base/model.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import type { Slots } from "../engine/slots.ts";
import { workOf } from "../engine/work.ts";
import type { CallRecord } from "../journal/history.ts";
import { Conversations } from "./conversations.ts";
import { Gate } from "./gate.ts";
import { hooksFor } from "./hooks.ts";
import { Outages, type Wait } from "./outages.ts";
import { describeFailure } from "./provider-failure.ts";
import { type Ask, cutOff, Turn } from "./turn.ts";

export type { Ask };

/** Runs the turns of an attempt. */
export class Sessions {
  readonly #execution: Execution;
  readonly #slots: Slots;
  readonly #conversations: Conversations;
  readonly #gate: Gate;
  readonly #outages: Outages;

  constructor(execution: Execution) {
    this.#execution = execution;
    this.#slots = execution.slots(execution.settings.concurrency ?? LIMITS.turnsAtOnce);
    this.#conversations = new Conversations(execution);
    this.#gate = execution.service(Gate);
    this.#outages = execution.service(Outages);
  }

  async ask(scope: Scope, call: CallRecord, ask: Ask): Promise<Json> {
    const execution = this.#execution;
    const work = (): Promise<{ result: Json } | Wait> => {
      if (!execution.stopped) execution.emit({ type: "turn-started", id: call.id });
      const turn = (): Promise<{ result: Json } | Wait> => this.#work(scope, call, ask);
      return execution.paying(
        () => execution.host.shell.withPrivateGit?.(workOf(scope, { by: "agent" }), turn) ?? turn(),
      );
    };
    try {
      for (;;) {
        const done = await this.#slots.use(ask.signal, work, () => execution.journal.run(call));
        if ("result" in done) return done.result;
        // It waits without its slot, which a turn with another model may use.
        ask.onWait?.();
        await execution.pause(call, done, ask.signal);
      }
    } finally {
      if (ask.endProcesses) await this.#conversations.endProcesses(scope, call);
    }
  }

  /** No queued turn starts until the function that it returns is called. */
  hold(): () => void {
    return this.#slots.hold();
  }

  close(): Promise<void> {
    return this.#conversations.close();
  }

  /** Goes on with the turn for as long as one of its models answers. */
  async #work(scope: Scope, call: CallRecord, ask: Ask): Promise<{ result: Json } | Wait> {
    const { journal } = this.#execution;
    const turn = new Turn(journal, call, ask);
    let choice: Profile | Wait | undefined;
    let conversation: Conversation | undefined;
    try {
      let next = turn.next();
      for (; "send" in next; next = turn.next()) {
        // A saved answer is taken without a request, so nothing stands in its way.
        if (!turn.awaitsVerdict) this.#gate.check();
        choice ??= turn.awaitsVerdict ? ask.profile : this.#choose(scope, ask.profile);
        if ("until" in choice) return choice;
        conversation ??= await this.#open(scope, call, choice, turn);
        const reply = await conversation
          .send({ ...hooksFor(scope, call, ask, turn, choice.model), ...next.send })
          .catch((error: unknown) => {
            // Nothing is wrong with the turn, so no script may take this for its outcome.
            throw errorCode(error) === "agent-unsupported" ? this.#gate.stop(describeError(error)) : error;
          })
          .finally(() => this.#gate.leave(call));
        if (reply.stop === "length") throw cutOff();
        if (reply.stop === "end") {
          turn.ended(reply.text);
          continue;
        }
        this.#failed(choice.model, reply, call);
        choice = this.#choose(scope, ask.profile);
        await conversation.close();
        conversation = undefined;
      }
      if (conversation && ask.more) {
        await this.#conversations.keep(scope, call, choice as Profile, conversation);
        conversation = undefined;
      }
      return next;
    } finally {
      await conversation?.close();
      scope.workspace.touch();
    }
  }

  #choose({ seal }: Scope, profile: Profile): Profile | Wait {
    try {
      const choice = this.#outages.choose(profile.model, { isMeasured: seal !== undefined });
      return "until" in choice ? choice : { ...profile, ...choice };
    } catch (error) {
      throw this.#gate.stop(describeError(error));
    }
  }

  async #open(scope: Scope, call: CallRecord, profile: Profile, turn: Turn): Promise<Conversation> {
    try {
      return await this.#conversations.open(scope, call, profile, { fresh: turn.fresh });
    } catch (error) {
      // Nothing is wrong with the turn, so no script may take this for its outcome.
      throw this.#gate.stop(describeError(error));
    }
  }

  /** Throws unless the failure may pass. A script can catch only one that is this turn's own. */
  #failed(model: string, failure: ProviderFailure, call: CallRecord): void {
    if (failure.exhausted || failure.unavailable) {
      this.#outages.failed(model, failure, call);
      return;
    }
    const error = describeFailure(failure);
    throw failure.unauthorized ? this.#gate.stop(error) : new WorkflowError(error.code, error.message);
  }
}
