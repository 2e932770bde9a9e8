import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { readFolder } from "../../src/changes/backlog/folder.ts";
import { project } from "./harness.ts";

const read = (files, warn = () => {}) => readFolder(".", tempDir(files), warn);

test("reads front matter as people write it", async () => {
  const warnings = [];
  const files = {
    "10.md":
      "\uFEFF---\r\nAfter: 2.MD, Größe\r\ncheck: true\r\nrounds: 5\r\ndir: ./web/\r\nquick: Yes\r\n---\r\nTen\r\n",
    "2.md": "---\ntags: [x]\nafter:\ndir: .\n---\n\nTwo",
    "größe.MD": "---\nafter:\n  - ./2.md\n---\nSize",
    ".hidden.md": "",
    "notes.txt": "",
    "old.md/x.md": "",
  };
  expect(await read(files, (text) => warnings.push(text))).toEqual([
    { name: "2", text: "Two", after: [], dir: "" },
    { name: "10", text: "Ten", after: ["2", "größe"], check: "true", rounds: 5, dir: "web", quick: true },
    { name: "größe", text: "Size", after: ["2"] },
  ]);
  expect(warnings).toEqual([expect.stringContaining("2.md: tags in its front matter is ignored")]);
});

test.each([
  ["after: [c]", 'a.md: after names the unknown item "c"; name one of a, b'],
  ["after: a", "a cycle, a after a;"],
  ["after: b", "a cycle, a after b after a;"],
  ["after: [b", "a.md: its front matter is not valid"],
  ["check: ! grep TODO x", "put the value in quotes"],
  ["check: [ -f x ]", "check must be one value"],
  ["rounds: 0", "rounds must be a positive integer"],
  ["quick: maybe", "quick must be true or false"],
  ["dir: ../other", "dir must be a folder inside the repository"],
])("refuses %s", async (line, message) => {
  await expect(read({ "a.md": `---\n${line}\n---\nA`, "b.md": "---\nafter: a\n---\nB" })).rejects.toThrow(message);
});

test.each([
  [{}, {}, "has no .md file"],
  [{ a: "---\nrounds: 1\n---\n" }, {}, "the item has no text"],
  [{ a: "---\nrounds: 1\nA" }, {}, "needs a closing --- line"],
  [{ a: "---\ndir: web\n---\nA" }, {}, "which the base lacks"],
  [{ a: "A" }, { issues: "night" }, "either a folder or --issues"],
  [{ a: "A" }, { folder: undefined }, "missing folder"],
])("a start with %j and %j is refused, and leaves nothing", async (items, args, message) => {
  const own = project(items);
  await expect(own.backlog({ args })).rejects.toThrow(message);
  expect([own.requests, readdirSync(own.runsDir), own.branches()]).toEqual([[], [], ["main"]]);
});
