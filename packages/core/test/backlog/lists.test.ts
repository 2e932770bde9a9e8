// The lists are written for these tests, in the shapes that each tool's own files have.
import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { attachedTo } from "../../src/base/attached.ts";
import { subjectOf } from "../../src/base/subject.ts";
import { readBacklog, ticked, tickedLines } from "../../src/catalog/lists/read.ts";
import { openTasks } from "../../src/changes/backlog/select.ts";
import { waitingItems } from "../../src/changes/refusals.ts";
import { project } from "./harness.ts";

function read(files, path = ".", format = undefined) {
  const listing = readBacklog(path, tempDir(files), format);
  const { open, leftOut } = openTasks(listing.tasks);
  const order = open.map(({ name, after }) => [name, ...after].join(" < "));
  return { ...listing, open, order, left: [...leftOut, ...(listing.others ?? [])].map(({ name }) => name) };
}

const task = (id, more = "", status = "To Do") => [
  `backlog/tasks/${id.toLowerCase()} - Some-title.md`,
  `---\nid: ${id}\ntitle: 'Do ${id}'\nstatus: ${status}\nassignee:\n  - @sam\nordinal: 1\n${more}\n---\n\n## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nWords.\n<!-- SECTION:DESCRIPTION:END -->\n\n## Acceptance Criteria\n- [ ] #1 It works\n`,
];
const bead = (id, more) =>
  JSON.stringify({ id, title: `Do ${id}`, status: "open", priority: 2, owner: "sam@example.com", ...more });
const link = (type, id) => ({ dependencies: [{ depends_on_id: id, type, created_by: "sam" }] });
const story = (id, priority, passes) => ({
  id,
  title: `Do ${id}`,
  description: 'Say "passes": false',
  acceptanceCriteria: ["It works"],
  priority,
  passes,
});

const LISTS = {
  checklist: {
    path: "my list.md",
    files: {
      "my list.md":
        "# To do\n\n## Parser\n\n- [ ] **Trim** tags\n  - [ ] Also tabs\n\n  More words.\n- [x] Old\n* [] Größe prüfen\n- A thought\n- Group\n  1. [ ] Trim tags\n\n```\n- [ ] Code\n```\n<!--\n- [ ] Hidden\n-->\n- [-] Dropped\n\n-[ ] Slip\n",
    },
    order: ["trim-tags", "größe-prüfen", "trim-tags.2"],
    left: ["dropped", "line 23", "line 11"],
  },
  "spec-kit": {
    path: "specs/one",
    files: {
      "specs/one/plan.md": "# Plan",
      "specs/one/tasks.md":
        "# Tasks\n\n## Phase 1: Setup\n\n- [X] T001 Begin\n\n## Phase 2: User Story 1 - Tags (Priority: P1) 🎯 MVP\n\n### Tests\n\n- [ ] T002 [P] [US1] One\n- [ ] T003 [P] [US1] Two\n- [x] T004 Three\n- [ ] T005 Four\n\n---\n\n## Phase N: Polish\n\n- [ ] T006 [P] Five\n\n## Notes\n\n- Phase 2 comes first\n",
    },
    order: ["phase-2", "phase-n < phase-2"],
    left: [],
  },
  "backlog.md": {
    path: "backlog",
    files: Object.fromEntries([
      ...[task("BACK-1", "", '"Done"'), task("BACK-2", "dependencies: [task-1, task-03, task-9]"), task("BACK-3")],
      ...[
        task("BACK-3.1", "parent_task_id: task-3"),
        task("BACK-4", "priority: high"),
        task("BACK-5", "dependencies: [task-77]"),
      ],
      ["backlog/tasks/readme.md", "# Tasks"],
      ["backlog/readme.md", "# Backlog"],
      ["backlog/completed/back-9 - Old.md", ""],
      ["backlog/config.yml", 'statuses: ["To Do", "Done"]'],
    ]),
    order: ["BACK-4", "BACK-2 < BACK-3.1", "BACK-3.1"],
    left: ["BACK-3", "BACK-5"],
  },
  ralph: {
    path: ".",
    files: {
      "prompt.md": "Loop.",
      "prd.json": JSON.stringify(
        { userStories: [story("US-3", 10, false), story("US-2", 2, true), story("US-1", 1, false)] },
        null,
        2,
      ),
    },
    order: ["US-1", "US-3 < US-1"],
    left: [],
  },
  beads: {
    path: ".beads",
    files: {
      ".beads/issues.jsonl": [
        ...[bead("a", { status: "closed" }), bead("b", link("blocks", "e")), bead("c", link("parent-child", "e")), ""],
        ...[
          bead("d", { priority: 0, ...link("related", "b") }),
          bead("e", { issue_type: "epic", ...link("blocks", "a") }),
        ],
        ...[bead("f", { status: "deferred" }), bead("g", link("blocks", "f")), bead("h", { status: " Tombstone" }), ""],
      ].join("\n"),
    },
    order: ["d", "b < c", "c"],
    left: ["e", "f", "g"],
  },
  folder: {
    path: "todo",
    files: {
      ...{
        "todo/10.md": "---\nafter: [2, old]\n---\nTen\n",
        "todo/2.md": "Two\n",
        "todo/old.md": "---\nStatus: Done\n---\nOld\n",
      },
      ...{
        "todo/README.md": "About",
        "todo/later/b.md": "B",
        "todo/c.markdown": "C",
        "todo/d.txt": "D",
        "todo/.hidden.md": "",
      },
    },
    order: ["2", "10 < 2"],
    left: ["c.markdown", "d.txt", "later/b.md"],
  },
};
const SAVED = { clean: (text) => text, "with a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}` };
const savedAs = (files, save) => Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)]));
const CASES = Object.keys(LISTS).flatMap((format) => Object.keys(SAVED).map((saved) => [format, saved]));

