import { WorkflowError } from "../base/errors.ts";
import type { Image } from "../base/images.ts";
import type { Json } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { Profile, Respond, SendRequest } from "../base/model.ts";
import { type AgentEvent, type TranscriptEntry, unjudgedAnswer, type Verdict } from "../base/transcript.ts";
import type { CallRecord, History } from "../journal/history.ts";
import { transcriptOf } from "../journal/transcript.ts";
import type { AnswerCheck } from "./answer.ts";
import { Repeats } from "./repeats.ts";

export interface Ask {
  profile: Profile;
  prompt: string;
  images?: Image[];
  answer?: AnswerRule;
  label?: string;
  /** Whether the conversation may get another turn. */
  more: boolean;
  /** However the turn ends, everything that the conversation's agent has started ends before it. */
  endProcesses?: boolean;
  signal: AbortSignal;
  /** Throws to fail the turn before its next request. */
  beforeRequest?(): void;
  /** The turn starts to wait for the provider. */
  onWait?(): void;
}

export interface AnswerRule {
  schema: Json;
  check: AnswerCheck;
  /** How many reminders and refused answers the agent may recover from, counted together. */
  maxRepairs?: number;
}

// Error answer-invalid: The model's answers kept missing the schema.
// Error answer-missing: The model never gave its structured answer.
/** After a failure with one of these codes there is nothing to go on from, so a resume sends the prompt again. */
const ASKS_AGAIN: ReadonlySet<string | undefined> = new Set(["answer-cut-off", "answer-missing", "answer-invalid"]);

export function cutOff(): WorkflowError {
  return new WorkflowError("answer-cut-off", "the answer stopped at the model's length limit; a resume asks again");
}

/** Where one turn stands. It is derived from the turn's entries alone, so its limits hold across resumes. */
export class Turn {
  readonly repeats: Repeats = new Repeats();
  /** Whether it has no entry, also from before it was asked again. */
  fresh = true;
  readonly #prompt: string;
  readonly #rule?: AnswerRule;
  #messages = 0;
  #sinceReply: AgentEvent[] = [];
  #problems: string[] = [];
  #accepted?: { answer: Json };
  #end?: { text: string } | "cut off";

  constructor(history: History, call: CallRecord, { prompt, answer }: Ask) {
    this.#prompt = prompt;
    this.#rule = answer;
    const failures = history.read("call-failed", { call: call.id });
    const askedAfter = failures.findLast(({ data }) => ASKS_AGAIN.has(data.code))?.seq ?? 0;
    for (const entry of history.read("transcript", { call: call.id, details: true })) {
      this.fresh = false;
      if (entry.seq > askedAfter) this.add(transcriptOf(history.store, entry));
    }
  }

  get awaitsVerdict(): boolean {
    return this.#rule !== undefined && unjudgedAnswer(this.#sinceReply) !== undefined;
  }

  add({ event }: TranscriptEntry): void {
    this.fresh = false;
    if (!event) return;
    this.repeats.add(event);
    if (event.type === "reply") this.#sinceReply = [];
    this.#sinceReply.push(event);
    if (event.type === "prompt") {
      if (event.steer === undefined) this.#messages++;
      this.#end = undefined;
    } else if (event.type === "reply") {
      if (event.calls.length > 0) this.#end = undefined;
      else if (event.end === "complete") this.#end = { text: event.text };
      else this.#end = event.end === "length" ? "cut off" : undefined;
    } else if (event.verdict?.accepted) {
      this.#accepted ??= event.verdict;
    } else if (event.verdict) {
      this.#problems.push(event.verdict.problem);
    }
  }

  ended(text: string): void {
    this.#end = { text };
  }

  get #limits(): { maxMisses: number; maxReminders: number } {
    const repairs = this.#rule?.maxRepairs;
    if (repairs === undefined) return { maxMisses: LIMITS.schemaMisses, maxReminders: LIMITS.reminders };
    const reminders = Math.max(0, this.#messages - 1);
    return { maxMisses: Math.max(1, repairs + 1 - reminders), maxReminders: repairs - this.#problems.length };
  }

  get respond(): Respond | undefined {
    if (!this.#rule) return undefined;
    const { schema, check } = this.#rule;
    const judge = (answer: unknown): Verdict => {
      const checked = check(answer);
      return checked.accepted ? checked : { ...checked, final: this.#problems.length + 1 >= this.#limits.maxMisses };
    };
    return { schema, judge };
  }

  /** The turn's result, or what to send next, which may be nothing but to let the agent go on. Throws if it has failed. */
  next(): { result: Json } | { send: Pick<SendRequest, "text" | "remind"> } {
    const { maxMisses, maxReminders } = this.#limits;
    if (this.#accepted) return { result: this.#accepted.answer };
    if (this.#problems.length >= maxMisses) {
      const message = `the answer missed the schema ${maxMisses} times, which is the limit: ${this.#problems.at(-1)}`;
      throw new WorkflowError("answer-invalid", message);
    }
    if (this.#messages === 0) return { send: { text: this.#prompt } };
    if (this.#end === undefined) return { send: {} };
    if (this.#end === "cut off") throw cutOff();
    if (!this.#rule) return { result: this.#end.text };
    if (this.#messages <= maxReminders) return { send: { remind: true } };
    throw new WorkflowError("answer-missing", "the answer did not call respond");
  }
}
