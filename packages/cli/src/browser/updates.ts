import morphdom from "morphdom";
import { all, contentChanged, isSelected, one } from "./dom.ts";
import { drawTimes } from "./page.ts";
import { request, sayTrouble } from "./request.ts";
import { hideToken } from "./token.ts";

const PAUSE_MS = 1000;

let version = one("main")?.dataset.version;

/** Whether `shown` takes the changes of `next`. What the reader has unfolded, typed or loaded stays. */
function takesChanges(shown: HTMLElement, next: HTMLElement): boolean {
  if (shown.isEqualNode(next) || shown.id === "search") return false;
  if (shown.matches(".activity, .figures, .reason, pre") && isSelected(shown)) {
    // It is brought up to date once the reader has let go.
    version = "";
    return false;
  }
  if (shown.dataset.slot) shown.dataset.version = next.dataset.version;
  if (shown instanceof HTMLDetailsElement) next.toggleAttribute("open", shown.open);
  if (shown instanceof HTMLSelectElement)
    for (const option of (next as HTMLSelectElement).options) option.defaultSelected = option.value === shown.value;
  const fresh = shown instanceof HTMLFormElement && one("[data-fresh]", shown);
  if (fresh) morph(fresh, withChoice(fresh, one("[data-fresh]", next) as HTMLElement));
  return !shown.dataset.slot && !(shown instanceof HTMLFormElement);
}

/** The agent for which a text is being typed stays chosen when it ends, so that no other gets the text. */
function withChoice(shown: HTMLElement, next: HTMLElement): HTMLElement {
  const [chosen] = one<HTMLSelectElement>("select", shown)?.selectedOptions ?? [];
  const isTyping = one<HTMLTextAreaElement>("textarea", shown.closest("form") as Element)?.value;
  if (!chosen || !isTyping || one(`#${chosen.id}`, next)) return next;
  const kept = shown.cloneNode(true) as HTMLElement;
  const ended = chosen.cloneNode(true) as HTMLOptionElement;
  ended.textContent = `${chosen.text.replace(/ \(ended\)$/, "")} (ended)`;
  one("select", kept)?.replaceChildren(ended, ...all("option", next));
  return kept;
}

/** A slot often has the name of the element around it, and one key for both would tear them apart. */
function getNodeKey(node: Node): string | undefined {
  if (!(node instanceof Element)) return undefined;
  const slot = node.getAttribute("data-slot");
  return slot ? `slot ${slot}` : (node.getAttribute("id") ?? undefined);
}

function morph(shown: HTMLElement, next: HTMLElement): void {
  morphdom(shown, next, { getNodeKey, onBeforeElUpdated: takesChanges });
}

async function update(): Promise<void> {
  const response = await request(location.pathname + location.search, { headers: { "X-Version": version || "none" } });
  if (response.status === 204) return drawTimes();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  version = response.headers.get("X-Version") ?? "";
  document.title = page.title;
  one("noscript", page)?.remove();
  if (!location.search.includes("token=")) hideToken(page);
  const alerts = (): string =>
    all(".asking [role=alert]")
      .map(({ textContent }) => textContent)
      .join("");
  const before = alerts();
  morph(one("main") as HTMLElement, one("main", page) as HTMLElement);
  contentChanged();
  if (alerts() !== before) one(".asking [role=alert] .notice")?.scrollIntoView({ block: "center" });
}

let latest = Promise.resolve();

/** Brings the page up to date. One update follows another, so that an old answer never wins. */
export function refresh(): Promise<void> {
  latest = latest.then(update).then(
    () => {
      // What could not be loaded during the trouble is asked for again.
      if (sayTrouble()) contentChanged();
    },
    (error: Error) => {
      sayTrouble(error.message);
    },
  );
  return latest;
}

export function startUpdates(): void {
  async function tick(): Promise<void> {
    const began = performance.now();
    if (!document.hidden) await refresh();
    // A page that is slow to draw must not keep the machine busy.
    setTimeout(tick, Math.max(PAUSE_MS, 3 * (performance.now() - began)));
  }
  if (version !== undefined) setTimeout(tick, PAUSE_MS);
}