test.each(CASES)("%s, %s, gives the open items in their order", (format, saved) => {
  const { files, path, order, left } = LISTS[format];
  const found = read(savedAs(files, SAVED[saved]), path);
  expect(found).toMatchObject({ format, order, left });
  expect(found.open.map(({ text }) => text)).toEqual(read(files, path).open.map(({ text }) => text));
  expect(JSON.stringify(found.open.map(({ text }) => text))).not.toMatch(/sam|SECTION/);
});

test.each(CASES)("%s, %s: ticks in any order finish just those items", (format, saved) => {
  const { path } = LISTS[format];
  const clean = savedAs(LISTS[format].files, SAVED[saved]);
  const { open } = read(clean, path);
  const holds = (some) => {
    const files = { ...clean };
    for (const { file, marks } of some) {
      const name = Object.keys(files).find((one) => file.endsWith(`/${one}`));
      const once = ticked(files[name], { format, marks });
      expect(ticked(once, { format, marks })).toBe(once);
      expect([once.startsWith("\uFEFF"), /(?<!\r)\n/.test(once)]).toEqual([saved !== "clean", saved === "clean"]);
      const [lines, finder] = [files[name].split("\n"), (text) => tickedLines(text, format)(marks)];
      expect(finder(files[name])).toEqual(once.split("\n").flatMap((line, at) => (line === lines[at] ? [] : at)));
      expect(finder(once)).toEqual([]);
      files[name] = once;
    }
    const now = read(files, path).tasks.filter(({ name }) => open.some((one) => one.name === name));
    const names = (tasks) => tasks.map(({ name }) => name).sort();
    expect(names(now.filter(({ isDone }) => isDone))).toEqual(names(some));
  };
  fc.assert(fc.property(fc.shuffledSubarray(open, { minLength: 1 }), holds), { seed: 1, numRuns: 5 });
});

test.each(["checklist", "spec-kit"])("%s: a no-break space is a space", (format) => {
  const { files, path, order, left } = LISTS[format];
  expect(
    read(
      savedAs(files, (text) => text.replaceAll(" ", "\u00A0")),
      path,
    ),
  ).toMatchObject({ order, left });
});

