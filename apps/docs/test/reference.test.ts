import { globSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { EXIT } from "../../../packages/cli/src/input/command.ts";
import { LIMITS, megabytes } from "../../../packages/core/src/base/limits.ts";
import { tempDir } from "../../../test/support/temp.ts";
import { sidebar } from "../.vitepress/sidebar.ts";
import { sitesIn } from "../generate/error-sites.ts";
import { errorTables } from "../generate/errors.ts";
import { generate, PAGES, read } from "../generate/pages.ts";
import { DOCS, readPage } from "./source.ts";

const links = (root) => sidebar(root).flatMap(({ items }) => items.map(({ link }) => link));
const errorsOf = (...lines) => errorTables(new Map([["packages/store/src/a.ts", lines.join("\n")]]));

test.each(Object.keys(PAGES))("%s is as the code would write it", async (page) => {
  expect(read(page), "the page is stale; run pnpm update-docs").toBe(await generate(page));
});

test("the command reference has every exit code", () => {
  const table = readPage("reference/command").split("### Exit codes")[1];
  for (const code of Object.values(EXIT)) expect(table).toContain(`\n${code} | `);
});

test("error codes are found in each form that the source gives them", () => {
  const source = [
    'throw new WorkflowError(\n  "a-one",\n  "a message", "not-this");',
    'return { code: kind === "not-that" ? "b-two" : "c-three", message };',
    'function refuse(code: string, text: string) {}\nrefuse("d-four", "text");',
    'const SPENT = "e-five";\nstop({ code: SPENT, message });',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
    'new GitError(`bad-${side}`, "text"); new Error("plain", { cause });',
  ].join("\n");
  expect(
    sitesIn(source)
      .map(({ code }) => code)
      .sort(),
  ).toEqual(["a-one", "b-two", "bad-*", "c-three", "d-four", "e-five"]);
});

test("a code is described by its comment, or else by the cause in its only message", () => {
  const page = errorsOf(
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
    'new StoreError("a-one", `there is no store at ${path}; restore it`);',
    "// Error b-two: The value of --size is too large.",
    'new StoreError("b-two", "this message is not used");',
  );
  expect(page).toContain("## The store");
  expect(page).toContain("`a-one` | There is no store at ….\n`b-two` | The value of `--size` is too large.");
});

test.each([
  ['new StoreError("a-one", message);', "needs a comment"],
  ['new StoreError("a-one", "the first message"); new StoreError("a-one", "the second message");', "needs a comment"],
  ["// Error a-one: It is gone.", "which it does not give"],
  ['// Error a-one: This.\n// Error a-one: That.\nnew StoreError("a-one", message);', "describes a-one again"],
])("a code without exactly one description is refused: %j", (source, problem) => {
  expect(() => errorsOf(source)).toThrow(problem);
});

test("the limits reference gives each limit of the engine as it is", () => {
  const rows = {
    textBytes: "A text argument",
    scriptBytes: "A script's source",
    outputBytes: "A command's output",
    backlogBytes: "A backlog's files",
    backlogItems: "A backlog's items",
    childDepth: "Child runs inside",
    schemaMisses: "Answers that miss",
    reminders: "Reminders",
    turnsAtOnce: "Turns at once",
    commandsAtOnce: "Commands at once",
  };
  expect(Object.keys(rows).sort(), "add it to reference/limits.md").toEqual(Object.keys(LIMITS).sort());
  for (const [name, value] of Object.entries(LIMITS)) {
    const stated = name.endsWith("Bytes") ? megabytes(value) : value;
    expect(readPage("reference/limits")).toMatch(new RegExp(`^\\| ${rows[name]}[^|]*\\| ${stated} `, "m"));
  }
});

test("the sidebar has every page once", () => {
  const pages = globSync("{guide,reference}/**/*.md", { cwd: DOCS }).map((file) => `/${file.slice(0, -3)}`);
  expect(links(DOCS).sort()).toEqual(pages.sort());
});

test("a new page joins the sidebar by itself, and a missing one leaves no link", () => {
  const root = tempDir({ "index.md": "", "guide/new.md": "# New\n", "guide/ship.md": "# `ship`\r\n" });
  expect(links(root)).toEqual(["/guide/ship", "/guide/new"]);
  expect(sidebar(root).map(({ items }) => items[0].text)).toEqual(["ship", "New"]);
});

test("no two pages share a title or a file name", () => {
  const pages = globSync("{guide,reference}/**/*.md", { cwd: DOCS }).map((file) => file.slice(0, -".md".length));
  const titles = pages.map((page) => /^# (.+)/m.exec(readPage(page))[1]);
  for (const names of [titles, pages.map((page) => basename(page))]) expect(names).toEqual([...new Set(names)]);
});
