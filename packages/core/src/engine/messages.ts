import type { Store } from "@workflows/store";
import type { Json } from "../base/json.ts";
import { type Draft, readEntries, type SavedEntry } from "../journal/read.ts";

/** What a person sends to a run. It may be handed over more than once, and is journaled once for its `id`. */
export type Message = { id: string } & (
  | { type: "steer"; text: string; call?: number; all?: boolean }
  | { type: "answer"; call: number; answer: Json }
);

/** Where messages wait for the process that holds the run. */
export interface Mailbox {
  /** Oldest first. */
  read(): Message[];
  remove(id: string): void;
}

export function messageEntry(message: Message): Draft {
  const { id, call } = message;
  return message.type === "steer"
    ? { type: "steer", call, data: { id, ...(message.all && { all: true }) }, detail: message.text }
    : { type: "answer", call, data: { id }, detail: message.answer };
}

export function savedMessage(store: Store, id: string): SavedEntry | undefined {
  return readEntries(store, ["steer", "answer"]).find(({ data }) => data?.id === id);
}

export function hasMessage(store: Store, id: string): boolean {
  return savedMessage(store, id) !== undefined;
}
