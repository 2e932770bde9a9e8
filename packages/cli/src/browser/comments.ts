// The comments are one field of the form that asks for changes, and so a part of its draft.
import { all, on, onContent, one } from "./dom.ts";
import { restore, saveDraft } from "./forms.ts";

interface Comment {
  path: string;
  line: number;
  removed: boolean;
  /** Of a removed line: its diff, since each has other old numbers. */
  diff?: string;
  code: string;
  text: string;
}

const GUTTERS = "button.gutter";

const field = (): HTMLInputElement | null => one("[name=comments]");
const read = (): Comment[] => JSON.parse(field()?.value || "[]");
const nameOf = ({ path, line, removed }: Comment): string => `${path}:${line}${removed ? " (removed)" : ""}`;

const keyOf = (comment: Comment): string => `${nameOf(comment)} ${comment.diff}`;

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function commentAt(gutter: HTMLElement): Comment {
  const { old, new: now } = gutter.dataset;
  const path = gutter.closest<HTMLElement>(".file")?.dataset.path as string;
  return {
    path,
    line: Number(now ?? old),
    removed: !now,
    diff: now ? undefined : gutter.closest<HTMLElement>("[data-slot]")?.dataset.slot,
    code: gutter.nextElementSibling?.textContent ?? "",
    text: "",
  };
}

/** A line that has changed since is not the one that was meant. A revision shows a line in two diffs. */
function guttersOf({ path, line, removed, code, diff }: Comment): HTMLElement[] {
  const place = removed ? `.del > ${GUTTERS}[data-old="${line}"]` : `${GUTTERS}[data-new="${line}"]`;
  return all(`.file[data-path="${CSS.escape(path)}"] ${place}`).filter(
    (gutter) => commentAt(gutter).code === code && commentAt(gutter).diff === diff,
  );
}

function editorOf(comment: Comment): HTMLTextAreaElement | undefined {
  return guttersOf(comment).flatMap((gutter) =>
    all<HTMLTextAreaElement>("textarea", gutter.parentElement as Element),
  )[0];
}

/** An empty text takes the comment away. */
function write(comment: Comment, text: string): void {
  const input = field();
  if (!input?.form) return;
  // Another tab may have added some.
  restore(input.form);
  const comments = new Map(read().map((other) => [keyOf(other), other]));
  if (text.trim()) comments.set(keyOf(comment), { ...comment, text });
  else comments.delete(keyOf(comment));
  input.value = JSON.stringify([...comments.values()]);
  saveDraft(input.form);
  drawList();
}

function remove(comment: Comment): void {
  write(comment, "");
  editorOf(comment)?.parentElement?.remove();
}

function editor(gutter: HTMLElement, comment: Comment): HTMLTextAreaElement {
  const existing = editorOf(comment);
  if (existing) return existing;
  const text = element("textarea", {
    rows: 2,
    value: comment.text,
    ariaLabel: `Your comment on ${nameOf(comment)}`,
    placeholder: "What should change here?",
  });
  function leave(keeps: boolean): void {
    gutter.focus();
    if (!keeps || !text.value.trim()) remove(comment);
  }
  text.oninput = () => write(comment, text.value);
  text.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) leave(true);
  };
  const hint = element("small", {}, "It is saved as you type, and sent with the others.");
  const discard = element("button", { type: "button", onclick: () => leave(false) }, "Remove");
  gutter.parentElement?.append(element("div", { className: "comment" }, text, hint, discard));
  return text;
}

function drawList(): void {
  const comments = read();
  const rows = comments.map((comment) => {
    const name = nameOf(comment);
    const discard = element(
      "button",
      { type: "button", ariaLabel: `Remove the comment on ${name}`, onclick: () => remove(comment) },
      "Remove",
    );
    return element("li", {}, element("code", {}, name), element("span", {}, comment.text), discard);
  });
  one("#comments")?.replaceChildren(...rows);
  const shortcut = one("#to-review");
  if (!shortcut) return;
  shortcut.hidden = comments.length === 0;
  shortcut.textContent = `${comments.length} comment${comments.length === 1 ? "" : "s"} to send`;
}

function draw(): void {
  for (const comment of read()) {
    const [gutter] = guttersOf(comment);
    const text = gutter && editor(gutter, comment);
    if (text && text !== document.activeElement) text.value = comment.text;
  }
  drawList();
}

function move(from: HTMLElement, step: number): void {
  const gutters = all(GUTTERS, from.closest(".file") as Element);
  const next = gutters[gutters.indexOf(from) + step];
  if (!next) return;
  for (const gutter of gutters) gutter.tabIndex = gutter === next ? 0 : -1;
  next.focus();
}

export function startComments(): void {
  on("click", GUTTERS, (gutter) => editor(gutter, commentAt(gutter)).focus());
  on("keydown", GUTTERS, (gutter, event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(gutter, event.key === "ArrowDown" ? 1 : -1);
  });
  on("reset", "#review", () => {
    for (const box of all(".comment")) box.remove();
  });
  onContent(draw);
}
