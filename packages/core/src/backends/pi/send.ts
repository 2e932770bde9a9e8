import type { AgentSession, AgentSessionEvent, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { Reply, SendRequest, Usage } from "../../base/model.ts";
import { type ModelReply, type ToolResult as Result, unjudgedAnswer } from "../../base/transcript.ts";
import { describeCall, remarkOn } from "../shared/calls.ts";
import { ANSWERED, answerIn, endsTurn, NO_SCHEMA, promptOf, RESPOND } from "../shared/respond.ts";
import { eventIn } from "./entries.ts";
import { providerError } from "./provider-error.ts";
import { Recovery } from "./recovery.ts";
import { verdictResult } from "./respond-tool.ts";
import type { HttpResponse } from "./retry-after.ts";
import { outsidePi } from "./scope.ts";
import { CONTINUE } from "./session.ts";
import { type PiTranscript, type ToolResult, usageOf } from "./transcript.ts";

type ToolResultMessage = Extract<AgentSession["messages"][number], { role: "toolResult" }>;

/**
 * One send. Pi turns whatever is thrown inside it into a failed message and carries on, so a hook's error is kept
 * here, Pi is aborted, and the error is thrown once Pi is idle.
 */
export class Send {
  readonly request: SendRequest;
  readonly #session: AgentSession;
  readonly #transcript: PiTranscript;
  readonly #recovery: Recovery;
  #halted?: { reason: unknown };
  #savesNoMore = false;
  #requested = false;
  #judged = false;
  /** Pi's own idea of the last reply can be that of an earlier send. */
  #last?: ModelReply;
  #compactionError?: string;
  #response?: HttpResponse;
  /** Whether a halt came before a tool other than `respond` had ended. */
  #workCut = false;

  constructor(session: AgentSession, transcript: PiTranscript, request: SendRequest) {
    this.#session = session;
    this.#transcript = transcript;
    this.#recovery = new Recovery(session, transcript);
    this.request = request;
  }

  get ended(): boolean {
    return this.#judged || (this.#last?.end === "complete" && this.#last.calls.length === 0);
  }

  async run(): Promise<Reply> {
    const { signal } = this.request;
    const abort = (): void => this.halt(signal.reason);
    signal.addEventListener("abort", abort);
    let failure: string | undefined;
    try {
      await this.#converse();
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error);
    }
    this.flush();
    signal.removeEventListener("abort", abort);
    if (this.#savesNoMore) this.#transcript.dropUnsaved();
    if (this.#halted) throw this.#halted.reason;

    const last = this.#last;
    if (failure === undefined) {
      if (this.ended || last?.end === "complete") return { stop: "end", text: last?.text ?? "" };
      if (last?.end === "length") return { stop: "length" };
    }
    return providerError(failure ?? this.#compactionError ?? last?.error, this.#response);
  }

  async #converse(): Promise<void> {
    const text = promptOf(this.request);
    const saved = text === undefined && this.request.respond ? unjudgedAnswer(this.#transcript.events) : undefined;
    if (saved) this.#transcript.addResult(saved, this.judge(answerIn(saved.input)));
    this.#transcript.answerOpenCalls();
    if (this.#judged) return;
    await this.#start(text);
    while (!this.#halted && this.#last?.end === "error") {
      if (!(await this.#recovery.mend(this.#last.error ?? "")) || this.#halted) return;
      await this.#start(undefined);
    }
  }

  async #start(text: string | undefined): Promise<void> {
    if (text === undefined) this.#transcript.omitUnfinishedReplies();
    this.#session.refreshContext();
    if (text === undefined) await this.#session.sendCustomMessage(CONTINUE, { triggerTurn: true });
    else {
      const images = this.request.remind
        ? undefined
        : this.request.images?.map((one) => ({ type: "image" as const, ...one }));
      await this.#session.prompt(text, { images, expandPromptTemplates: false, source: "extension" });
    }
  }

  halt(reason: unknown): void {
    this.#halted ??= { reason };
    void this.#session.abort();
  }

  deliverSteers(): void {
    const steers = this.#halted ? undefined : this.#guard(() => this.request.steers?.());
    if (!steers?.length) return;
    for (const steer of steers) this.#transcript.addSteer(steer);
    this.flush();
    this.#session.refreshContext();
  }

  /** Rejects unless a model request may start now. */
  async admitRequest(): Promise<void> {
    this.flush();
    const admitted = this.#halted ? undefined : this.#guard(() => this.request.beforeRequest());
    if (admitted instanceof Promise) await admitted.catch((error) => this.halt(error));
    this.#requested = !this.#halted;
    this.#response = undefined;
    if (this.#halted) throw this.#stop();
  }

  heard(response: HttpResponse): void {
    this.#response = response;
  }

  judge(answer: unknown): ToolResult {
    if (this.#judged) throw new Error(ANSWERED);
    if (!this.request.respond) throw new Error(NO_SCHEMA);
    const verdict = this.#guard(() => this.request.respond?.judge(answer));
    if (!verdict) throw this.#stop();
    this.#judged = endsTurn(verdict);
    return verdictResult(verdict);
  }

  observe(event: AgentSessionEvent): void {
    if (event.type === "message_end" && event.message.role === "assistant") {
      this.#last = eventIn(event.message) as ModelReply;
      this.#compactionError = undefined;
      if (event.message.stopReason !== "error") this.#recovery.progressed();
    } else if (event.type === "message_end" && event.message.role === "toolResult") {
      this.#beforeSaving(event.message);
    } else if (event.type === "tool_execution_start" && !this.#halted) {
      this.#guard(() => this.request.onTool?.(describeCall(event.toolName, event.args)));
    } else if (event.type === "compaction_end") {
      if (event.reason === "overflow") this.#compactionError = event.errorMessage;
      this.flush();
    } else if (event.type === "entry_appended") {
      this.flush();
    } else if (event.type === "agent_end" && this.ended) {
      // Pi would now compact a long conversation, though it may never be used again. The next send does it if need be.
      void this.#session.abort();
    }
  }

  flush(): void {
    if (this.#savesNoMore) return;
    this.#guard(() => {
      try {
        this.#transcript.flush(
          (entry, usage) => this.request.save(entry, usage),
          (entry) => this.#usage(entry),
        );
      } catch (error) {
        this.#savesNoMore = true;
        throw error;
      }
    });
  }

  #beforeSaving(result: ToolResultMessage): void {
    if (!this.#halted) {
      const text = this.#guard(() => remarkOn(eventIn(result) as Result, this.request));
      if (text) result.content = [...result.content, { type: "text", text }];
    } else if (result.toolName !== RESPOND) {
      this.#workCut = true;
    } else if (!this.#workCut && !(isObject(result.details) && "accepted" in result.details)) {
      // Pi would record the answer as aborted. Left without a result, it is judged by the next send.
      this.#savesNoMore = true;
    }
  }

  #usage(entry: SessionEntry): Usage | undefined {
    if (entry.type === "message" && entry.message.role === "assistant") {
      // Pi also writes a failed reply for a request that we never let start.
      if (!this.#requested) return undefined;
      this.#requested = false;
    }
    const { model, modelRuntime } = this.#session;
    return usageOf(entry, modelRuntime, `${model?.provider}/${model?.id}`);
  }

  #guard<T>(hook: () => T): T | undefined {
    try {
      return outsidePi(hook);
    } catch (error) {
      this.halt(error);
      return undefined;
    }
  }

  /** Pi forgets an abort that comes before its run has started, so it is told again. */
  #stop(): Error {
    void this.#session.abort();
    return new Error("The run was stopped.");
  }
}
