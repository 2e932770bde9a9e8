import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { git, tempRepo } from "../../../../test/support/temp.ts";
import { colourHunk } from "../../src/report/colour.ts";
import { filesOf } from "../../src/report/parse-patch.ts";
import { textLimit } from "../../src/report/transcripts.ts";

const asIs = (text) => text;
const patchOf = (name, before, after) =>
  `diff --git a/${name} b/${name}\n${createPatch(name, before, after).replace(/^[^@]*/, `--- a/${name}\n+++ b/${name}\n`)}`;

test("files are told apart and named, whatever is in them or in their names", () => {
  const moved = "a line that stays the same\n".repeat(5);
  const cwd = tempRepo({ "a b.sql": "-- old\r\nkeep\r\n", "gone.txt": "x\n", "logo.png": "\0a", "b/old.md": moved });
  const other = tempRepo({
    "a b.sql": "++ new\r\nkeep\r\ndiff --git a/x b/x",
    "logo.png": "\0b",
    'größe "1".txt': "",
    "docs/new name.md": moved,
  });
  git(cwd, "fetch", "--quiet", other);
  const files = filesOf(git(cwd, "diff", "-M", "HEAD", "FETCH_HEAD"), asIs);
  expect(files).toMatchObject([
    { path: "a b.sql", status: "modified", added: 2, removed: 1 },
    { path: "docs/new name.md", status: "renamed", from: "b/old.md", added: 0 },
    { path: "gone.txt", status: "deleted", removed: 1 },
    { path: 'größe "1".txt', status: "added", hunks: [] },
    { path: "logo.png", status: "modified", binary: true },
  ]);
  expect(files[0].hunks[0]).toMatchObject([
    { kind: "del", text: "-- old", old: 1 },
    { kind: "add", text: "++ new", new: 1 },
    { kind: "same", text: "keep", old: 2, new: 2 },
    { kind: "add", text: "diff --git a/x b/x", new: 3, unended: true },
  ]);
  expect(filesOf("", asIs)).toEqual([]);
});

test("a long file gives up its end, and keeps its count and the other files", () => {
  const [long, short] = filesOf(
    patchOf("a.txt", "", "x\n".repeat(12_000)) + patchOf("b.js", "", "y\n".repeat(900)),
    asIs,
  );
  expect([long.added, long.omitted, short.added, short.omitted]).toEqual([12_000, 2900, 900, 0]);
});

test("characters that would hide code are shown", () => {
  const [{ hunks }] = filesOf(patchOf("a.js", "", "\uFEFFok \u202E \x1b[8m\u{E0041}\n"), asIs);
  expect(hunks[0][0].text).toBe("⟨U+FEFF⟩ok ⟨U+202E⟩ ⟨U+001B⟩[8m⟨U+E0041⟩");
});

test.each([
  ["a\nb\n", "a\r\nb\r\n", "LF → CRLF"],
  ["a\r\n", "a\r\nb\n", "CRLF → mixed"],
  ["a\r\n", "a\r\nb", undefined],
  ["", "a\r\n", undefined],
])("a change of line endings from %j to %j is named %s", (before, after, endings) => {
  expect(filesOf(patchOf("a.txt", before, after), asIs)[0].endings).toBe(endings);
});

test("a secret of several lines is masked, and the lines after it keep their numbers", () => {
  const mask = (text) => text.replace("BEGIN\nabc\nEND", "[masked]\n\n");
  const [{ hunks }] = filesOf(patchOf("key", "top\n", "top\nkey = BEGIN\nabc\nEND\nlast\n"), mask);
  expect(hunks[0].map((line) => `${line.new} ${line.text}`)).toEqual([
    "1 top",
    "2 key = [masked]",
    "3 ",
    "4 ",
    "5 last",
  ]);
});

test("colouring changes no text, and each line has its true number", async () => {
  const word = fc.constantFrom("const", " ", "/*", "*/", "`", '"', "x", "1", "<b>", "&", "😀", "\t", "--", "+");
  const text = fc.array(
    fc.array(word, { maxLength: 8 }).map((words) => words.join("")),
    { minLength: 1, maxLength: 12 },
  );
  const property = fc.property(text, text, (before, after) => {
    fc.pre(before.join("\n") !== after.join("\n"));
    const [{ hunks }] = filesOf(patchOf("a.js", `${before.join("\n")}\n`, `${after.join("\n")}\n`), asIs);
    for (const [line, tokens] of hunks.flatMap((lines) => [...colourHunk("a.js", lines)])) {
      expect(tokens.map((token) => token.text).join("")).toBe(line.new ? after[line.new - 1] : before[line.old - 1]);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test("long texts shrink until the page fits a browser", () => {
  const text = "x".repeat(200_000);
  const entries = Array.from({ length: 400 }, (_, id) => ({ call: { id, kind: "ask" }, type: "reply", text }));
  expect([textLimit(entries.slice(0, 10)), textLimit(entries)]).toEqual([100_000, 50_000]);
});
