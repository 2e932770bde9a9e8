import { all, foldsAround, on, onContent, one } from "./dom.ts";

/** More would make the page slow, and nobody reads them. The rest are marked when they are unfolded. */
const OPENED = 30;
const LISTED = 200;
const MARKS = 200;
const TYPING_MS = 150;

const wordsOf = (): string => one<HTMLInputElement>("#filter")?.value.trim() ?? "";
const failedOnly = (): boolean => one<HTMLInputElement>("#failed-only")?.checked === true;
const nameOf = (row: Element): Element => row.firstElementChild?.firstElementChild as Element;
const textsOf = (call: Element): Element[] => [nameOf(call), call.children[1] as Element];

let pattern: RegExp | undefined;
let opened: HTMLDetailsElement[] = [];

function mark(root: Element): void {
  if (!pattern || root.querySelector("mark")) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let left = MARKS;
  for (let node = walker.nextNode(); node && left > 0; node = walker.nextNode()) {
    const found = pattern.exec((node as Text).data);
    if (!found) continue;
    const match = (node as Text).splitText(found.index);
    match.splitText(found[0].length);
    const marker = document.createElement("mark");
    match.replaceWith(marker);
    marker.append(match);
    marker.closest("details.part")?.setAttribute("open", "");
    walker.currentNode = match;
    left--;
  }
}

/** Without `unfolds`, the folds stay as the reader has left them. */
function search(unfolds: boolean): void {
  for (const marker of all(".list mark")) {
    const parent = marker.parentElement;
    marker.replaceWith(...marker.childNodes);
    parent?.normalize();
  }
  const [words, onlyFailed] = [wordsOf(), failedOnly()];
  pattern = words ? new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i") : undefined;
  const active = pattern !== undefined || onlyFailed;
  const has = (part: Element | null): boolean => !pattern || pattern.test(part?.textContent ?? "");
  const rows = all<HTMLDetailsElement>(".list :is(.call, .group)");
  const calls = rows.filter((row) => row.classList.contains("call"));
  const phases = new Set(rows.filter((row) => row.classList.contains("group") && has(one(".phase", nameOf(row)))));
  const fits = (call: HTMLElement): boolean =>
    (!onlyFailed || call.classList.contains("is-failed")) &&
    (foldsAround(call).some((fold) => phases.has(fold)) || textsOf(call).some(has));
  const found = active ? calls.filter(fits) : [];

  const shown = new Set(found.flatMap((call) => [call, ...foldsAround(call)]));
  for (const row of rows) row.hidden = active && !shown.has(row);
  if (unfolds) {
    for (const fold of opened) fold.open = false;
    const own = found.filter((call) => textsOf(call).some(has)).slice(0, OPENED);
    opened = [...own, ...found.slice(0, LISTED).flatMap(foldsAround)].filter((fold) => !fold.open);
    for (const fold of opened) fold.open = true;
    if (own[0]) history.replaceState(null, "", `#${own[0].id}`);
  }
  for (const row of shown)
    for (const part of row.open && row.matches(".call") ? textsOf(row) : [nameOf(row)]) mark(part);
  const count = found.length > 0 ? `${found.length} of ${calls.length} calls` : "No call matches";
  const output = one("#matches");
  if (output) output.textContent = active ? count : "";
}

export function clearSearch(): void {
  (one("#filter") as HTMLInputElement).value = "";
  (one("#failed-only") as HTMLInputElement).checked = false;
  search(true);
}

/** `prepare` brings every transcript into the page. */
export function startSearch(prepare?: () => Promise<void>): void {
  let timer: number | undefined;
  on("input", "#search input", (input) => {
    clearTimeout(timer);
    const run = async (): Promise<void> => {
      if (wordsOf()) await prepare?.();
      search(true);
    };
    timer = setTimeout(run, input.id === "filter" ? TYPING_MS : 0);
  });
  // On the way back, the browser puts the words in and tells nobody.
  addEventListener("pageshow", () =>
    setTimeout(async () => {
      if (wordsOf()) await prepare?.();
      if (wordsOf() || failedOnly()) search(true);
    }),
  );
  on("toggle", ".call[open]", (call) => mark(call.children[1] as Element));
  onContent(() => (wordsOf() || failedOnly()) && search(false));
}
