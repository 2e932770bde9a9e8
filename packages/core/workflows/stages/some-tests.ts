import { quoted } from "./text.ts";

const PLACE = /(["']?)\{files\}\1/g;
/** It means the same to a shell however often that reads it. */
const PLAIN = /^[\p{L}\p{M}\p{N}_./@+-]+$/u;
/** Some runners take such a path for a pattern, and silently find no file. */
const PATTERN = /[[*?{\\]|[@+!]\(/;
const CLOSED_QUOTES = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const READ_AGAIN = /["'`]|<<|\b(?:eval|ssh)\s/;

/** `testFiles` with these paths in it, unless one of them might not reach the runner as it is. */
export function someTests(testFiles: string | undefined, paths: string[]): string | undefined {
  if (!testFiles || paths.length === 0 || paths.some((path) => PATTERN.test(path))) return undefined;
  const isReadAgain = [...testFiles.matchAll(PLACE)].some(({ index }) =>
    READ_AGAIN.test(testFiles.slice(0, index).replace(CLOSED_QUOTES, "")),
  );
  if (isReadAgain && !paths.every((path) => PLAIN.test(path))) return undefined;
  const words = paths.map((path) => (PLAIN.test(path) ? `./${path}` : quoted(`./${path}`)));
  return testFiles.replace(PLACE, () => words.join(" "));
}
