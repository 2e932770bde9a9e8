import * as fc from "fast-check";
import { expect, test } from "vitest";
import { subjectOf } from "../../src/base/subject.ts";

const TITLED = {
  "a heading": "\n\n## Fix the login ##\n\nBody",
  "an underlined heading": "Fix the login\n=============\n",
  "front matter and a heading": "---\nlabels: [bug]\n---\n\n# Fix the login\n",
  "front matter with a title": "---\nid: 7\ntitle: Fix the login\n---\n## Background\n",
  "a quoted title": '---\nTitle: "Fix the login" # short\n...\nBody',
  "a folded title": "---\ntitle: >-\n  Fix the\n  login\nid: 7\n---\nBody",
  "an empty title": "---\ntitle: ''\nmeta:\n  title: Other\n---\nFix the login",
  "TOML front matter": '+++\ndraft=true\ntitle="Fix the login"\n+++\nBody',
  "a rule": "---\nFix the login\n---\nBody",
  "gh issue view": "title:\tFix the login\nstate:\tOPEN\nlabels:\t\nnumber:\t41\n--\n## Steps\n",
  "gh issue view --comments": "author:\tsomeone\nedited:\tfalse\n--\nFix the login\n--\n",
  "gh issue view --json": '{"body":"Steps","title":"Fix the login"}',
  "gh on a terminal": "\u001b[1mFix the login\u001b[0m owner/name#41\nOpen • someone opened about 1 day ago\n",
  "a template's comments": "<!-- Say what\nis wrong -->\n<!-- thanks -->\n# Fix the login <!-- omit in toc -->",
  "badges and tags": '[![CI](a.svg)](b)\n<p align="center">\n<h1>Fix the login</h1>',
  "a mail": "From: someone@example.invalid\nSubject: Fix the\n login\n\nHello",
  "a label": "**Title:** Fix the login\n\nBody",
  "bold text": "**Fix the login**",
  "a task": "- [ ] Fix the login",
  "a link": "# [Fix the login](https://example.invalid/41)",
};

test.each(Object.entries(TITLED))("finds the title in %s, also as Windows saves it", (_name, text) => {
  expect(subjectOf(text)).toBe("Fix the login");
  expect(subjectOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toBe("Fix the login");
});

test.each([
  "fix: greet",
  "title: wrap long ones",
  "Date picker skips a day",
  "- fix this",
  "Port it to C#",
  "__init__",
  "<div> loses its class",
  "{ braces } are dropped",
  "Treat `**` as **bold**",
  "ログインを直す",
])("keeps %s as it is", (line) => {
  expect(subjectOf(`${line}\nstate: open\n\nBody`)).toBe(line);
});

test("takes the title of gh literally, and that of YAML by its quoting", () => {
  expect(subjectOf('title:\t"Save" isn\'t "saved"\n--\n')).toBe('"Save" isn\'t "saved"');
  expect(subjectOf("---\ntitle: 'fix: it''s #1'\n---\n")).toBe("fix: it's #1");
});

test("any text that shows something has a subject of one line", async () => {
  const unit = fc.constantFrom(
    "a",
    " ",
    "\n",
    "\t",
    "#",
    "---\n",
    "title:",
    "<!--",
    "-->",
    "**",
    '"',
    "\u001b[1m",
    "{",
  );
  const holds = fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
    expect(subjectOf(`${text}z`)).toMatch(/^[^\s\p{Cc}](\P{Cc}*\S)?$/u);
  });
  await fc.assert(holds, { seed: 3, numRuns: 2000 });
});
