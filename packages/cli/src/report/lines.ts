import type { LogEntry } from "@workflows/core";
import { count } from "./format.ts";
import { type Html, html, note, section } from "./html.ts";

const LINES = 2000;
/** In characters. */
const LINE_LENGTH = 4000;

/** The log lines and warnings of the run and its children, and what the user sent it. */
export function lines(entries: readonly LogEntry[]): Html | undefined {
  const said = entries.flatMap((entry) =>
    entry.type === "log" || entry.type === "warning" || entry.type === "steer" ? [entry] : [],
  );
  if (said.length === 0) return undefined;
  const rows = said.slice(-LINES).map(({ type, text, at, call }) => {
    const from = call.id > 0 && html`<a href="#call-${call.id}">#${call.id} ${call.label}</a> `;
    const shown = text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH)}…` : text;
    return html`<li class="${type}"><small>${at.slice(11, 19)}</small><pre>${from}${type !== "log" && html`<b>${type}:</b> `}${shown}</pre></li>`;
  });
  const earlier =
    said.length > LINES && note(`${count(said.length - LINES)} earlier lines are left out; workflows log prints them.`);
  return section("log", "Log", earlier, html`<ol class="card lines" tabindex="0">${rows}</ol>`);
}
