// What follows a slash command is typed as prose, not for a shell: an apostrophe is a letter, and text needs no quotes.
const WORD = /(--[^\s=]+=)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)')(?=\s|$)|\S+/gs;
const FIRST_FLAG = /(?<=^|\s)--\p{L}/u;

/** Splits at spaces. Quotes count only around a whole word, or around a flag's value. */
export function splitWords(text: string): string[] {
  return [...text.matchAll(WORD)].map(unquote);
}

export function firstWord(text: string): [word: string | undefined, rest: string] {
  const [match] = text.matchAll(WORD);
  return match ? [unquote(match), text.slice(match.index + match[0].length).trim()] : [undefined, ""];
}

/** A workflow's arguments. All the text before the first flag is the positional one. */
export function argumentWords(text: string): string[] {
  const [word, rest] = firstWord(text);
  if (word === undefined || text.search(FIRST_FLAG) === 0) return splitWords(text);
  if (rest === "" || rest.search(FIRST_FLAG) === 0) return [word, ...splitWords(rest)];
  const end = text.search(FIRST_FLAG);
  return end < 0 ? [text] : [text.slice(0, end).trim(), ...splitWords(text.slice(end))];
}

function unquote([whole, flag = "", double, single]: RegExpMatchArray): string {
  const inner = double?.replace(/\\(["\\])/g, "$1") ?? single;
  return inner === undefined ? whole : flag + inner;
}