test("a story without an id is ticked off by its place", () => {
  const prd = (passes) => JSON.stringify({ userStories: [false, passes].map((one) => story(undefined, 1, one)) });
  const { marks } = read({ "prd.json": prd(false) }).open[1];
  expect(ticked(prd(false), { format: "ralph", marks })).toBe(prd(true));
});

test("a chain of tasks may be longer than the call stack", () => {
  const tasks = Array.from({ length: 20_000 }, (_, at) => ({ name: `${at}`, after: [`${at + 1}`] }));
  expect(openTasks([...tasks, { name: "20000", after: [], isDone: true }]).open).toHaveLength(20_000);
});

test("what waits in a backlog is found without walking every way through its order", () => {
  const rank = (at) => (at < 0 ? [] : [`${at}a`, `${at}b`, `${at}c`]);
  const items = Array.from({ length: 40 }, (_, at) => rank(at).map((name) => ({ name, after: rank(at - 1) }))).flat();
  const waiting = waitingItems({ members: [], runs: [{ items, run: { state: "finished" } }] });
  expect(waiting.filter(({ canStart }) => canStart)).toHaveLength(120);
});

test("spec-kit's tasks are refused past the limit, where its phases are not", () => {
  const files = {
    "tasks.md": `## Phase 1: All\n${Array.from({ length: 1001 }, (_, at) => `- [ ] T${at} Do\n`).join("")}`,
  };
  expect(() => read(files, "tasks.md", "spec-kit-tasks")).toThrow("1001 open tasks are over the limit");
  expect(read(files, "tasks.md").order).toEqual(["phase-1"]);
});

test("an item's agents may read the folders of its own files, and no other folder of a run", () => {
  const copies = ["run-1/attached/ab/my mock.png", "run-1/worktree/a/b", "../attached/ab/c", "run-1/attached/../c"];
  const attachments = [{ text: "Words" }, ...copies.map((copy) => ({ copy }))];
  expect(attachedTo({ "workflows:item": { attachments } })).toEqual(["run-1/attached/ab"]);
});

test("an item has its title, its criteria and its place", () => {
  const textOf = (format, index = 0) => read(LISTS[format].files, LISTS[format].path).open[index].text;
  expect(textOf("checklist")).toBe(
    '# Trim tags\n\n**Trim** tags\n\n- [ ] Also tabs\n\nMore words.\n\nThe list has this under "Parser".',
  );
  expect(textOf("spec-kit")).toMatch(/^# User Story 1 - Tags\n.*T005 Four\n\nThe feature is described in `plan.md`.$/s);
  expect(textOf("backlog.md")).toMatch(/^# Do BACK-4\n.*Words.\n\n## Acceptance Criteria\n- \[ \] #1 It works$/s);
  expect(textOf("ralph")).toContain("## Acceptance criteria\n\n- It works");
});

test("spec-kit's tasks keep their order, and those with [P] run side by side", () => {
  const { files, path } = LISTS["spec-kit"];
  expect(read(files, path, "spec-kit-tasks").order).toEqual(["T002", "T003", "T005 < T002 < T003", "T006 < T005"]);
});

test("reads front matter as people write it, and names its unknown keys once", () => {
  const { open, warnings } = read({
    "10.md":
      "\uFEFF---\r\nAfter: 2.MD, Größe\r\ncheck: true\r\nrounds: 5\r\ndir: ./web/\r\nquick: Yes\r\ntags: a\r\n---\r\nTen\r\n",
    "2.md": "---\ntags: [x]\nafter:\ndir: .\n---\n\nTwo",
    "größe.MD": "---\ntitle: Measure\nafter:\n  - ./2.md\n---\nSize",
  });
  expect(open).toMatchObject([
    { name: "2", text: "Two", after: [], dir: "" },
    { name: "10", text: "Ten", after: ["2", "größe"], check: "true", rounds: 5, dir: "web", quick: true },
    { name: "größe", text: "# Measure\n\nSize", after: ["2"] },
  ]);
  expect(warnings).toEqual([expect.stringContaining("are ignored: tags;")]);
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
])("refuses %s", (line, message) => {
  expect(() => read({ "a.md": `---\n${line}\n---\nA`, "b.md": "---\nafter: a\n---\nB" })).toThrow(message);
});

const BOXES = "- [ ] One\n- [ ] Two\n";
test.each([
  [{ "a.md": `# Export\n\nWords.\n\n## Acceptance criteria\n\n${BOXES}` }, "a.md", "--format checklist"],
  [{ "a.md": "# Export\n\nWords.\n" }, "a.md", "has no box; start each task with - [ ], or ship it"],
  [{ "TODO.md": BOXES, "b.md": "B" }, ".", "more than one way"],
  [{ ...LISTS.ralph.files, ...LISTS.beads.files }, ".", "prd.json (ralph), .beads/issues.jsonl (beads)"],
  [{ "prd.json": '{ "userStories": [], }' }, "prd.json", "write plain JSON"],
  [{ "package.json": "{}" }, "package.json", "is not Ralph's"],
  [{ "issues.jsonl": `${bead("a")}\n<<<<<<< HEAD\n` }, ".", "issues.jsonl:2 is a conflict marker"],
  [Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, "x".repeat(7e6)])), ".", "over the limit of 32 MB"],
])("case %# says what is wrong, or could be meant", (files, path, message) => {
  expect(() => read(files, path)).toThrow(message);
});

