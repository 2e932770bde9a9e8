import type { Question, RunEvent } from "@workflows/core";
import type { Place } from "../base/place.ts";
import { readList } from "../cli/child.ts";

/** `withdrawn` closes the dialog of a question that the run no longer asks. */
export type Ask = (question: Question, withdrawn?: AbortSignal) => Promise<string | undefined>;

/** A question that nothing else holds up ends the attempt well within this time, and is then put as its outcome. */
const QUESTION_MS = 1000;

interface Open {
  timer: NodeJS.Timeout;
  withdrawn: AbortController;
  /** Gives an answer that came too late for the run's process. */
  late?: Promise<string | undefined>;
}

/** Puts the questions of one attempt to the user while the run's other branches still work. */
export class LiveQuestions {
  readonly #place: Place;
  readonly #ask: Ask;
  readonly #open = new Map<number, Open>();

  constructor(place: Place, ask: Ask) {
    this.#place = place;
    this.#ask = ask;
  }

  follow(runId: string, event: RunEvent): void {
    if (event.type === "call-ended" && event.state !== "open") this.#withdraw(event.id);
    if (event.type !== "question" || this.#open.has(event.question.id)) return;
    const withdrawn = new AbortController();
    const timer = setTimeout(() => {
      open.late = this.#put(runId, event.question, withdrawn.signal).catch(() => undefined);
    }, QUESTION_MS);
    const open: Open = { timer, withdrawn };
    this.#open.set(event.question.id, open);
  }

  /** The attempt is over. A dialog that is still open for `question` goes on, so that a half-filled form is kept. */
  end(question?: Question): Promise<string | undefined> | undefined {
    const late = question && this.#open.get(question.id)?.late;
    for (const id of this.#open.keys()) if (!late || id !== question.id) this.#withdraw(id);
    return late;
  }

  #withdraw(id: number): void {
    clearTimeout(this.#open.get(id)?.timer);
    this.#open.get(id)?.withdrawn.abort();
    this.#open.delete(id);
  }

  async #put(runId: string, question: Question, withdrawn: AbortSignal): Promise<string | undefined> {
    const answer = await this.#ask(question, withdrawn);
    if (answer === undefined) return undefined;
    const request = { action: "answer", runId, question: question.id, answer } as const;
    const [reply] = await readList<{ taken: boolean; violation?: string }>(this.#place, request).catch(() => []);
    if (reply?.violation) return this.#put(runId, { ...question, violation: reply.violation }, withdrawn);
    return reply?.taken ? undefined : answer;
  }
}
