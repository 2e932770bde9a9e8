// Work items, replies and command output pass through here, so nothing in them can drive the terminal.
import { stripVTControlCharacters } from "node:util";

export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function print(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${plain(lines.join("\n"))}\n`);
}

export function printError(...lines: string[]): void {
  if (lines.length > 0) process.stderr.write(`${plain(lines.join("\n"))}\n`);
}

export function warn(message: string): void {
  printError(`warning: ${message}`);
}

export function printJson(value: unknown): void {
  // JSON.stringify leaves the second block of control characters as it is.
  const escaped = JSON.stringify(value).replace(/\p{Cc}/gu, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
  process.stdout.write(`${escaped}\n`);
}

/** The word as it must be typed in a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
