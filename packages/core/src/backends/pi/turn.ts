import type { AgentSession, AgentSessionEvent, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Reply, SendRequest, Usage, Verdict } from "../../base/model.ts";
import { type Message, messageText } from "../../base/transcript.ts";
import { type History, usageOf } from "./history.ts";
import { providerError } from "./provider-error.ts";
import { outsidePi } from "./scope.ts";
import { CONTINUE } from "./session.ts";
import { describeCall } from "./tools.ts";

type AssistantMessage = Extract<AgentSession["messages"][number], { role: "assistant" }>;

/**
 * One send. Pi turns whatever is thrown inside it into a failed message and carries on, so a hook's error is kept
 * here, Pi is aborted, and the error is thrown once Pi is idle.
 */
export class Turn {
  readonly request: SendRequest;
  readonly #session: AgentSession;
  readonly #history: History;
  #halted?: { reason: unknown };
  #saveFailed = false;
  #requested = false;
  #judged = false;
  /** Pi's own idea of the last reply can be that of an earlier send. */
  #last?: AssistantMessage;
  #compactionError?: string;

  constructor(session: AgentSession, history: History, request: SendRequest) {
    this.#session = session;
    this.#history = history;
    this.request = request;
  }

  get ended(): boolean {
    const last = this.#last;
    return this.#judged || (last?.stopReason === "stop" && !last.content.some(({ type }) => type === "toolCall"));
  }

  async run(): Promise<Reply> {
    const { signal, text } = this.request;
    const abort = (): void => this.halt(signal.reason);
    signal.addEventListener("abort", abort);
    let failure: string | undefined;
    try {
      this.#history.answerOpenCalls();
      if (text === undefined) this.#history.omitUnfinishedReplies();
      this.#session.refreshContext();
      if (text === undefined) await this.#session.sendCustomMessage(CONTINUE, { triggerTurn: true });
      else await this.#session.prompt(text, { expandPromptTemplates: false, source: "extension" });
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error);
    }
    this.flush();
    signal.removeEventListener("abort", abort);
    if (this.#saveFailed) this.#history.dropUnsaved();
    if (this.#halted) throw this.#halted.reason;

    const last = this.#last;
    if (!last || failure !== undefined) return providerError(failure);
    if (last.stopReason === "length" && !this.ended) return { stop: "length" };
    if (this.ended || last.stopReason === "toolUse") return { stop: "end", text: messageText(last as Message) };
    return providerError(this.#compactionError ?? last.errorMessage);
  }

  halt(reason: unknown): void {
    this.#halted ??= { reason };
    void this.#session.abort();
  }

  /** Throws unless a model request may start now. */
  admitRequest(): void {
    this.flush();
    if (!this.#halted) this.#guard(() => this.request.beforeRequest());
    this.#requested = !this.#halted;
    if (this.#halted) throw this.#stop();
  }

  judge(answer: unknown): Verdict {
    if (this.#judged) throw new Error("This turn already has its answer.");
    const verdict = this.#guard(() => this.request.respond?.judge(answer));
    if (!verdict) throw this.#stop();
    this.#judged = verdict.accepted || verdict.final;
    return verdict;
  }

  observe(event: AgentSessionEvent): void {
    if (event.type === "message_end" && event.message.role === "assistant") {
      this.#last = event.message;
      this.#compactionError = undefined;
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
    if (this.#saveFailed) return;
    this.#guard(() => {
      try {
        this.#history.flush(
          (entry, usage) => this.request.save(entry, usage),
          (entry) => this.#usage(entry),
        );
      } catch (error) {
        this.#saveFailed = true;
        throw error;
      }
    });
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
