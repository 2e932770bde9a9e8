import type { Json } from "../../base/json.ts";
import type { ProviderFailure, Usage } from "../../base/model.ts";
import { effectOf, type ToolCall } from "../../base/transcript.ts";
import { refusedName } from "../program/calls.ts";
import { failure, unsupported } from "../program/identity.ts";
import { ProgramEnded } from "../program/link.ts";
import { type Aside, type Host, NAMESPACE, type News, type Session, type Step } from "../program/program.ts";
import { failureOf } from "./failures.ts";
import { CODEX } from "./identity.ts";
import {
  type Item,
  isCall,
  isFromModel,
  type Message,
  type RateLimits,
  textOf,
  type Used,
  userMessage,
} from "./protocol.ts";
import { InputRefused, type Server } from "./server.ts";

export interface Thread {
  id: string;
  model: string;
  effort?: string;
  tools: string[];
}

/** What it could do only with an environment, a server or a feature that is off. */
const UNCONFINED = ["commandExecution", "collabAgentToolCall", "webSearch", "imageView"];

export class CodexSession implements Session {
  /** Only a call of one of our tools holds it in a turn. */
  waits = true;
  readonly #server: Server;
  readonly #thread: Thread;
  readonly #host: Host;
  /** Set until the turn has ended. */
  #turn?: string;
  /** The calls that came before we had their results. */
  #early: Message[] = [];
  #limits?: RateLimits;
  /** The reply under way. */
  #items: Item[] = [];
  #compacting = false;

  constructor(server: Server, thread: Thread, host: Host) {
    this.#server = server;
    this.#thread = thread;
    this.#host = host;
  }

  get alive(): boolean {
    return this.#server.link.alive;
  }

