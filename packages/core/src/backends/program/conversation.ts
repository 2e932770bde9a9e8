import { WorkflowError } from "../../base/errors.ts";
import type { Conversation, ConversationOptions, Reply, SendRequest, Usage } from "../../base/model.ts";
import {
  type AgentEvent,
  INTERRUPTED,
  openCalls,
  type ToolCall,
  type ToolResult,
  type TranscriptEntry,
  unjudgedAnswer,
} from "../../base/transcript.ts";
import { abortable, childController } from "../../engine/signals.ts";
import { describeCall, remarkOn } from "../shared/calls.ts";
import type { LentTool, ToolOutput } from "../shared/lent-tool.ts";
import { endsTurn, promptOf, RESPOND_TOOL } from "../shared/respond.ts";
import { failedCall, judgeCall, runCall } from "./calls.ts";
import { historyOf, type State, textFor } from "./history.ts";
import { instructionsFor } from "./instructions.ts";
import { GO_ON, type Host, type News, type Program, type Session, type Step } from "./program.ts";

interface Parts {
  /** The two parts of the model's reference. */
  agent: string;
  model: string;
  program: Program;
  host: Host;
  tools: LentTool[];
  /** Called with `true` when a send has left the program running, and with `false` once that is no longer so. */
  onIdle(conversation: ProgramConversation, idle: boolean): void;
}

const SCHEMA = "When your work is done, hand in your answer through the respond tool. It must fit this JSON Schema.";
const NO_SCHEMA = "From here on there is no answer_schema, so reply in text.";

/** A conversation with a program, one request at a time. Each session starts from the saved entries alone. */
export class ProgramConversation implements Conversation {
  readonly #options: ConversationOptions;
  readonly #parts: Parts;
  readonly #entries: TranscriptEntry[];
  readonly #closed = new AbortController();
  #session?: Session;
  /** What has been saved since the session last heard from us. */
  #news: News = { results: new Map(), texts: [] };
  /** The schema that the session was told last, as JSON. Empty when it is to be told again. */
  #schema?: string;
  #running?: Promise<Reply>;

  constructor(options: ConversationOptions, parts: Parts) {
    this.#options = options;
    this.#parts = parts;
    this.#entries = [...options.entries];
  }

  async send(request: SendRequest): Promise<Reply> {
    if (this.#running) throw new Error("a conversation takes one send at a time");
    const { controller, release } = childController(request.signal, this.#closed.signal);
    this.#parts.onIdle(this, false);
    this.#running = this.#converse({ ...request, signal: controller.signal });
    let reply: Reply | undefined;
    try {
      reply = await this.#running;
      return reply;
    } finally {
      release();
      this.#running = undefined;
      if (reply?.stop === "end" && this.#session) this.#parts.onIdle(this, true);
      else await this.endSession();
    }
  }

  /** The next send starts another. */
  async endSession(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    this.#parts.onIdle(this, false);
    await session?.close();
  }

  async close(): Promise<void> {
    this.#closed.abort(new WorkflowError("conversation-closed", "the session was closed"));
    await this.#running?.catch(() => {});
    await this.endSession();
  }

  async #converse(request: SendRequest): Promise<Reply> {
    const { signal, respond } = request;
    signal.throwIfAborted();
    const text = promptOf(request);
    const saved = text === undefined && respond ? unjudgedAnswer(this.#events) : undefined;
    const ended = saved !== undefined && (await this.#runCalls([saved], request));
    for (const call of openCalls(this.#events)) this.#save(request, failedCall(call, INTERRUPTED));
    if (ended) return { stop: "end", text: "" };
    if (text !== undefined) this.#save(request, { type: "prompt", text });
    if (request.text !== undefined) this.#news.images = request.images;
    if (respond && request.text !== undefined) this.#schema = "";

    for (;;) {
      const step = await this.#request(request);
      if ("failure" in step) {
        const { failure, usage } = step;
        this.#save(request, { type: "reply", text: "", calls: [], end: "error", error: failure.message }, usage);
        return failure;
      }
      const { reply, own, usage, answered } = step;
      this.#save(request, reply, usage, reply.end === "length" ? undefined : { own });
      if (reply.end === "length") return { stop: "length" };
      if (reply.end === "interim") continue;
      if (reply.calls.length === 0 || (await this.#runCalls(reply.calls, request, answered)))
        return { stop: "end", text: reply.text };
    }
  }

  async #request(request: SendRequest): Promise<Step> {
    const { signal, respond } = request;
    signal.throwIfAborted();
    const session = this.#session?.alive ? this.#session : await this.#start(request);
    const steers = session.waits ? (request.steers?.() ?? []) : [];
    for (const { id, text } of steers) this.#save(request, { type: "prompt", text, steer: id });
    await request.beforeRequest();
    signal.throwIfAborted();

    const news = this.#news;
    this.#news = { results: new Map(), texts: [] };
    const schema = respond && JSON.stringify(respond.schema);
    if (session.waits && schema !== this.#schema) {
      news.texts.push(schema ? `${SCHEMA}\n<answer_schema>\n${schema}\n</answer_schema>` : NO_SCHEMA);
      this.#schema = schema;
    }
    const step = session.next(news, {
      compacted: (summary) => {
        this.#save(request, undefined, undefined, { summary });
        // A summary need not keep the schema word for word.
        this.#schema &&= "";
      },
      spent: (usage) => this.#save(request, undefined, usage),
    });
    return abortable(step, signal);
  }

  async #start({ signal, images }: SendRequest): Promise<Session> {
    await this.endSession();
    const { agent, model, program, host } = this.#parts;
    const { past, unanswered } = historyOf(this.#entries, agent, model);
    const [tools, instructions] = [[...this.#parts.tools, RESPOND_TOOL], instructionsFor(this.#options)];
    const { thinking } = this.#options.profile;
    this.#session = await program.start({ model, thinking, instructions, tools, past, signal }, host);
    this.#news = { results: new Map(), texts: unanswered.length > 0 ? unanswered : [GO_ON], images };
    this.#schema = undefined;
    return this.#session;
  }

  /** Gives whether a verdict has ended the turn. That is saved last, since a kill would otherwise lose the other calls. */
  async #runCalls(calls: ToolCall[], request: SendRequest, answered?: Map<string, string>): Promise<boolean> {
    let ended = false;
    for (const call of calls.toSorted((a, b) => Number(a.effect === "answer") - Number(b.effect === "answer"))) {
      request.signal.throwIfAborted();
      request.onTool?.(describeCall(call.name, call.input));
      const text = answered?.get(call.id);
      let outcome: ToolResult & ToolOutput;
      if (text !== undefined) outcome = { ...failedCall(call, text), isError: false };
      else if (call.effect === "answer") outcome = judgeCall(call, request, ended);
      else outcome = await runCall(call, this.#parts.tools, request.signal);
      const { images, ...result } = outcome;
      result.remark = remarkOn(result, request);
      this.#save(request, result);
      this.#news.results.set(call.id, { text: textFor(result), images, isError: result.isError });
      ended ||= endsTurn(result.verdict);
    }
    return ended;
  }

  get #events(): AgentEvent[] {
    return this.#entries.flatMap(({ event }) => event ?? []);
  }

  #save(request: SendRequest, event: AgentEvent | undefined, usage?: Usage, state?: Omit<State, "model">): void {
    const { agent, model } = this.#parts;
    const entry: TranscriptEntry = { event, checkpoint: state && { agent, state: { model, ...state } } };
    request.save(entry, usage);
    this.#entries.push(entry);
    if (event?.type === "prompt") this.#news.texts.push(event.text);
  }
}
