// Node's crypto and util modules are loaded on demand, since importing them takes a tenth of a short command.

/** Without a terminal's escapes, and with no control character but the newline and the tab. */
export function withoutEscapes(text: string): string {
  const { stripVTControlCharacters } = process.getBuiltinModule("node:util");
  return stripVTControlCharacters(text.toWellFormed())
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "");
}

export function sha256(content: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", content);
}
