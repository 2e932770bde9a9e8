// Work items, replies and command output pass through here, so nothing in them can drive the terminal.
import { typeable } from "./program-name.ts";

export { shellWord } from "./shell-word.ts";

export function plain(text: string): string {
  // An import would also load all that the getters of this module reach.
  const { stripVTControlCharacters } = process.getBuiltinModule("node:util");
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function print(...lines: string[]): void {
  write(process.stdout, lines);
}

export function printError(...lines: string[]): void {
  write(process.stderr, lines);
}

export function warn(message: string): void {
  printError(`warning: ${message}`);
}

export function printJson(value: unknown): void {
  // JSON.stringify leaves the second block of control characters as it is.
  const escaped = JSON.stringify(value).replace(/\p{Cc}/gu, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
  process.stdout.write(`${escaped}\n`);
}

/** A person gets commands that run as they stand, and a program gets the same words on every machine. */
function write(stream: NodeJS.WriteStream, lines: string[]): void {
  if (lines.length === 0) return;
  const text = lines.join("\n");
  stream.write(`${plain(stream.isTTY ? typeable(text) : text)}\n`);
}
