import type { Json } from "../../base/json.ts";
import type {
  Conversation,
  ConversationOptions,
  Model,
  ProviderFailure,
  Reply,
  SendRequest,
  Usage,
} from "../../base/model.ts";
import { type AgentEvent, unjudgedAnswer } from "../../base/transcript.ts";
import { abortable } from "../../engine/signals.ts";
import { answerIn, endsTurn, promptOf, RESPOND, verdictResult } from "../shared/respond.ts";
import { ReplyQueues } from "./reply-queues.ts";
import { type Replier, type Replies, type ScriptedReply, ScriptedTurn } from "./scripted-turn.ts";

export { type Replier, type Replies, type ScriptedReply, type ScriptedRequest, ScriptedTurn } from "./scripted-turn.ts";

export type ScriptedModel = Model;

/** Gives `value` through `respond` when the turn has a schema, and otherwise as the reply's text. */
export function reply(value: unknown): ScriptedTurn {
  return new ScriptedTurn({ answer: value as Json });
}

/** Replies with this text, and does not call `respond`. */
export function raw(text: string): ScriptedTurn {
  return new ScriptedTurn({ text });
}

type Failure = Error & Partial<Omit<ProviderFailure, "stop">>;

/**
 * Fails as a provider does. An error whose `exhausted` is true stands for a rate limit or a quota, `unavailable` for an
 * outage, and `unauthorized` for refused credentials. Its `retryAfterMs` is the stated reset.
 */
export function throws(error: Error | string): ScriptedTurn {
  return new ScriptedTurn({ error: typeof error === "string" ? new Error(error) : error });
}

/** The same turn, reporting this many output tokens and this cost in US dollars. */
export function usage(turn: ScriptedReply, tokens: number, cost: number = 0): ScriptedTurn {
  const { does, effect } = toTurn(turn);
  return new ScriptedTurn(does, { tokens, cost }, effect);
}

/** The same turn, after `effect` has run, such as one that writes the files that the agent would. */
export function withSideEffect(turn: ScriptedReply, effect: () => unknown): ScriptedTurn {
  const { does, used, effect: earlier } = toTurn(turn);
  return new ScriptedTurn(does, used, async () => {
    await earlier?.();
    await effect();
  });
}

/** A model whose replies come from `replies`. It knows every model name, and needs no credentials. */
export function scriptedModel(replies: Replies): ScriptedModel {
  const replier = typeof replies === "function" ? replies : queuedReplies(new ReplyQueues(replies));
  return {
    lookUp: async () => ({ usable: true, priced: true }),
    defaultModel: async () => undefined,
    open: async (options) => converse(options, replier),
    async close() {},
  };
}

function toTurn(given: ScriptedReply): ScriptedTurn {
  return given instanceof ScriptedTurn ? given : reply(given);
}

export function queuedReplies(queues: ReplyQueues): Replier {
  return async (request) => {
    const name = queues.nameFor(request);
    const number = queues.used(name) + 1;
    const next = await queues.take(name, request);
    if (next === undefined) throw new Error(`no scripted reply ${number} for ${request.label ?? name}; add one`);
    return next;
  };
}

function converse({ cwd, profile, entries }: ConversationOptions, replier: Replier): Conversation {
  const events = entries.flatMap(({ event }) => event ?? []);
  const userTexts = (steers: boolean): string[] =>
    events.flatMap((event) => (event.type === "prompt" && (event.steer !== undefined) === steers ? event.text : []));

  async function send(given: SendRequest): Promise<Reply> {
    const { label, respond, signal, steers, beforeRequest, save } = given;
    function say(event: AgentEvent, used?: Usage): void {
      save({ event }, used);
      events.push(event);
    }

    signal.throwIfAborted();
    const text = promptOf(given);
    if (text !== undefined) say({ type: "prompt", text });
    for (;;) {
      signal.throwIfAborted();
      const call = respond && unjudgedAnswer(events);
      if (respond && call) {
        const verdict = respond.judge(answerIn(call.input));
        say(verdictResult(call, verdict));
        if (endsTurn(verdict)) return { stop: "end", text: "" };
        continue;
      }

      for (const steer of steers?.() ?? []) say({ type: "prompt", text: steer.text, steer: steer.id });
      await beforeRequest();
      signal.throwIfAborted();
      const { name, model } = profile;
      const prompts = userTexts(false);
      const where = { profile: name, model, label, schema: respond?.schema, cwd, signal };
      const request = {
        prompt: prompts.at(-1) ?? "",
        prompts,
        steers: userTexts(true),
        images: given.images,
        ...where,
      };
      const { does, used, effect } = toTurn(await abortable(replier(request), signal));
      if (effect) await abortable(effect(), signal);
      const spent: Usage = { model, input: 0, output: used.tokens, cacheRead: 0, cacheWrite: 0, cost: used.cost };

      if ("error" in does) {
        const { message, exhausted = false, unavailable, unauthorized, retryAfterMs } = does.error as Failure;
        const refused = used.tokens === 0 && used.cost === 0;
        say(
          { type: "reply", text: "", calls: [], end: "error", error: message },
          { ...spent, ...(refused && { refused }) },
        );
        return { stop: "error", message, exhausted, unavailable, unauthorized, retryAfterMs };
      }
      if ("text" in does || !respond) {
        const value = "text" in does ? does.text : does.answer;
        const said = typeof value === "string" ? value : JSON.stringify(value);
        say({ type: "reply", text: said, calls: [], end: "complete" }, spent);
        return { stop: "end", text: said };
      }
      const answer = { id: "scripted", name: RESPOND, input: { answer: does.answer }, effect: "answer" } as const;
      say({ type: "reply", text: "", calls: [answer], end: "complete" }, spent);
    }
  }

  return { send, async close() {} };
}
