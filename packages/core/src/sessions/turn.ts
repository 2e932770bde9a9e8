import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { Profile, Respond, Verdict } from "../base/model.ts";
import {
  isComplete,
  type Message,
  messageText,
  RESPOND,
  type TranscriptEntry,
  toolCalls,
  unjudgedAnswer,
} from "../base/transcript.ts";
import type { CallRecord, History } from "../journal/history.ts";
import { detailOf } from "../journal/read.ts";
import type { AnswerCheck } from "./answer.ts";
import { Repeats } from "./repeats.ts";

export interface Ask {
  profile: Profile;
  prompt: string;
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

/** After a failure with one of these codes there is nothing to go on from, so a resume sends the prompt again. */
const ASKS_AGAIN: ReadonlySet<string | undefined> = new Set(["answer-cut-off", "answer-missing", "answer-invalid"]);

const REMINDER =
  "Your turn ended without an answer. Call the respond tool now, with an answer that fits answer_schema.";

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
  #sinceReply: Message[] = [];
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
      if (entry.seq > askedAfter) this.add(detailOf(history.store, entry));
    }
  }

  get awaitsVerdict(): boolean {
    return this.#rule !== undefined && unjudgedAnswer(this.#sinceReply) !== undefined;
  }

  add({ message }: TranscriptEntry): void {
    this.fresh = false;
    if (!message) return;
    this.repeats.add(message);
    if (message.role === "assistant") this.#sinceReply = [];
    this.#sinceReply.push(message);
    if (message.role === "user") {
      if (message.steer === undefined) this.#messages++;
      this.#end = undefined;
    } else if (message.role === "assistant") {
      if (toolCalls(message).length > 0) this.#end = undefined;
      else if (isComplete(message)) this.#end = { text: messageText(message) };
      else this.#end = message.stopReason === "length" ? "cut off" : undefined;
    } else if (message.role === "toolResult" && message.toolName === RESPOND) {
      const verdict = message.details as Verdict | undefined;
      if (verdict?.accepted) this.#accepted ??= verdict;
      else if (verdict?.accepted === false) this.#problems.push(verdict.problem);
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

  /** The turn's result, or what to send next: a text, or `undefined` to let the agent go on. Throws if it has failed. */
  next(): { result: Json } | { send: string | undefined } {
    const { maxMisses, maxReminders } = this.#limits;
    if (this.#accepted) return { result: this.#accepted.answer };
    if (this.#problems.length >= maxMisses) {
      const message = `the answer missed the schema ${maxMisses} times, which is the limit: ${this.#problems.at(-1)}`;
      throw new WorkflowError("answer-invalid", message);
    }
    if (this.#messages === 0) return { send: this.#prompt };
    if (this.#end === undefined) return { send: undefined };
    if (this.#end === "cut off") throw cutOff();
    if (!this.#rule) return { result: this.#end.text };
    if (this.#messages <= maxReminders) return { send: REMINDER };
    throw new WorkflowError("answer-missing", "the answer did not call respond");
  }
}
