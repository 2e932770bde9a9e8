import type { ModelRuntime, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { SendRequest, Usage } from "../../base/model.ts";
import {
  type AgentEvent,
  INTERRUPTED,
  openCalls,
  type ToolCall,
  type TranscriptEntry,
  type Verdict,
} from "../../base/transcript.ts";
import { eventIn, fromPi, toPi } from "./entries.ts";
import { findModel, isPriced } from "./models.ts";
import { SessionManager } from "./sdk.ts";

export interface ToolResult {
  content: { type: "text"; text: string }[];
  details?: Verdict;
  isError: boolean;
}

/** Pi's entries for one conversation, and how far they have been saved. */
export class PiTranscript {
  readonly manager: SessionManager;
  #headerSaved: boolean;
  #savedLeaf: string | null;

  constructor(cwd: string, entries: readonly TranscriptEntry[]) {
    const own = toPi(entries);
    this.#headerSaved = own[0]?.type === "session";
    this.manager = SessionManager.inMemory(cwd, undefined, own);
    this.#savedLeaf = this.manager.getLeafId();
  }

  /** The key that this session shares with others, if any. */
  get cacheKey(): string | undefined {
    return (this.manager.getHeader() as { cacheKey?: string } | null)?.cacheKey;
  }

  /** Only a new session takes it. It is saved with the header, so a resume finds the same cache. */
  offerCacheKey(cacheKey: string): void {
    if (!this.#headerSaved) Object.assign(this.manager.getHeader() ?? {}, { cacheKey });
  }

  flush(save: SendRequest["save"], usage: (entry: SessionEntry) => Usage | undefined): void {
    // The header holds the session's id, by which some providers find their cache.
    const header = this.manager.getHeader();
    if (header && !this.#headerSaved) save(fromPi(header));
    this.#headerSaved = true;

    const fresh: SessionEntry[] = [];
    let entry = this.manager.getLeafEntry();
    while (entry && entry.id !== this.#savedLeaf) {
      fresh.unshift(entry);
      entry = entry.parentId ? this.manager.getEntry(entry.parentId) : undefined;
    }
    for (const each of fresh) {
      save(fromPi(each), usage(each));
      this.#savedLeaf = each.id;
    }
  }

  /** After a failed save, the caller goes by what it has saved, and so must Pi. */
  dropUnsaved(): void {
    if (this.#savedLeaf === null) this.manager.resetLeaf();
    else this.manager.branch(this.#savedLeaf);
  }

  /** What the next request would hold. */
  get events(): AgentEvent[] {
    return this.manager.buildSessionProjection().messages.flatMap((message) => eventIn(message) ?? []);
  }

  addResult({ id, name }: ToolCall, result: ToolResult): void {
    this.manager.appendMessage({
      role: "toolResult",
      toolCallId: id,
      toolName: name,
      ...result,
      timestamp: Date.now(),
    });
  }

  addSteer({ id, text }: { id: string; text: string }): void {
    const message = { role: "user" as const, content: text, steer: id, timestamp: Date.now() };
    this.manager.appendMessage(message);
  }

  /** A provider refuses a conversation in which a tool call has no result. */
  answerOpenCalls(): void {
    for (const call of openCalls(this.events))
      this.addResult(call, { content: [{ type: "text", text: INTERRUPTED }], isError: true });
  }

  /** Puts `note` in place of the newest message's images. False if there are none. */
  dropNewestImages(note: string): boolean {
    for (const { sourceEntry, messages } of this.manager.buildSessionProjection().entries.toReversed()) {
      const [message] = messages;
      if (message?.role !== "toolResult" || !message.content.some(({ type }) => type === "image")) continue;
      const content = message.content.map((block) =>
        block.type === "image" ? { type: "text" as const, text: note } : block,
      );
      this.manager.appendContextEdit(sourceEntry.id, { content });
      return true;
    }
    return false;
  }

  /** Pi can neither go on from a reply nor retry after one, so one that failed or was cut off is asked for afresh. */
  omitUnfinishedReplies(): void {
    for (const { sourceEntry, messages } of this.manager.buildSessionProjection().entries.toReversed()) {
      const [message] = messages;
      if (!message || message.role === "system") continue;
      if (message.role !== "assistant" || !["error", "aborted", "length"].includes(message.stopReason)) return;
      this.manager.appendContextEdit(sourceEntry.id, null);
    }
  }
}

/** `current` is the conversation's model, which stands in where Pi does not say which model a tool or a hook used. */
export function usageOf(entry: SessionEntry, models: ModelRuntime, current: string): Usage | undefined {
  // Pi's own summaries are saved request by request, as `usage` entries.
  if (entry.type === "compaction" && !entry.fromHook) return undefined;
  const source = entry.type === "message" ? entry.message : entry;
  if (!("usage" in source) || !source.usage) return undefined;
  const model = "provider" in source ? `${source.provider}/${source.model}` : current;
  const { input, output, cacheRead, cacheWrite, cost } = source.usage;
  const known = cost.total > 0 || isPriced(findModel(models, model));
  const failed = "stopReason" in source ? source.stopReason === "error" : entry.type === "usage";
  const refused = failed && input + output + cacheRead + cacheWrite === 0;
  return { model, input, output, cacheRead, cacheWrite, cost: known ? cost.total : null, ...(refused && { refused }) };
}
