import { all, contentChanged, on, onContent, one } from "./dom.ts";
import { request } from "./request.ts";
import { keep, recall } from "./storage.ts";
import { refresh } from "./updates.ts";

type Control = HTMLInputElement | HTMLTextAreaElement;

/** A form rests for this long after it has acted, so that a second click finds it busy. */
const REST_MS = 1000;

const restored = new WeakSet<HTMLFormElement>();
const keyOf = (form: HTMLFormElement): string =>
  `draft ${form.dataset.shared ?? new URL(form.action).pathname} ${form.id}`;
const fieldsOf = (form: HTMLFormElement): URLSearchParams => new URLSearchParams([...new FormData(form)] as string[][]);

export function saveDraft(form: HTMLFormElement): void {
  keep(keyOf(form), String(fieldsOf(form)));
}

export function restore(form: HTMLFormElement): void {
  const saved = recall<string>(keyOf(form));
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

/** The command names a flag where the form has a field. */
function withLabels(form: HTMLFormElement, message: string): string {
  return message.replace(/--([\w-]+)/g, (flag, name) => {
    const label = one(`[name="${name}"]`, form)?.closest("label")?.querySelector("span")?.firstChild?.textContent;
    return label ? `“${label.trim()}”` : flag;
  });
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
  // A reload may cut off the answer, and the same draft is then sent again.
  const [mark, body] = [`once ${keyOf(form)}`, fieldsOf(form)];
  body.set("once", (form.querySelector("textarea") && recall<string>(mark)) || crypto.randomUUID());
  keep(mark, body.get("once"));
  try {
    const { href }: { href?: string } = await (await request(form.action, { method: "POST", body })).json();
    keep(mark, undefined);
    if (form.dataset.keeps === undefined) forget(form);
    if (href && new URL(href, location.href).pathname !== location.pathname) location.assign(href);
    else await refresh();
    say(form.dataset.done);
    setTimeout(() => setBusy(false), REST_MS);
  } catch (error) {
    say(withLabels(form, (error as Error).message), "bad");
    output.scrollIntoView({ block: "nearest" });
    setBusy(false);
  }
}

export function startForms(): void {
  onContent(() => {
    for (const form of all<HTMLFormElement>("form").filter((one) => !restored.has(one))) {
      restored.add(form);
      restore(form);
    }
  });
  // Another tab has the same drafts.
  addEventListener("storage", ({ key, newValue }) => {
    const form = all<HTMLFormElement>("form").find((one) => key?.endsWith(keyOf(one)));
    if (!form) return;
    if (newValue === null) forget(form);
    else restore(form);
    contentChanged();
  });
  // Enter would send the form without the tick.
  on<"keydown", HTMLInputElement>("keydown", "input[type=checkbox]", (box, event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.click();
  });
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
