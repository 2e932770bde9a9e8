// What the saved page and the app both do. The page reads well without any of it.
import "./styles/base.css";
import "./styles/run.css";
import "./styles/diff.css";
import "./styles/calls.css";
import { all, on, onContent } from "./dom.ts";
import { startLayout } from "./layout.ts";
import { startLinks } from "./links.ts";
import { startSearch } from "./search.ts";

const FORMATS = {
  date: new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }),
  clock: new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" }),
};
const relative = new Intl.RelativeTimeFormat("en");

function ago(time: Date): string {
  const minutes = (Date.now() - time.getTime()) / 60_000;
  const [unit, size] =
    minutes >= 1440 ? (["day", 1440] as const) : minutes >= 60 ? (["hour", 60] as const) : (["minute", 1] as const);
  return minutes < 1 ? "just now" : relative.format(-Math.floor(minutes / size), unit);
}

export function drawTimes(): void {
  for (const element of all<HTMLTimeElement>("time")) {
    const [time, style] = [new Date(element.dateTime), element.dataset.style as "date" | "clock" | "ago"];
    const text = style === "ago" ? ago(time) : FORMATS[style].format(time);
    if (element.textContent !== text) element.textContent = text;
  }
}

async function copy(button: HTMLElement): Promise<void> {
  const code = button.previousElementSibling as Element;
  getSelection()?.selectAllChildren(code);
  button.textContent = await navigator.clipboard.writeText(code.textContent).then(
    () => "Copied",
    () => "Selected",
  );
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

export function startPage(prepareSearch?: () => Promise<void>): void {
  document.documentElement.classList.add("scripted");
  onContent(drawTimes);
  on("click", "[data-copy]", copy);
  startLayout();
  startSearch(prepareSearch);
  startLinks();
}
