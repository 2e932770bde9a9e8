import type { ProviderFailure } from "../../base/model.ts";
import { effectOf, type ToolCall } from "../../base/transcript.ts";
import { refusedName } from "../program/calls.ts";
import { failure, unsupported } from "../program/identity.ts";
import { ProgramEnded } from "../program/link.ts";
import { type Aside, GO_ON, type News, type Session, type Step } from "../program/program.ts";
import type { Control } from "./control.ts";
import { givenUp, kindOf } from "./failures.ts";
import { CLAUDE_CODE } from "./identity.ts";
import { Meter } from "./meter.ts";
import {
  type ApiUsage,
  type Block,
  type ControlRequest,
  type Message,
  PREFIX,
  type StreamEvent,
  textOf,
} from "./protocol.ts";

/** The reply under way. */
interface Draft {
  content: Block[];
  usage: ApiUsage;
  stop?: string;
}

export class ClaudeSession implements Session {
  /** It may go on by itself after a reply without calls, as after an empty one. */
  waits = true;
  readonly #control: Control;
  readonly #meter: Meter;
  readonly #tools: string[];
  #model: string;
  /** The last reply made calls, so its turn has not ended. */
  #inTurn = false;
  /** The calls that came while their reply was still being written. */
  #early: ControlRequest[] = [];
  #draft?: Draft;
  #compacted = false;

  constructor(control: Control, model: string, tools: string[]) {
    this.#control = control;
    this.#meter = new Meter(control);
    this.#model = model;
    this.#tools = tools.map((name) => PREFIX + name);
  }

  get alive(): boolean {
    return this.#control.link.alive;
  }

  async next({ results, texts, images = [] }: News, aside: Aside): Promise<Step> {
    try {
      if (this.#inTurn) await this.#deliver(results, texts.length > 0);
      if (!this.#inTurn && this.waits) {
        const content = [
          ...images.map(({ mimeType, data }) => ({
            type: "image",
            source: { type: "base64", media_type: mimeType, data },
          })),
          ...(texts.length > 0 ? texts : [GO_ON]).map((text) => ({ type: "text", text })),
        ];
        // Without the mark, a leading slash would run a command, and an @ would attach a file.
        this.#control.link.send({ type: "user", client_composed: true, message: { role: "user", content } });
      }
      return await this.#reply(aside);
    } catch (error) {
      if (!(error instanceof ProgramEnded)) throw error;
      return this.#failed(failure(CLAUDE_CODE, "unavailable", `the program ${error.message}`), 0);
    }
  }

  close(): Promise<void> {
    return this.#control.link.close();
  }

  /** With `thenStop` the turn ends before its next request, so that a message can start another. */
  async #deliver(results: News["results"], thenStop: boolean): Promise<void> {
    const control = this.#control;
    control.link.putBack(this.#early.splice(0));
    for (;;) {
      const message = await control.read();
      if (message.type === "result") break;
      if (startsReply(message)) throw unsupported(CLAUDE_CODE, "sent a request that it was told to hold");
      if (message.type !== "control_request") continue;
      if (message.request.subtype === "hook_callback") {
        control.answer(message, thenStop ? { continue: false, stopReason: "Go on with the user's new message." } : {});
        if (thenStop) continue;
        return;
      }
      const id = message.request.message?.params?._meta?.["claudecode/toolUseId"];
      if (id === undefined) throw unsupported(CLAUDE_CODE, "called a tool without naming the call");
      const { text, images = [], isError } = results.get(id) ?? { text: "The call was not made.", isError: true };
      control.answerMcp(message, { result: { content: [{ type: "text", text }, ...images], isError } });
    }
    this.#inTurn = false;
  }

  async #reply(aside: Aside): Promise<Step> {
    let error: string | undefined;
    let resetsAt: number | undefined;
    let summaryIsNext = false;
    for (;;) {
      const message = await this.#control.read();
      if (message.type === "control_request") {
        if (message.request.subtype === "hook_callback") this.#control.answer(message, {});
        else this.#early.push(message);
      } else if (message.type === "stream_event") {
        const draft = this.#stream(message.event);
        if (draft) return this.#finish(draft, aside);
      } else if (message.type === "assistant") {
        if (message.error) error = message.error;
        else this.#draft?.content.push(...message.message.content);
      } else if (message.type === "user" && summaryIsNext) {
        summaryIsNext = false;
        aside.compacted(textOf(message.message.content));
      } else if (message.type === "rate_limit_event") {
        resetsAt = message.rate_limit_info.status === "rejected" ? message.rate_limit_info.resetsAt : undefined;
      } else if (message.type === "system") {
        if (message.subtype === "init") this.#assertTools(message.tools ?? []);
        if (message.subtype === "compact_boundary") [summaryIsNext, this.#compacted] = [true, true];
        const hopeless = message.subtype === "api_retry" && givenUp(message, resetsAt);
        if (hopeless) return this.#failed(hopeless, await this.#meter.newCost());
      } else if (message.type === "result") {
        if (!message.is_error) throw unsupported(CLAUDE_CODE, "ended a turn without streaming a reply");
        const text = message.result ?? message.errors?.join("; ") ?? "it gave no reason";
        const kind = kindOf({ error, error_status: message.api_error_status });
        return this.#failed(
          failure(CLAUDE_CODE, kind, text, kind === "exhausted" ? resetsAt : undefined),
          await this.#meter.newCost(),
        );
      }
    }
  }

