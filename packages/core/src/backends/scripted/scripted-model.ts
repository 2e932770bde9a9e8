import type { Json, JsonObject } from "../../base/json.ts";
import type {
  Conversation,
  ConversationOptions,
  Model,
  ProviderFailure,
  Reply,
  SendRequest,
  Usage,
} from "../../base/model.ts";
import { type Message, messageText, RESPOND, unjudgedAnswer } from "../../base/transcript.ts";
import { abortable } from "../../engine/signals.ts";

/** One request to the scripted model. */
export interface ScriptedRequest {
  /** The newest user message: the prompt, or a reminder to answer. */
  prompt: string;
  /** The user messages of the conversation so far, oldest first, with `prompt` last. */
  prompts: string[];
  /** The messages with which the user has steered this conversation so far. They are not among the prompts. */
  steers?: string[];
  profile: string;
  model: string;
  /** The call's `label`, or a typed step's name. */
  label?: string;
  /** Set when the turn wants an answer through `respond`. */
  schema?: Json;
  cwd: string;
  signal: AbortSignal;
}

/** What the model does with a request. Make one with `reply`, `raw`, `throws` or `usage`. */
export class ScriptedTurn {
  readonly does: { answer: Json } | { text: string } | { error: Error };
  readonly used: { tokens: number; cost: number };

  constructor(does: ScriptedTurn["does"], used: ScriptedTurn["used"] = { tokens: 0, cost: 0 }) {
    this.does = does;
    this.used = used;
  }
}

/** Any other value stands for `reply(value)`. */
export type ScriptedReply = ScriptedTurn | Json;
export type Replier = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;
/** A function of each request, or for each label or profile a function or a queue that is used up in order. */
export type Replies = Replier | Readonly<Record<string, Replier | readonly (ScriptedReply | Replier)[]>>;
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
  return new ScriptedTurn(toTurn(turn).does, { tokens, cost });
}

/** A model whose replies come from `replies`. It knows every model name, and needs no credentials. */
export function scriptedModel(replies: Replies): ScriptedModel {
  const replier = typeof replies === "function" ? replies : queuedReplies(replies);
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

export function queuedReplies(queues: Exclude<Replies, Replier>): Replier {
  const used = new Map<string, number>();
  return (request) => {
    const name = request.label !== undefined && Object.hasOwn(queues, request.label) ? request.label : request.profile;
    const queue = Object.hasOwn(queues, name) ? (queues[name] ?? []) : [];
    const index = used.get(name) ?? 0;
    used.set(name, index + 1);
    const next = typeof queue === "function" ? queue : queue[index];
    if (next === undefined) throw new Error(`no scripted reply ${index + 1} for ${request.label ?? name}; add one`);
    return typeof next === "function" ? next(request) : next;
  };
}

function converse({ cwd, profile, entries }: ConversationOptions, replier: Replier): Conversation {
  const messages = entries.flatMap(({ message }) => message ?? []);
  const userTexts = (steers: boolean): string[] =>
    messages.filter(({ role, steer }) => role === "user" && (steer !== undefined) === steers).map(messageText);

  async function send({ text, label, respond, signal, steers, beforeRequest, save }: SendRequest): Promise<Reply> {
    function say(message: Message, used?: Usage): void {
      save({ type: "message", message }, used);
      messages.push(message);
    }

    signal.throwIfAborted();
    if (text !== undefined) say({ role: "user", content: text });
    for (;;) {
      signal.throwIfAborted();
      const call = respond && unjudgedAnswer(messages);
      if (respond && call) {
        const verdict = respond.judge((call.arguments as JsonObject).answer);
        const content = verdict.accepted ? "Accepted." : verdict.problem;
        const isError = !verdict.accepted;
        say({ role: "toolResult", toolCallId: call.id, toolName: RESPOND, content, isError, details: verdict });
        if (verdict.accepted || verdict.final) return { stop: "end", text: "" };
        continue;
      }

      for (const steer of steers?.() ?? []) say({ role: "user", content: steer.text, steer: steer.id });
      await beforeRequest();
      signal.throwIfAborted();
      const { name, model } = profile;
      const prompts = userTexts(false);
      const where = { profile: name, model, label, schema: respond?.schema, cwd, signal };
      const request = { prompt: prompts.at(-1) ?? "", prompts, steers: userTexts(true), ...where };
      const { does, used } = toTurn(await abortable(replier(request), signal));
      const spent: Usage = { model, input: 0, output: used.tokens, cacheRead: 0, cacheWrite: 0, cost: used.cost };

      if ("error" in does) {
        const { message, exhausted = false, unavailable, unauthorized, retryAfterMs } = does.error as Failure;
        const refused = used.tokens === 0 && used.cost === 0;
        say(
          { role: "assistant", content: [], stopReason: "error", errorMessage: message },
          { ...spent, ...(refused && { refused }) },
        );
        return { stop: "error", message, exhausted, unavailable, unauthorized, retryAfterMs };
      }
      if ("text" in does || !respond) {
        const value = "text" in does ? does.text : does.answer;
        const said = typeof value === "string" ? value : JSON.stringify(value);
        say({ role: "assistant", content: [{ type: "text", text: said }], stopReason: "stop" }, spent);
        return { stop: "end", text: said };
      }
      const answer = { type: "toolCall", id: "scripted", name: RESPOND, arguments: { answer: does.answer } } as const;
      say({ role: "assistant", content: [answer], stopReason: "toolUse" }, spent);
    }
  }

  return { send, async close() {} };
}