test.each([
  [
    "### What happened?\n\nThe export drops the last row. I saw it twice.\n\n### Version\n\n1.2",
    "The export drops the last row",
  ],
  [
    "### Is there an existing issue for this?\n\n- [x] I searched\n\n### Version\n\n1.2\n\n### Current behavior\n\nIt hangs",
    "It hangs",
  ],
  ["**Describe the bug**\n<!-- Be brief -->\nTags vanish\n\n**To Reproduce**\nRun it", "Tags vanish"],
  ["## Description\n\nAdd a flag", "Add a flag"],
  ["# Why is it slow?\n\nIt is.\n\n# More", "Why is it slow?"],
  ["## Summary", "Summary"],
])("the subject of %j is a title", (text, title) => {
  expect(subjectOf(text)).toBe(title);
});

test.each([
  [{}, {}, "has no .md file"],
  [{ a: "---\nrounds: 1\n---\n" }, {}, "the item has no text"],
  [{ a: "---\nrounds: 1\nA" }, {}, "needs a closing --- line"],
  [{ a: "---\ndir: web\n---\nA" }, {}, "which the base lacks"],
  [{ a: "---\nstatus: done\n---\nA" }, {}, "has no open item"],
  [{ a: "A" }, { issues: "night" }, "either a folder or --issues"],
  [{ a: "A" }, { folder: undefined }, "missing folder"],
  [{ a: "A" }, { split: true }, "give its run with --continue"],
  [{ a: "A" }, { folder: undefined, continue: "12345678", only: "a" }, "leave out --only"],
  [{ a: "A" }, { only: "b" }, "there is no such item; there are a"],
  [{ a: "A", b: "---\nafter: a\n---\nB" }, { only: "B.md" }, "add them: a"],
  [{ a: "x".repeat(5e6), b: "y".repeat(5e6) }, {}, "pick some with --only"],
])("start %# is refused, and leaves nothing", async (items, args, message) => {
  const own = project(items);
  await expect(own.backlog({ args })).rejects.toThrow(message);
  expect([own.requests, readdirSync(own.runsDir), own.branches()]).toEqual([[], [], ["main"]]);
});

test.each([
  ["2026-01-01T00:00:00Z", "2026-02-01T00:00:00.000Z"],
  ["2026-03-01T01:00:00+01:00", "2026-03-01T00:00:01.000Z"],
])("the tick of a bead that was edited at %s is newer, so that an import takes it", (edited, closed) => {
  const line = ticked(bead("a", { updated_at: edited }), { format: "beads", marks: ["a", "2026-02-01T00:00:00.000Z"] });
  expect(JSON.parse(line).updated_at).toBe(closed);
});