  /** Gives the reply once it is whole. A retry starts another. */
  #stream({ type, message, delta, usage }: StreamEvent): Draft | undefined {
    if (type === "message_start" && message) {
      this.#draft = { content: [], usage: message.usage };
      this.#model = message.model;
    }
    const draft = this.#draft;
    if (draft && type === "message_delta") {
      const known = Object.entries(usage ?? {}).filter(([, count]) => count !== null);
      Object.assign(draft, { stop: delta?.stop_reason, usage: { ...draft.usage, ...Object.fromEntries(known) } });
    }
    return type === "message_stop" ? draft : undefined;
  }

  async #finish({ content, stop, usage: used }: Draft, aside: Aside): Promise<Step> {
    const cost = await this.#meter.newCost();
    if (!stop) return this.#failed(failure(CLAUDE_CODE, "unavailable", "the reply broke off"), cost);
    if (stop === "refusal") return this.#failed(failure(CLAUDE_CODE, "refused", "the model declined to answer"), cost);
    this.#draft = undefined;
    const usage = this.#meter.request(this.#model, used, cost);
    if (this.#compacted) aside.spent(await this.#meter.compaction(this.#model));
    this.#compacted = false;
    const end = stop === "max_tokens" || stop === "model_context_window_exceeded" ? "length" : "complete";
    const calls =
      end === "length" ? [] : content.filter(({ type }) => type === "tool_use").map((use) => this.#callOf(use));
    this.#inTurn = calls.length > 0;
    this.waits = end === "length" || this.#inTurn || !(await this.#goesOn());
    const reply = { type: "reply", text: textOf(content), calls, end: this.waits ? end : "interim" } as const;
    return { reply, own: { model: this.#model, content }, usage };
  }

  #callOf({ id = "", name = "", input = {} }: Block): ToolCall {
    const ours = this.#tools.includes(name) ? name.slice(PREFIX.length) : refusedName(name);
    return { id, name: ours, input, effect: effectOf(ours) };
  }

  /** Waits for the end of the turn, or for another reply. The last one is paid for and whole, so nothing here may lose it. */
  async #goesOn(): Promise<boolean> {
    for (const seen: Message[] = []; ; ) {
      const message = await this.#control.read().catch(() => undefined);
      if (!message || (message.type === "result" && !message.is_error)) return false;
      seen.push(message);
      if (!startsReply(message) && message.type !== "result" && message.type !== "control_request") continue;
      this.#control.link.putBack(seen);
      return true;
    }
  }

  #assertTools(active: string[]): void {
    const extra = active.filter((name) => !this.#tools.includes(name));
    const missing = this.#tools.filter((name) => !active.includes(name));
    if (extra.length > 0) throw unsupported(CLAUDE_CODE, `keeps ${extra.join(", ")} on, which a run cannot confine`);
    if (missing.length > 0)
      throw unsupported(CLAUDE_CODE, `withholds ${missing.join(", ")}; see whether its settings deny MCP tools`);
  }

  #failed(failure: ProviderFailure, cost: number): Step {
    const refused = this.#draft === undefined && cost === 0;
    const usage = this.#meter.request(this.#model, this.#draft?.usage ?? {}, cost);
    return { failure, usage: { ...usage, ...(refused && { refused }) } };
  }
}

function startsReply(message: Message): boolean {
  return message.type === "stream_event" && message.event.type === "message_start";
}
