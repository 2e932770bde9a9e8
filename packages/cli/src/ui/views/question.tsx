import { type Field as FormField, formOf, type Question } from "@workflows/core";
import type { VNode } from "preact";
import { textOf } from "../../report/format.ts";
import { Field, Form } from "./form.tsx";

const HINTS: Partial<Record<FormField["kind"], string>> = { lines: "One on each line.", json: "As JSON." };

export function QuestionForm({ question, action }: { question: Question; action: string }): VNode {
  const { id, violation } = question;
  return (
    <div class="panel asking" id={`question-${id}`}>
      <h2>{question.question}</h2>
      <div role="alert">{violation && <p class="notice bad">The answer was not taken: {violation}</p>}</div>
      <Form id={`answer-${id}`} action={action} button="Answer" busy="Sending the answer…" keeps>
        <input type="hidden" name="question" value={id} />
        {formOf(question).map((field, index) => (
          <Control key={field} field={field} name={`field-${index}`} />
        ))}
      </Form>
    </div>
  );
}

function Control({ field, name }: { field: FormField; name: string }): VNode {
  const { kind, label, choices, allowOther, required, preset } = field;
  const hint = [field.hint, HINTS[kind], !required && kind !== "any" && "Optional."].filter(Boolean).join(" ");
  if (choices) {
    const presets = [preset].flat().map(String);
    return (
      <fieldset class="field">
        <legend>
          {label} <small>{hint}</small>
        </legend>
        {choices.map(({ value, label: text, description }, index) => (
          <label key={text} class="choice">
            <input
              type={kind === "one" ? "radio" : "checkbox"}
              name={name}
              value={index}
              checked={presets.includes(String(value))}
              required={required && kind === "one" && !allowOther}
            />{" "}
            <span>
              {text} <small>{description}</small>
            </span>
          </label>
        ))}
        {allowOther && (
          <input name={`${name}-other`} aria-label={`${label}: your own answer`} placeholder="Or your own answer" />
        )}
      </fieldset>
    );
  }
  const value =
    kind === "lines" && Array.isArray(preset)
      ? preset.join("\n")
      : kind === "json"
        ? JSON.stringify(preset)
        : textOf(preset);
  return (
    <Field label={label} hint={hint}>
      {kind === "number" || kind === "integer" ? (
        <input type="number" name={name} step={kind === "number" ? "any" : 1} value={value} required={required} />
      ) : (
        <textarea name={name} rows={2} required={required && kind !== "lines"}>
          {value}
        </textarea>
      )}
    </Field>
  );
}
