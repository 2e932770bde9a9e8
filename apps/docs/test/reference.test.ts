import { globSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../../packages/cli/src/commands/index.ts";
import { workflowCommand } from "../../../packages/cli/src/commands/run.ts";
import { EXIT } from "../../../packages/cli/src/input/command.ts";
import { packages } from "../../../packages/cli/src/input/packages.ts";
import { LIMITS, megabytes } from "../../../packages/core/src/base/limits.ts";
import { listWorkflows, optionsFrom } from "../../../packages/core/src/index.ts";
import { tempDir } from "../../../test/support/temp.ts";
import { sidebar } from "../.vitepress/sidebar.ts";
import { codesIn, DOCS, ROOT, readPage, sources } from "./source.ts";

const sections = readPage("reference/command").split(/^(?=##+ )/m);
const sectionOf = (name) => sections.find((text) => new RegExp(`^### \`${name}[ \`]`).test(text));
const flagsIn = (text) => [...new Set(text.match(/(?<=`--)[a-z][a-z-]*/g))].sort();
const links = (root) => sidebar(root).flatMap(({ items }) => items.map(({ link }) => link));

test.each(Object.keys(COMMANDS))("the command reference has %s, with exactly its flags", async (name) => {
  const { syntax, flags } = await COMMANDS[name]();
  expect(sectionOf(name), `add a section for ${name} to reference/command.md`).toContain(`### \`${syntax}\`\n`);
  expect(flagsIn(sectionOf(name))).toEqual(Object.keys(flags).sort());
});

test("it has each built-in workflow with its flags and defaults, and nothing that does not exist", async () => {
  const builtIn = await listWorkflows({ cwd: tempDir(), packages });
  const common = new Set();
  for (const example of ["typed/pipeline.workflow.ts", "claude/audit.js"]) {
    for (const flag of Object.keys((await workflowCommand(join(ROOT, "examples", example))).flags)) common.add(flag);
  }
  for (const { name, args } of builtIn) {
    expect(flagsIn(sectionOf(name) ?? ""), name).toEqual(Object.keys(args).sort());
    for (const [flag, argument] of Object.entries(args).filter(([, { default: value }]) => value)) {
      const row = sectionOf(name)
        .split("\n")
        .find((line) => line.startsWith(`| \`--${flag} `));
      expect(row).toContain(String(argument.default));
    }
    for (const flag of Object.keys((await workflowCommand(name)).flags)) if (!(flag in args)) common.add(flag);
  }
  expect(flagsIn(sections.find((text) => text.startsWith("## Starting a run")))).toEqual([...common].sort());
  const documented = sections.flatMap((text) => /^### `([a-z-]+)/.exec(text)?.[1] ?? []);
  expect(documented.sort()).toEqual([...Object.keys(COMMANDS), ...builtIn.map(({ name }) => name)].sort());
});

test("the config reference has exactly the config's keys", () => {
  const keys = readPage("reference/config").match(/(?<=^\| `)\w+(?=` \|)/gm);
  expect(keys.sort()).toEqual(
    optionsFrom("config")
      .map(({ name }) => name)
      .sort(),
  );
});

test("it has every exit code", () => {
  const table = sections.find((text) => text.startsWith("### Exit codes"));
  for (const code of Object.values(EXIT)) expect(table).toContain(`\n| ${code} `);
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
  expect(codesIn(source).sort()).toEqual(["a-one", "b-two", "bad-*", "c-three", "d-four", "e-five"]);
});

test("the error reference has every code in the source once, and no other", () => {
  const firstCells = readPage("reference/errors").match(/^\| `[^|]+(?=\| \S)/gm);
  const documented = firstCells.flatMap((cell) => cell.match(/(?<=`)[a-z-]+(?=`)/g));
  const patterns = [...new Set(sources().flatMap(codesIn))].map(
    (code) => new RegExp(`^${code.replace("*", "[a-z]+")}$`),
  );
  const missing = patterns.filter((pattern) => !documented.some((code) => pattern.test(code)));
  expect(missing, "add these to reference/errors.md").toEqual([]);
  expect(documented.filter((code) => !patterns.some((pattern) => pattern.test(code)))).toEqual([]);
  expect(documented).toEqual([...new Set(documented)]);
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
