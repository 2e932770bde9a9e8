export const ITEM = `# Make slugify handle punctuation

slugify("Hello, World!") gives "hello,-world!", and the test in slugify.test.js fails.
A slug has only lower-case letters and digits, with one dash between words and none at either end.
`;

export function source(body: string): string {
  return `/** The title as it goes into an address. */\nexport function slugify(title) {\n  return ${body};\n}\n`;
}

/** No test has a title without a word, so one line is left for a mutant to survive in. */
export function byWords(letters: string): string {
  const lines = [`const words = ${letters}.match(/[a-z0-9]+/g);`, 'if (!words) {\n    return "";\n  }', "return"];
  return source('words.join("-")').replace("return", lines.join("\n  "));
}

export const TEST = `import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "./slugify.js";

test("drops punctuation", () => {
  assert.equal(slugify("Hello, World!"), "hello-world");
});
`;

export const README = `# slugify

Turns a title into the last part of an address.

| Title | Slug |
| --- | --- |
| Hello World | hello-world |
`;

export const FILES: Record<string, string> = {
  "package.json": `{ "type": "module", "scripts": { "test": "node --test" } }\n`,
  "slugify.js": source(`title.toLowerCase().replaceAll(" ", "-")`),
  "slugify.test.js": TEST,
  "README.md": README,
  "plan.md": ITEM,
};
