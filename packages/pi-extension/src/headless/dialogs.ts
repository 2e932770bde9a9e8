import type { ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import type { Json, Question, QuestionnaireQuestion } from "@workflows/core";
import { oneLine, plain } from "./view/text.ts";

type Ui = Pick<ExtensionUIContext, "select" | "input">;

type Render = (question: Question) => Promise<string | undefined>;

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

  constructor(ui: Ui, signal: AbortSignal) {
    this.#ui = ui;
    this.#signal = signal;
  }

  async fill(heading: string, { question, schema, questionnaire, violation }: Question): Promise<string | undefined> {
    const top = `workflow ${oneLine(heading)}${violation ? `\nThe answer was not taken: ${violation}` : ""}`;
    const fields = questionnaire?.questions ?? [];
    if (fields.length === 0) return this.#single(`${top}\n${question}`, schema);
    const answers: [string, Json][] = [];
    for (const field of fields) {
      const count = fields.length > 1 ? ` (${answers.length + 1}/${fields.length})` : "";
      const title = [
        top,
        answers.length === 0 && questionnaire?.title,
        field.section,
        `${field.question || field.header}${count}`,
      ];
      const answer = await this.#field(title.filter(Boolean).join("\n"), field);
      if (answer === undefined) return undefined;
      answers.push([field.key, answer]);
    }
    return JSON.stringify(Object.fromEntries(answers));
  }

  async #single(title: string, schema: Json | undefined): Promise<string | undefined> {
    const { type, enum: listed } = (schema ?? {}) as { type?: string; enum?: Json[] };
    // Not Pi's confirm dialog, which cannot tell a dismissal from a no.
    const choices = (type === "boolean" ? ["Yes", "No"] : listed)?.map((choice) =>
      typeof choice === "string" ? choice : JSON.stringify(choice),
    );
    if (choices?.length) {
      const index = await this.#choose(title, choices);
      return index === undefined ? undefined : choices[index];
    }
    const structured = type === "object" || type === "array";
    return this.#type(structured ? `${title}\nAnswer with JSON that fits ${JSON.stringify(schema)}` : title);
  }

  async #field(title: string, { kind, options = [], allowOther }: QuestionnaireQuestion): Promise<Json | undefined> {
    if (options.length === 0) return this.#type(title);
    const values = options.map(({ value }) => value);
    const labels = options.map(
      ({ label, recommended, description }) =>
        `${label}${recommended ? " (recommended)" : ""}${description ? `: ${description}` : ""}`,
    );
    const more = allowOther ? [OTHER] : [];
    if (kind !== "multi") {
      const index = await this.#choose(title, [...labels, ...more]);
      return index === undefined ? undefined : (values[index] ?? this.#type(title));
    }

    // Pi has no dialog for several choices, so each pick ticks a box and shows the list again.
    const ticked = new Set<number>();
    for (;;) {
      const boxes = labels.map((label, index) => `[${ticked.has(index) ? "x" : " "}] ${label}`);
      const index = await this.#choose(title, [...boxes, ...more, "Done"]);
      if (index === undefined) return undefined;
      if (index === boxes.length + more.length) return values.filter((_value, each) => ticked.has(each));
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
