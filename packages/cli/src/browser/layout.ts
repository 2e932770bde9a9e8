import { all, on, onContent } from "./dom.ts";
import { keep, recall } from "./storage.ts";

let layout = recall<string>("layout") ?? "unified";

/** The style sheet puts removed and added lines side by side. Only an unchanged line needs a second copy for that. */
function draw(): void {
  document.documentElement.dataset.layout = layout;
  for (const button of all("button[data-layout]")) button.ariaPressed = String(button.dataset.layout === layout);
  if (layout !== "split") return;
  for (const line of all(".line.same:not(.doubled)")) {
    const [gutter, code] = [...line.children] as [HTMLElement, HTMLElement];
    const number = document.createElement("span");
    number.dataset.old = gutter.dataset.old;
    const copies = [number, code.cloneNode(true) as HTMLElement];
    for (const copy of copies) Object.assign(copy, { className: "copy", ariaHidden: "true" });
    number.classList.add("gutter");
    line.prepend(...copies);
    line.classList.add("doubled");
  }
}

export function startLayout(): void {
  on("click", "button[data-layout]", (button) => {
    layout = button.dataset.layout as string;
    keep("layout", layout);
    draw();
  });
  onContent(draw);
}
