import { join } from "node:path";
import { hasTrustRequiringProjectResources } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@mariozechner/pi-tui";
import { launchOf, tidyInput } from "@workflows/core/tool";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { makesPiAsk } from "../../src/headless/base/place.ts";
import { elapsed } from "../../src/headless/base/text.ts";
import { complete } from "../../src/headless/command/completions.ts";
import { argumentWords, splitWords } from "../../src/headless/command/words.ts";
import { Progress } from "../../src/headless/run/progress.ts";
import { callTitle, withJsonInput } from "../../src/headless/tool/input.ts";
import { catalogText } from "../../src/headless/view/model-text.ts";
import { draw, runRows } from "../../src/headless/view/rows.ts";
import { widgetLines } from "../../src/headless/view/widget.ts";

const theme = { fg: (_colour, text) => text };
function drawn(lines, outcome, { width = 80, expanded = false } = {}) {
  const progress = new Progress("demo");
  progress.addLines(lines);
  const saved = JSON.parse(JSON.stringify(progress.details(outcome && { runId: "id", ...outcome })));
  return draw(runRows(saved, expanded), theme).render(width);
}

test.each([
  [{ name: "ship", args: { rounds: 2, item: "\n## Add a dark theme\nbody" } }, "ship Add a dark theme"],
  [{ name: "ship", args: '{"item":"plans/dark theme.md"}' }, "ship dark theme"],
  [{ name: "ship", args: { item: "😀".repeat(50) } }, `ship ${"😀".repeat(40)}`],
  [{ name: "ship", args: '{"item":"half wri' }, "ship"],
  [{ name: "", resume: "1a2b3c4d" }, "resume 1a2b3c4d"],
  [{ name: 7 }, ""],
  [undefined, ""],
])("the call line of %j", (input, title) => expect(callTitle(input)).toBe(title));

test("each arg becomes one flag", () => {
  const args = { text: "--a b", on: true, off: false, count: 2, input: { list: [1] } };
  expect(launchOf({ name: "x", args }).words).toEqual(["--text=--a b", "--on", "--count=2", '--input={"list":[1]}']);
  expect(launchOf(tidyInput({ resume: "r", answer: false, question: 3 })).words).toEqual([
    "--answer=false",
    "--question=3",
  ]);
  expect(() => launchOf({ name: "x", args: { "--item": "a" } })).toThrow("bare name");
});

const typed = (name, args) => ({ name, kind: "typed", path: `/p/${name}.workflow.ts`, args });
const LISTED = [
  typed("text", { input: { required: true, schema: { type: "string" } } }),
  typed("huge", { input: { required: true, schema: { description: "x".repeat(5000) } } }),
  typed("none", { input: { required: false } }),
  typed("unread", {}),
  { name: "script", kind: "script", path: "/p/script.js", args: {} },
];

test.each([
  ["text", "12", '--input="12"'],
  ["text.workflow.ts", "@kim", '--input="@kim"'],
  ["unread", "hello", '--input="hello"'],
  ["unread", '{"a":1}', '--input={"a":1}'],
  ["unread", "@input.json", "--input=@input.json"],
  ["elsewhere/other.ts", false, "--input=false"],
  ["script", "hello", "--input=hello"],
])("for %s, the input %j is %s", async (name, input, flag) => {
  expect(launchOf(await withJsonInput({ name, args: { input } }, "/p", async () => LISTED)).words).toEqual([flag]);
});

test("the model is given a typed workflow's input schema, or else where to read it", () => {
  const lines = catalogText(LISTED, "/p").split("\n");
  expect(lines.filter((line) => line.startsWith("  - "))).toEqual([
    '  - input (required): a value that fits the JSON Schema {"type":"string"}',
    expect.stringMatching(/read its schema first.* huge\.workflow\.ts$/),
    expect.stringMatching(/read its schema first.* unread\.workflow\.ts$/),
  ]);
});

test("the last step is marked by how the run stands", () => {
  expect(drawn(["a", "b"])).toEqual(["✓ a", "◉ b"]);
  expect(drawn(["a", "b"], { status: "finished", report: ["done"] })).toEqual(["✓ a", "✓ b", "done"]);
  expect(drawn(["a", "warning: w"], { status: "failed", error: "bad" })).toEqual([
    "✗ a",
    "! warning: w",
    "failed: bad",
    "continue with: /workflow resume id",
  ]);
});

test("a talkative run keeps its newest steps", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `line ${index}`);
  expect(drawn(lines).slice(0, 2)).toEqual(["… 4988 earlier", "✓ line 4988"]);
  expect(drawn(lines, undefined, { expanded: true })).toHaveLength(201);
});

