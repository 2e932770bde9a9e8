import type { ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import type * as core from "@workflows/core";
import type { Field, Json, Question } from "@workflows/core";
import { messageOf } from "../base/errors.ts";
import { oneLine, plain } from "../base/text.ts";
import { loadFromCore } from "../cli/locate.ts";

type Ui = Pick<ExtensionUIContext, "select" | "input">;

type Render = (question: Question) => Promise<string | undefined>;

/** It has no `value` when the field is left out. */
type Given = { value?: Json };

const OTHER = "Something else…";

/** A session's questions, one at a time: in Pi 0.73 a second dialog replaces the first, which then never ends. */
export class Dialogs {
  readonly #ui: Ui;
  readonly #render?: Render;
  #last: Promise<unknown> = Promise.resolve();

  /** `render` puts the question of an interactive step. */
  constructor(ui: Ui, render?: Render) {
    this.#ui = ui;
    this.#render = render;
  }

  /** Gives the value for `--answer`, or `undefined` when the person dismisses the question. */
  ask(heading: string, question: Question, signal: AbortSignal): Promise<string | undefined> {
    const turn = this.#last.then(() => {
      if (signal.aborted) return undefined;
      return question.renderer ? this.#render?.(question) : new Form(this.#ui, signal).fill(heading, question);
    });
    this.#last = turn.catch(() => {});
    return new Promise((resolve, reject) => {
      if (signal.aborted) resolve(undefined);
      signal.addEventListener("abort", () => resolve(undefined), { once: true });
      turn.then(resolve, reject);
    });
  }
}

class Form {
  readonly #ui: Ui;
  readonly #signal: AbortSignal;
  readonly #core = loadFromCore<Pick<typeof core, "answerOf" | "formOf" | "valueIn">>("form");

  constructor(ui: Ui, signal: AbortSignal) {
    this.#ui = ui;
    this.#signal = signal;
  }

  async fill(heading: string, asked: Question): Promise<string | undefined> {
    const { question, questionnaire, violation } = asked;
    const top = `workflow ${oneLine(heading)}${violation ? `\nThe answer was not taken: ${violation}` : ""}`;
    const fields = this.#core.formOf(asked);
    const values: (Json | undefined)[] = [];
    for (const field of fields) {
      const { place, label, hint, expected, choices } = field;
      const count = fields.length > 1 ? ` (${values.length + 1}/${fields.length})` : "";
      const lead = questionnaire ? values.length === 0 && questionnaire.title : question;
      const title = [top, lead, place.length > 0 && label + count, hint, !choices && expected && `Type ${expected}`];
      const given = await (choices ? this.#pick : this.#enter).call(this, title.filter(Boolean).join("\n"), field);
      if (!given) return undefined;
      values.push(given.value);
    }
    const answer = this.#core.answerOf(fields, values);
    return typeof answer === "string" ? answer : JSON.stringify(answer);
  }

  async #enter(title: string, field: Field): Promise<Given | undefined> {
    for (let problem = ""; ; ) {
      const text = await this.#type(title + problem);
      try {
        return text === undefined ? undefined : { value: this.#core.valueIn(field, text) };
      } catch (error) {
        problem = `\n${messageOf(error)}`;
      }
    }
  }

  /** Not with Pi's confirm dialog, which cannot tell a dismissal from a no. */
  async #pick(title: string, field: Field): Promise<Given | undefined> {
    const { kind, choices = [], allowOther, required } = field;
    const values = choices.map(({ value }) => value);
    const labels = choices.map(
      ({ label, recommended, description }) =>
        `${label}${recommended ? " (recommended)" : ""}${description ? `: ${description}` : ""}`,
    );
    const more = allowOther ? [OTHER] : [];
    if (kind === "one") {
      const index = await this.#choose(title, [...labels, ...more, ...(required ? [] : ["Skip"])]);
      if (index === undefined) return undefined;
      return allowOther && index === labels.length ? this.#enter(title, field) : { value: values[index] };
    }
    // Pi has no dialog for several choices, so each pick ticks a box and shows the list again.
    const ticked = new Set<number>();
    for (;;) {
      const boxes = labels.map((label, index) => `[${ticked.has(index) ? "x" : " "}] ${label}`);
      const index = await this.#choose(title, [...boxes, ...more, "Done"]);
      if (index === undefined) return undefined;
      if (index === boxes.length + more.length) return { value: values.filter((_value, each) => ticked.has(each)) };
      if (index === boxes.length) {
        const other = await this.#type(title);
        if (!other) continue;
        values.push(other);
        labels.push(other);
      }
      if (!ticked.delete(index)) ticked.add(index);
    }
  }

  async #choose(title: string, labels: string[]): Promise<number | undefined> {
    // Pi answers with the label, so two that look alike must differ.
    const lines = labels.map(oneLine);
    const shown = new Set(lines).size === lines.length ? lines : lines.map((line, index) => `${index + 1}. ${line}`);
    const index = shown.indexOf((await this.#ui.select(plain(title), shown, { signal: this.#signal })) as string);
    return index < 0 ? undefined : index;
  }

  #type(title: string): Promise<string | undefined> {
    return this.#ui.input(plain(title), undefined, { signal: this.#signal });
  }
}
