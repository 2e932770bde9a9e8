// The address always names the place, and scrolling is left to the browser, which then knows where Back has to go.
import { foldsAround, on } from "./dom.ts";
import { clearSearch } from "./search.ts";

/** A line that the diff does not show stands for its file. */
function targetOf(hash: string): HTMLElement | null {
  const id = hash.slice(1);
  return document.getElementById(id) ?? document.getElementById(id.replace(/:\d+$/, ""));
}

/** Whether anything had to be unfolded. */
function unfold(target: HTMLElement): boolean {
  if (target.closest("[hidden]")) clearSearch();
  const closed = [target, ...foldsAround(target)].filter((fold) => fold instanceof HTMLDetailsElement && !fold.open);
  for (const fold of closed) fold.setAttribute("open", "");
  return closed.length > 0;
}

function follow(): void {
  const target = targetOf(location.hash);
  if (target && (unfold(target) || target.id !== location.hash.slice(1))) target.scrollIntoView();
}

export function startLinks(): void {
  on("click", 'a[href^="#"]', (link) => {
    const target = targetOf(link.getAttribute("href") as string);
    if (target) unfold(target);
  });
  on("click", ".call > summary", ({ parentElement }) => {
    const { open, id } = parentElement as HTMLDetailsElement;
    if (!open) history.replaceState(null, "", `#${id}`);
    else if (location.hash === `#${id}`) history.replaceState(null, "", "#calls");
  });
  addEventListener("hashchange", follow);
  follow();
}