test("no text is drawn wider than Pi allows, or as an escape", async () => {
  const text = fc.oneof(fc.string({ unit: "binary", size: "medium" }), fc.string({ unit: "grapheme", size: "medium" }));
  const hostile = text.map((some) => `${some}\x1b[2J\t${some}`);
  await fc.assert(
    fc.property(hostile, fc.integer({ min: 1, max: 90 }), fc.boolean(), (line, width, expanded) => {
      for (const row of drawn(line.split("\n"), { status: "finished", report: [line] }, { width, expanded })) {
        expect(visibleWidth(row)).toBeLessThanOrEqual(width);
        expect(row).not.toMatch(/\p{Cc}/u);
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("times", () =>
  expect([999, 65_000, 3_720_000, 90_000_000].map(elapsed)).toEqual(["0s", "1m05s", "1h02m", "25h00m"]));

test.each([
  ['Mend the parser\'s  "odd" case --rounds 2', ['Mend the parser\'s  "odd" case', "--rounds", "2"]],
  ['"Drop the --force flag" --check="npm test"', ["Drop the --force flag", "--check=npm test"]],
  [`--input '{"a": 1}' --x {"b":2}`, ["--input", '{"a": 1}', "--x", '{"b":2}']],
  ["Title\n\n- one -- two", ["Title\n\n- one -- two"]],
  ["", []],
])("the arguments in %j", (typed, words) => expect(argumentWords(typed)).toEqual(words));

test("any words survive quoting", async () => {
  const quoted = (word) => `"${word.replace(/["\\]/g, "\\$&")}"`;
  const property = fc.property(fc.array(fc.string()), (words) => {
    expect(splitWords(words.map(quoted).join(" "))).toEqual(words);
  });
  await fc.assert(property, { seed: 6 });
});

test("completion offers actions, workflows, their flags, and the runs that an action can take", async () => {
  const run = (runId, state) => ({ runId, state, workflow: "ship", title: "T", status: "shipped" });
  const known = {
    workflows: async () => [
      { name: "ship", worktree: true, args: { rounds: { type: "number", label: "rounds" } } },
      { name: "a\x1b[2J", args: {} },
    ],
    runs: async () => [
      run("2026-aaaaaaaa", "finished"),
      run("2026-bbbbbbbb", "waiting"),
      run("2026-cccccccc", "running"),
    ],
  };
  const values = async (typed) => (await complete(typed, known))?.map(({ value }) => value);
  expect(await values("c")).toEqual(["create", "cancel"]);
  expect(await values("run ")).toEqual(["run ship", "run list"]);
  expect(await values("run ship --repo x --r")).toEqual(["run ship --repo x --rounds"]);
  expect(await values("resume ")).toEqual(["resume bbbbbbbb"]);
  expect(await values("cancel 2026")).toEqual(["cancel bbbbbbbb", "cancel cccccccc"]);
  expect(await values("delete ")).toEqual(["delete aaaaaaaa"]);
  expect(await values("run ship")).toBeUndefined();
});

test("we agree with Pi on which projects it asks about", () => {
  const files = ["settings.json", "mcp.json", "extensions/a.ts", "skills/a", "prompts/a", "themes/a", "SYSTEM.md"];
  const inPi = [...files, "APPEND_SYSTEM.md", "workflows/a.workflow.ts"].map((file) => `sub/.pi/${file}`);
  for (const file of [...inPi, ".agents/skills/a", ".pi/settings.json"]) {
    const cwd = join(tempDir({ [file]: "", "sub/a": "" }), "sub");
    expect(makesPiAsk(cwd), file).toBe(hasTrustRequiringProjectResources(cwd));
  }
});

test("the widget names a turn that runs, and counts those that are queued", () => {
  const progress = new Progress("demo");
  const after = (...events) => {
    for (const event of events) progress.addEvent(event);
    return widgetLines(progress, undefined).slice(1);
  };
  const asks = [1, 2, 3].map((id) => ({ type: "call-started", id, kind: "ask", label: `item ${id}` }));
  expect(after(...asks, { type: "turn-started", id: 1 })).toEqual(["  ask item 1", "  2 queued"]);
  expect(after({ type: "turn-started", id: 2 }, { type: "call-ended", id: 2 })).toEqual(["  ask item 1", "  1 queued"]);
  expect(after({ type: "call-ended", id: 1 }, { type: "call-ended", id: 3 })).toEqual([]);
});
