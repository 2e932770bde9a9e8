// The token stays in the storage of this port, and out of the address bar and of links, which people copy.
import { all, on, onContent, one } from "./dom.ts";
import { keep, recall } from "./storage.ts";

const token = new URLSearchParams(location.search).get("token") ?? recall<string>("token");
const place = `place ${location.pathname}`;

export function withToken(address: string): string {
  const url = new URL(address, location.href);
  if (token) url.searchParams.set("token", token);
  return url.href;
}

function withoutToken(address: string): string {
  const url = new URL(address, location.href);
  url.searchParams.delete("token");
  return url.pathname + url.search + url.hash;
}

export function hideToken(root: ParentNode = document): void {
  for (const link of all<HTMLAnchorElement>('a[href^="/"][href*="token="]', root))
    link.setAttribute("href", withoutToken(link.href));
}

/** False on the page for an address without the token, which this leaves if it can. */
export function enter(): boolean {
  if (one("#door")) {
    const [{ type }] = performance.getEntriesByType("navigation") as [PerformanceNavigationTiming];
    if (type === "navigate") keep(place, undefined);
    keep("returning", type !== "navigate");
    if (token) location.replace(withToken(location.href));
    return false;
  }
  keep("token", token);
  // Without a storage, the address has to keep it.
  if (recall("token") !== token) return true;
  history.replaceState(null, "", withoutToken(location.href));
  onContent(() => hideToken());
  on<"click", HTMLAnchorElement>("click", 'a[href^="/"]', (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.assign(withToken(link.href));
  });
  return true;
}

/** A page that is reached through that one has lost what the browser would have put back. */
export function keepPlace(): void {
  const [filter, failed] = [one<HTMLInputElement>("#filter"), one<HTMLInputElement>("#failed-only")];
  addEventListener("pagehide", () => keep(place, { top: scrollY, words: filter?.value, failed: failed?.checked }));
  const left = recall("returning") ? recall<{ top: number; words: string; failed: boolean }>(place) : undefined;
  for (const key of ["returning", place]) keep(key, undefined);
  if (left && filter && failed) [filter.value, failed.checked] = [left.words ?? "", left.failed];
  if (left) scrollTo(0, left.top);
}
