import { Check } from "typebox/schema";
import { isObject, type Json } from "../../base/json.ts";
import { type Replier, type Replies, type ScriptedReply, type ScriptedRequest, ScriptedTurn } from "./scripted-turn.ts";

type Queue = readonly (ScriptedReply | Replier)[];

/** Hands out the replies that a test has listed by name, each once. */
export class ReplyQueues {
  readonly #given: Map<string, Replier | Queue>;
  readonly #used = new Map<string, number>();

  constructor(given: Exclude<Replies, Replier>) {
    // Tests run without a type check, and a lone text would be used up letter by letter.
    const listed = (one: Replier | Queue): Replier | Queue =>
      typeof one === "function" || Array.isArray(one) ? one : [one as never];
    this.#given = new Map(Object.entries(given).map(([name, one]) => [name, listed(one)]));
  }

  nameFor({ label, profile }: ScriptedRequest): string {
    return label !== undefined && this.#given.has(label) ? label : profile;
  }

  used(name: string): number {
    return this.#used.get(name) ?? 0;
  }

  remaining(name: string): number {
    const queue = this.#given.get(name);
    return Array.isArray(queue) ? Math.max(0, queue.length - this.used(name)) : 0;
  }

  /** Gives `undefined` once the list is used up. */
  take(name: string, request: ScriptedRequest): ReturnType<Replier> | undefined {
    const index = this.used(name);
    this.#used.set(name, index + 1);
    const given = this.#given.get(name);
    if (index === 0 && Array.isArray(given) && isOneAnswer(given, request.schema)) this.#given.set(name, [given]);
    const queue = this.#given.get(name);
    const next = typeof queue === "function" ? queue : queue?.[index];
    return typeof next === "function" ? next(request) : next;
  }
}

/** Whether the list is itself the array that the schema asks for, and none of its entries could be a reply. */
function isOneAnswer(list: Queue, schema: Json | undefined): boolean {
  if (!isObject(schema)) return false;
  const couldReply = (entry: Queue[number]): boolean =>
    typeof entry === "function" ||
    entry instanceof ScriptedTurn ||
    Check(schema, entry) ||
    Check(schema, parsed(entry));
  return Check(schema, list) && !list.some(couldReply);
}

/** An answer may come as its JSON text. */
function parsed(entry: unknown): unknown {
  try {
    return typeof entry === "string" ? JSON.parse(entry) : entry;
  } catch {
    return entry;
  }
}
