import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { harmlessTitle } from "../../src/base/markdown.ts";
import { resultOf } from "../../src/base/result.ts";
import { describe, obstaclesOf } from "../../src/changes/publish/description.ts";

const facts = (result, more) => ({ result, message: "", spend: { tokens: 12_345, cost: 1.5 }, ...more });
const render = (body) => new MarkdownIt({ html: true }).render(body);
const HEADINGS = ["Findings", "Warnings", "Summary", "Evidence", "Follow-ups", "Cost"];

test("what a reviewer needs comes first, and the item is folded below", () => {
  const evidence = { base: "failed", fresh: "passed", oldTests: "unchanged", newTests: "unknown" };
  const result = {
    summary: "Uses `@types/node`.\n\n- one",
    evidence,
    score: 0.875,
    findings: ["a.js:1\nslow"],
    followUps: ["b"],
  };
  expect(describe(facts(result, { item: "# Greet", closes: "#41" }))).toBe(
    [
      "Closes #41",
      "## Findings\n\n- a.js:1 slow",
      "## Summary",
      "Uses `@types/node`.\n\n- one",
      "## Evidence",
      `- The check before the change: \`failed\`
- The check in a fresh checkout: \`passed\`
- The old tests on the new code: \`unchanged\` (no existing test file was changed)
- The new tests on the old code: \`unknown\` (the check failed before the change anyway)
- The judge's score: 0.88`,
      "## Follow-ups\n\n- b",
      "## Cost\n\n$1.50 for 12,345 tokens",
      "<details>\n<summary>Work item</summary>\n\n```text\n# Greet\n```\n\n</details>",
    ].join("\n\n"),
  );
});

test.each(["x", "<", "`", "😀", "@a "])(
  "no amount of %j pushes a part out, or the body over GitHub's limit",
  (unit) => {
    const huge = unit.repeat(70_000);
    const many = Array(40).fill(huge.slice(0, 3000));
    const result = { summary: huge, score: 1, findings: ["first", huge], warnings: many, followUps: many };
    const body = describe(facts(result, { item: huge }));
    expect([body.length <= 65_536, body.isWellFormed()]).toEqual([true, true]);
    expect(render(body).match(/(?<=<h2>)[\w-]+/g)).toEqual(HEADINGS);
    expect(body).toMatch(/\n- first\n.*- and \d+ more.*\(cut short\)\n`+\n\n<\/details>$/s);
  },
);

test("pasted text mentions nobody, closes nothing, has no escapes, and hides nothing that follows", () => {
  const pieces = [
    "@bob",
    "&#64;bob",
    "@\u001b[0mbob",
    "\\",
    "`",
    "``",
    "```",
    "```js",
    "~~~",
    "<!--",
    "</details>",
    "<pre>",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "> ",
    "- ",
    "|",
    "-|-",
    "[",
    "](x)",
    "**",
    "Fixes #1",
    "closes: o/r#2",
    "resolved\n#3",
    "fix\u0007 #4",
    "\u001b]0;t\u0007",
    "\u009b1m",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
  const property = fc.property(text, (pasted) => {
    const result = { summary: pasted || "x", score: 1, findings: [pasted], warnings: [pasted], followUps: [pasted] };
    const body = describe(facts(result, { item: `item ${pasted}` }));
    const html = render(body);
    const outsideCode = html.replace(/<code[^>]*>.*?<\/code>/gs, "");
    expect(outsideCode).not.toMatch(/(?<![a-z\d])@bob|<!--/);
    expect(body).not.toMatch(/\b(close|fix|resolve)\w*:?\s+(o\/r)?#\d|(?![\n\t])\p{Cc}/iu);
    expect(outsideCode.match(/<\/?details>/g)).toEqual(["<details>", "</details>"]);
    expect(HEADINGS.filter((heading) => !html.includes(`<h2>${heading}</h2>`))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("a campaign's pull request has the facts of each item", () => {
  const result = { items: [{ result: { score: 1 } }, { result: { score: 0.5, checked: false, findings: ["slow"] } }] };
  expect(obstaclesOf(result)).toEqual(["the check did not pass in a fresh checkout"]);
  expect(describe(facts(result, { message: "- One\n- Two" }))).toMatch(
    /- Item 2: slow\n\n## Summary\n\n- One\n- Two\n/,
  );
  expect([{ score: null }, { score: 0.1, checked: "npm test" }, "text"].map(resultOf).flatMap(obstaclesOf)).toEqual([]);
});

test.each([
  ["fix: greet a@b.example", "fix: greet a@b.example"],
  ["Ask @bob about `@types/node`", "Ask `@bob` about `@types/node`"],
  ["Crash, fixes #12", "Crash, fixes issue #12"],
])("the subject %j is the title %j", (subject, title) => {
  expect(harmlessTitle(subject)).toBe(title);
});
