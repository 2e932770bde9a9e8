import { all, contentChanged, on, onContent, one } from "./dom.ts";
import { request } from "./request.ts";
import { keep, recall } from "./storage.ts";
import { refresh } from "./updates.ts";

type Control = HTMLInputElement | HTMLTextAreaElement;

/** A form rests for this long after it has acted, so that a second click finds it busy. */
const REST_MS = 1000;

const restored = new WeakSet<HTMLFormElement>();
const keyOf = (form: HTMLFormElement): string => `draft ${new URL(form.action).pathname} ${form.id}`;
const fieldsOf = (form: HTMLFormElement): URLSearchParams => new URLSearchParams([...new FormData(form)] as string[][]);

export function saveDraft(form: HTMLFormElement): void {
  keep(keyOf(form), String(fieldsOf(form)));
}

function restore(form: HTMLFormElement): void {
  const saved = recall<string>(keyOf(form));
  if (restored.has(form)) return;
  restored.add(form);
  if (saved === undefined) return;
  const draft = new URLSearchParams(saved);
  for (const control of all<Control>("input[name]:not([type=hidden]), textarea[name], [data-draft]", form)) {
    if (control.type !== "checkbox" && control.type !== "radio") control.value = draft.get(control.name) ?? "";
    else (control as HTMLInputElement).checked = draft.has(control.name, control.value);
  }
}

function forget(form: HTMLFormElement): void {
  keep(keyOf(form), undefined);
  form.reset();
  for (const control of all<Control>("[data-draft]", form)) control.value = "";
  contentChanged();
}

function dropsComments({ dataset }: HTMLFormElement): boolean {
  const typed = all<Control>("#review [name]").some(({ value }) => !["", "[]"].includes(value.trim()));
  return typed && dataset.endsReview !== undefined;
}

async function send(form: HTMLFormElement): Promise<void> {
  if (form.ariaBusy === "true") return;
  if (dropsComments(form) && !confirm("You have not sent your comments. Land the change without them?")) return;
  const [button, output] = [one("[type=submit]", form), one("output", form)] as [HTMLElement, HTMLElement];
  const say = (text = "", tone = ""): void => void Object.assign(output, { textContent: text, className: tone });
  // A disabled button would lose the keyboard's focus.
  const setBusy = (busy: boolean): void => {
    form.ariaBusy = String(busy);
    button.ariaDisabled = String(busy);
  };
  setBusy(true);
  say(form.dataset.busy);
  try {
    const { href }: { href?: string } = await (
      await request(form.action, { method: "POST", body: fieldsOf(form) })
    ).json();
    if (form.dataset.keeps === undefined) forget(form);
    if (href && new URL(href, location.href).pathname !== location.pathname) location.assign(href);
    else await refresh();
    say(form.dataset.done);
    setTimeout(() => setBusy(false), REST_MS);
  } catch (error) {
    say((error as Error).message, "bad");
    setBusy(false);
  }
}

export function startForms(): void {
  onContent(() => all<HTMLFormElement>("form").forEach(restore));
  on("input", "form", saveDraft);
  on<"submit", HTMLFormElement>("submit", "form", (form, event) => {
    event.preventDefault();
    void send(form);
  });
  // By the second click, the button of another form may have come under the pointer.
  on("click", "[type=submit]", (_, event) => event.detail > 1 && event.preventDefault());
  on<"keydown", HTMLFormElement>("keydown", "form", (form, { key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  });
}
