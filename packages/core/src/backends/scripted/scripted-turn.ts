import type { Image } from "../../base/images.ts";
import type { Json } from "../../base/json.ts";

/** One request to the scripted model. */
export interface ScriptedRequest {
  /** The newest user message: the prompt, or a reminder to answer. */
  prompt: string;
  /** The user messages of the conversation so far, oldest first, with `prompt` last. */
  prompts: string[];
  /** The messages with which the user has steered this conversation so far. They are not among the prompts. */
  steers?: string[];
  /** Those of the turn, as Base64. */
  images?: Image[];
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
  /** Runs first, in place of what an agent's tools would do. */
  readonly effect?: () => unknown;

  constructor(does: ScriptedTurn["does"], used: ScriptedTurn["used"] = { tokens: 0, cost: 0 }, effect?: () => unknown) {
    this.effect = effect;
    this.does = does;
    this.used = used;
  }
}

/** Any other value stands for `reply(value)`. */
export type ScriptedReply = ScriptedTurn | Json;
export type Replier = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;
/** A function of each request, or for each label or profile a function or a queue that is used up in order. */
export type Replies = Replier | Readonly<Record<string, Replier | readonly (ScriptedReply | Replier)[]>>;
