// Diffs and transcripts come when they are unfolded, and again when they have changed.
import { all, contentChanged, foldsAround, isSelected, on, onContent, one } from "./dom.ts";
import { request, sayTrouble } from "./request.ts";

/** An address holds no more names. */
const NAMED = 200;

const loading = new Set<HTMLElement>();
const isStale = ({ dataset }: HTMLElement): boolean => dataset.filled !== dataset.version;

/** Without `named`, the answer has every transcript. */
async function fill(slots: HTMLElement[], named: boolean): Promise<void> {
  if (slots.length === 0) return;
  const wanted = new Map(slots.map((slot) => [slot.dataset.slot, { slot, version: slot.dataset.version }]));
  const names = named ? slots.map(({ dataset }) => `&name=${dataset.slot}`).join("") : "";
  for (const slot of slots) loading.add(slot);
  try {
    const drawn: [string, string][] = await (await request(`${location.pathname}/slots?${names}`)).json();
    for (const [name, markup] of drawn) {
      const { slot, version } = wanted.get(name) ?? {};
      if (!slot) continue;
      // A transcript only grows, so its parts keep their places.
      const unfolded = all<HTMLDetailsElement>("details.part", slot).map(({ open }) => open);
      const stops = "summary, button, a, textarea";
      const focused = all(stops, slot).indexOf(document.activeElement as HTMLElement);
      slot.innerHTML = markup;
      all(stops, slot)[focused]?.focus({ preventScroll: true });
      for (const [index, part] of all("details.part", slot).entries())
        part.toggleAttribute("open", unfolded[index] === true);
      slot.dataset.filled = version;
    }
  } catch (error) {
    sayTrouble((error as Error).message);
    return;
  } finally {
    for (const slot of slots) loading.delete(slot);
  }
  contentChanged();
}

export function fillTranscripts(): Promise<void> {
  const stale = all(".call > [data-slot]").filter(isStale);
  return fill(stale, stale.length <= NAMED);
}

function fillUnfolded(): void {
  const searching = Boolean(one<HTMLInputElement>("#filter")?.value.trim());
  const needed = (slot: HTMLElement): boolean =>
    (searching && slot.matches(".call > *")) || foldsAround(slot).every(({ open }) => open);
  void fill(
    all("[data-slot]")
      .filter((slot) => isStale(slot) && !loading.has(slot) && needed(slot) && !isSelected(slot))
      .slice(0, NAMED),
    true,
  );
}

export function startSlots(): void {
  let timer: number | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(fillUnfolded);
  };
  on("toggle", "details[open]", soon);
  onContent(soon);
}
