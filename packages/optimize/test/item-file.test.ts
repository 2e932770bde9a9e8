import { expect, test } from "vitest";
import { parseItem } from "../src/workflow/item-file.ts";

const parse = (lines) => parseItem(`---\n${lines}\n---\nDo it\n`);

test.each(["1234e56", "0123456", "1234567", "0x12345"])("start: %s stays a commit id", (start) => {
  expect(parse(`repo: r\nstart: ${start}`).start).toBe(start);
});

test.each([
  "\uFEFF---\r\nrepo: ../my app\r\nstart: abc\r\n---\r\nDo it\r\n",
  "\n\n--- \n\nRepo :  '../my app'  \n# note\nSTART: \"abc\" # pinned\n---\n\nDo it",
  "---\n  repo: “../my app”\n  start: abc # pinned\n---\nDo it",
  "---\rrepo:\r  ../my app\rstart:\tabc\r---\rDo it",
])("an item reads the same however it was typed: %j", (text) => {
  expect(parseItem(text)).toEqual({ repo: "../my app", start: "abc", body: "Do it", ignored: [], problems: [] });
});

test.each([
  ["! grep 'a: b # c' x", "! grep 'a: b # c' x"],
  ["[ -f x ]", "[ -f x ]"],
  ['"./a b" && "./c"', '"./a b" && "./c"'],
  ['"grep \\"x\\" y"', 'grep "x" y'],
  ["|\n  if true; then\n    make\n  fi", "if true; then\n  make\nfi"],
  ["| # hidden\n  make\n  test", "make\ntest"],
  [">-\n  make\n  test", "make test"],
])("check: %j is a command", (written, check) => {
  expect(parse(`check: ${written}\nrepo: r\nstart: s`)).toMatchObject({ check, repo: "r", problems: [] });
});

test("other keys are named and passed over, with what is nested in them", () => {
  expect(parse("tags:\n- a\nsource:\n  repo: x\nrepo: r\nstart: s")).toMatchObject({
    repo: "r",
    ignored: ["tags", "source"],
    problems: [],
  });
});

test("every problem of a file is named", () => {
  const { problems } = parseItem("---\nrepo: a\nrepo: b\nstart abc\ncheck:\n---\n");
  expect(problems.join("\n")).toMatch(/repo twice.*"start abc".*no start.*check is empty.*work item is empty/s);
});
