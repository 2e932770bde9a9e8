import type { DefaultTheme } from "vitepress";

/**
 * Error codes and flags are words with dashes. The index has each one whole and in its parts, and a query has it whole.
 * These functions reach the browser as their source text, so they can use nothing from outside.
 */
export const search: DefaultTheme.LocalSearchOptions["miniSearch"] = {
  options: {
    tokenize: (text) =>
      (text.match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? []).flatMap((word) =>
        word.includes("-") ? [word, ...word.split("-")] : word,
      ),
  },
  searchOptions: {
    tokenize: (text) => text.match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? [],
    // A guide tells how to do a thing, so it comes before a reference that only has the same word.
    // The page that is named for a word comes before those that only have it in a heading.
    boostDocument: (id: string, term: string) =>
      (id.startsWith("/guide/") ? 2 : 1) * (id.includes(`/${term}.html`) ? 3 : 1),
  },
};
