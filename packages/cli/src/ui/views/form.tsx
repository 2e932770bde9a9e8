import type { ComponentChildren, VNode } from "preact";
import type { Parent } from "../../report/views/parts.tsx";

interface Props extends Parent {
  /** It names the draft. A page that updates itself leaves a form alone for as long as its id stays. */
  id: string;
  /** Names the draft in place of the address, so that the pages of all runs of a change share it. */
  draft?: string;
  action: string;
  button: string;
  /** What the form says while the command starts, and when it has. */
  busy: string;
  done?: string;
  /** The draft outlasts the sending, because the run may refuse it later. */
  keeps?: boolean;
  quiet?: boolean;
  /** After it no comment can be sent, so it asks first if there are any. */
  endsReview?: boolean;
  /** Goes into the row of the button. */
  beside?: ComponentChildren;
}

export function Form({
  id,
  draft,
  action,
  button,
  busy,
  done,
  keeps,
  quiet,
  endsReview,
  beside,
  children,
}: Props): VNode {
  return (
    <form
      id={id}
      method="post"
      action={action}
      data-shared={draft}
      data-busy={busy}
      data-done={done}
      data-keeps={keeps}
      data-ends-review={endsReview}
      autocomplete="off"
    >
      {children}
      <div class="submit">
        <button type="submit" class={quiet ? undefined : "primary"}>
          {button}
        </button>
        {beside}
        <output />
      </div>
    </form>
  );
}

export function Field({ label, hint, children }: Parent & { label: string; hint?: string }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class="field">
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
      {children}
    </label>
  );
}

export function Tick({ name, required, children }: Parent & { name: string; required?: boolean }): VNode {
  return (
    <label class="choice">
      <input type="checkbox" name={name} required={required} /> <span>{children}</span>
    </label>
  );
}

/** Those that a resume can raise. */
export const LIMITS = {
  budget: "Budget in all, in US dollars",
  rounds: "Rounds in all",
  "max-items": "Items in all",
  "max-requests": "Requests in all",
};

export function Limit({ name, label, value }: { name: string; label: string; value?: string }): VNode {
  const money = name === "budget";
  return (
    <Field label={label}>
      <input type="number" name={name} value={value} min={money ? 0 : 1} step={money ? "any" : 1} />
    </Field>
  );
}