  async next({ results, texts, images = [] }: News, aside: Aside): Promise<Step> {
    try {
      const input = [
        ...texts.map((text) => ({ type: "text", text })),
        ...images.map(({ mimeType, data }) => ({ type: "image", url: `data:${mimeType};base64,${data}` })),
      ];
      if (this.#turn === undefined) await this.#startTurn(input);
      else if (input.length > 0)
        await this.#server.call("turn/steer", { threadId: this.#thread.id, expectedTurnId: this.#turn, input });
      this.#server.link.putBack(this.#early.splice(0));
      return await this.#reply(results, aside);
    } catch (error) {
      if (error instanceof InputRefused) return this.#failed(failure(CODEX, "refused", error.message));

      if (!(error instanceof ProgramEnded)) throw error;
      return this.#failed(failure(CODEX, "unavailable", `the program ${error.message}`));
    }
  }

  close(): Promise<void> {
    return this.#server.link.close();
  }

  async #startTurn(input: object[]): Promise<void> {
    const { id: threadId, effort } = this.#thread;
    this.#turn = (await this.#server.call<{ turn: { id: string } }>("turn/start", { threadId, input, effort })).turn.id;
    // What comes before the turn is an echo of the conversation that it was given.
    while ((await this.#server.read()).method !== "turn/started");
  }

  async #reply(results: News["results"], aside: Aside): Promise<Step> {
    for (let mayRetry = true; ; ) {
      const message = await this.#server.read();
      const { method, params: { usage, turn } = {} } = message;
      if (method === "item/tool/call") {
        this.#answer(message, results);
      } else if (method === "rawResponse/completed") {
        if (!this.#compacting) return this.#finish(this.#usage(usage ?? {}));
        aside.spent(this.#usage(usage ?? {}));
      } else if (method === "error" && this.#items.some(isCall)) {
        // It would wait for the results of half a reply before it retries.
        return this.#failed(failure(CODEX, "unavailable", "the reply broke off"));
      } else if (method !== "turn/completed") {
        this.#note(message, aside);
      } else if (!turn?.error) {
        throw unsupported(CODEX, "ended a turn without reporting a reply");
      } else if (turn.error.message.includes("max_output_tokens")) {
        return { reply: { type: "reply", text: "", calls: [], end: "length" }, own: null, usage: this.#usage({}) };
      } else if (mayRetry && turn.error.codexErrorInfo === "contextWindowExceeded") {
        // It compacts at the start of the next turn.
        mayRetry = false;
        await this.#startTurn([]);
      } else {
        return this.#failed(failureOf(turn.error, this.#limits));
      }
    }
  }

  #note({ method, params: { item, rateLimits } = {} }: Message, aside: Aside): void {
    // A retry starts the reply afresh.
    if (method === "error") this.#items = [];
    if (rateLimits) this.#limits = rateLimits;
    if (!item) return;
    if (method === "rawResponseItem/completed" && isFromModel(item)) this.#items.push(item);
    if (UNCONFINED.includes(item.type)) throw unsupported(CODEX, `began a ${item.type}, which a run cannot confine`);
    if (item.type !== "contextCompaction") return;
    this.#compacting = method === "item/started";
    // A summary that OpenAI's server makes is encrypted, and is not reported.
    const summary = this.#items
      .splice(0)
      .filter(({ type }) => type === "message")
      .map(({ content }) => userMessage(`A summary of the conversation so far:\n\n${textOf(content)}`));

    if (!this.#compacting) aside.compacted(summary.length > 0 ? summary : null);
  }

  #answer(call: Message, results: News["results"]): void {
    const id = call.params?.callId ?? "";
    const result = results.get(id);
    if (!result) {
      // It would wait for us, and we for the reply.
      if (!this.#items.some(({ call_id }) => call_id === id))
        throw unsupported(CODEX, "called a tool without reporting the reply");
      this.#early.push(call);
      return;
    }
    const { text, images = [], isError } = result;
    const contentItems = [
      { type: "inputText", text },
      ...images.map(({ data, mimeType }) => ({ type: "inputImage", imageUrl: `data:${mimeType};base64,${data}` })),
    ];
    this.#server.link.send({ id: call.id, result: { success: !isError, contentItems } });
  }

  async #finish(usage: Usage): Promise<Step> {
    const items = this.#items.splice(0);
    const calls = items.filter(isCall).map((item) => this.#callOf(item));
    const text = items.flatMap((item) => (item.type === "message" ? textOf(item.content) : [])).join("\n\n");
    const isHeld = calls.some(({ name }) => this.#thread.tools.includes(name));
    const answered = isHeld ? undefined : await this.#awaitOutputs(calls.length);
    this.waits = isHeld || this.#turn === undefined;
    const end = calls.length > 0 || this.waits ? "complete" : "interim";
    return { reply: { type: "reply", text, calls, end }, own: items, usage, answered };
  }

  /**
   * Without calls, it waits for the end of the turn, or for the start of another reply. The last one is paid for and
   * whole, so nothing here may lose it.
   */
  async #awaitOutputs(calls: number): Promise<Map<string, string>> {
    const outputs = new Map<string, string>();
    const seen: Message[] = [];
    while (calls === 0 || outputs.size < calls) {
      const message = await this.#server.read().catch(() => undefined);
      const { method, params: { item, turn } = {} } = message ?? {};
      if (!message || (method === "turn/completed" && !turn?.error)) {
        this.#turn = undefined;
        return outputs;
      }
      seen.push(message);
      if (item?.call_id && item.output !== undefined) outputs.set(item.call_id, textOf(item.output));
      if (method === "turn/completed" || method === "rawResponse/completed" || method === "item/tool/call") break;
    }
    this.#server.link.putBack(seen);
    return outputs;
  }

  #callOf({ call_id: id = "", namespace, name = "", arguments: json, input = "" }: Item): ToolCall {
    const parsed = parse(json);
    const isRefused = this.#thread.tools.includes(name) && (namespace !== NAMESPACE || parsed === undefined);
    const shown = isRefused ? refusedName(name) : name;
    return { id, name: shown, input: parsed ?? { input: json ?? input }, effect: effectOf(shown) };
  }

  #failed(failure: ProviderFailure): Step {
    return { failure, usage: { ...this.#usage({}), refused: true } };
  }

  #usage(used: Used): Usage {
    const { inputTokens = 0, cachedInputTokens: cacheRead = 0, cacheWriteInputTokens: cacheWrite = 0 } = used;
    const input = Math.max(0, inputTokens - cacheRead - cacheWrite);
    const tokens = { input, output: used.outputTokens ?? 0, cacheRead, cacheWrite };
    const { model } = this.#thread;
    return { model: `codex/${model}`, ...tokens, cost: this.#host.price(`openai/${model}`, tokens) };
  }
}

function parse(json: string | undefined): Json | undefined {
  try {
    return json === undefined ? undefined : JSON.parse(json || "{}");
  } catch {
    return undefined;
  }
}
