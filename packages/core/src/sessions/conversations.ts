import type { Conversation } from "../base/model.ts";

/** A script never says that it is done with a session, so only this many stay open. The others reopen from the store. */
const KEPT_OPEN = 64;

/** Conversations between two turns, by their last turn and the settings that they were opened with. */
export class IdleConversations {
  readonly #open = new Map<string, Conversation>();

  take(key: string): Conversation | undefined {
    const conversation = this.#open.get(key);
    this.#open.delete(key);
    return conversation;
  }

  async keep(key: string, conversation: Conversation): Promise<void> {
    this.#open.set(key, conversation);
    if (this.#open.size > KEPT_OPEN) await this.take(this.#open.keys().next().value as string)?.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.take(key)?.close()));
  }
}
