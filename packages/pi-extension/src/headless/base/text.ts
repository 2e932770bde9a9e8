// Pi stops with an error on a line that is too wide. Its own measure cannot be imported, because the package root must
// load without Pi, so any character that might take two columns counts as two.
import { stripVTControlCharacters } from "node:util";

const NARROW = /[\0-\u10ff\u2010-\u2027✓✗◉]/;

/** Text that cannot drive a terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replaceAll("\t", "  ")
    .replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, " ").trim();
}

/** The length of the longest start of `text` that fits. */
function fitting(text: string, width: number): number {
  let room = width;
  let length = 0;
  for (const char of text) {
    room -= NARROW.test(char) ? 1 : 2;
    if (room < 0) break;
    length += char.length;
  }
  return length;
}

/** A line, cut to `width` columns. */
export function fit(line: string, width: number): string {
  if (fitting(line, width) === line.length) return line;
  return width < 1 ? "" : `${line.slice(0, fitting(line, width - 1))}…`;
}

/** A line, broken at spaces where it has them, so that an id or a path can be copied whole. */
export function wrap(line: string, width: number): string[] {
  const rows: string[] = [];
  let rest = line;
  for (let end = fitting(rest, width); end > 0 && end < rest.length; end = fitting(rest, width)) {
    const space = rest.slice(0, end + 1).lastIndexOf(" ");
    rows.push(rest.slice(0, space > 0 ? space : end));
    rest = rest.slice(space > 0 ? space + 1 : end);
  }
  return [...rows, fit(rest, width)];
}

/** At most `limit` characters, with a note of what is missing. */
export function clip(text: string, limit: number, note: string = ""): string {
  return text.length <= limit ? text : `${text.slice(0, limit).replace(/[\uD800-\uDBFF]$/, "")}…${note}`;
}

export function dollars(cost: number | null): string {
  return cost === null ? "cost unknown" : `$${cost.toFixed(2)}`;
}

export function elapsed(milliseconds: number): string {
  const [hours, minutes, seconds] = new Date(Math.max(0, milliseconds)).toISOString().slice(11, 19).split(":");
  if (milliseconds >= 3_600_000) return `${Math.floor(milliseconds / 86_400_000) * 24 + Number(hours)}h${minutes}m`;
  return milliseconds >= 60_000 ? `${Number(minutes)}m${seconds}s` : `${Number(seconds)}s`;
}

export function shortId(runId: string): string {
  return runId.slice(-8);
}
