import { resolve } from "node:path";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import { readTextFile } from "./folders.ts";

/**
 * Reads a text argument as the command does, from a file or from a stream such as stdin. It refuses what is over the
 * limit or no text. `label` names the argument in errors.
 */
export async function readText(source: { path: string } | AsyncIterable<Uint8Array>, label: string): Promise<string> {
  if (!(Symbol.asyncIterator in source)) return readTextFile(source.path, `the ${label} file ${resolve(source.path)}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > LIMITS.textBytes) throw tooLarge(`the ${label}`, LIMITS.textBytes);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), `the ${label}`);
}
