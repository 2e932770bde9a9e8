import picocolors from "picocolors";
import sliceAnsi from "slice-ansi";
import stringWidth from "string-width";
import { plain } from "../output/print.ts";

/** Left to itself, picocolors also colours a pipe when `CI` is set. */
export const colors: ReturnType<typeof picocolors.createColors> = picocolors.createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** For lines that we have styled. Any text in them from elsewhere must have been through `plain` or `inline`. */
export function printStyled(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

/** Somebody's text as part of one line. */
export function inline(text: string): string {
  return plain(text).replace(/\s+/g, " ").trim();
}

export function columns(): number {
  return process.stdout.columns || 80;
}

/** One line of at most the window's width, in which `middle` gives way first. */
export function fit(start: string, middle: string, end = ""): string {
  return cut(`${start}${cut(middle, columns() - stringWidth(start + end))}${end}`, columns());
}

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  return width > 0 ? `${sliceAnsi(text, 0, width - 1)}…` : "";
}
