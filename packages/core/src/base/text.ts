import { WorkflowError } from "./errors.ts";

/** The text of a file or of stdin, without a BOM and with plain newlines. `what` names it in errors. */
export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch (cause) {
    // Error not-text: The input is not UTF-8 text.
    throw new WorkflowError("not-text", `${what} is not UTF-8 text; save it as UTF-8`, { cause });
  }
}

const LISTED = 8;

export function listed(names: readonly string[]): string {
  const more = names.length > LISTED ? ` and ${names.length - LISTED} more` : "";
  return names.slice(0, LISTED).join(", ") + more;
}

export function oneLine(text: string, width: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= width ? line : [...line.slice(0, 2 * width)].slice(0, width).join("");
}
