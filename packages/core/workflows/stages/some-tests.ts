import { quoted } from "./text.ts";

/** Quotes around the whole word would make one word of all the paths. */
const PLACE = /(?<=^|\s)(["'])\{files\}\1(?=$|[\s;&|)])|\{files\}/g;
/** It means the same to a shell however often that reads it. */
const PLAIN = /^[\p{L}\p{M}\p{N}_./@+-]+$/u;
/** Some runners take such a path for a pattern, and silently find no file. */
const PATTERN = /[[*?{\\]|[@+!]\(/;
const CLOSED_QUOTES = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const READ_AGAIN = /["'`]|<<|\b(?:eval|ssh)\s/;

/** `testFiles` with these paths in it, unless one of them might not reach the runner as it is. */
export function someTests(testFiles: string | undefined, paths: string[]): string | undefined {
  if (!testFiles || paths.length === 0 || paths.some((path) => PATTERN.test(path))) return undefined;
  const arePlain = paths.every((path) => PLAIN.test(path));
  for (const { index } of testFiles.matchAll(PLACE)) {
    const before = testFiles.slice(0, index);
    const unquoted = before.replace(CLOSED_QUOTES, "");
    if (!arePlain && READ_AGAIN.test(unquoted)) return undefined;
    // In `FILES={files}`, only the first path would be the value.
    if (/\S$/.test(before) && !/["']/.test(unquoted) && (!arePlain || paths.length > 1)) return undefined;
  }
  const words = paths.map((path) => (PLAIN.test(path) ? `./${path}` : quoted(`./${path}`)));
  return testFiles.replace(PLACE, () => words.join(" "));
}
