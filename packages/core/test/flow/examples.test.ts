import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { importWorkflow } from "../../src/flow/load/import-workflow.ts";
import { ask, createTestRun, reply, throws } from "../../src/testing/index.ts";

async function example(name, options) {
  const path = fileURLToPath(new URL(`../../../../examples/typed/${name}.workflow.ts`, import.meta.url));
  return createTestRun(await importWorkflow(path, "."), options);
}

test.each([
  ["hello", undefined, { greeting: "Hello from hello" }],
  ["pipeline", "v2.9", { tag: "v2.10", series: 2 }],
  ["batch", ["First Post", " Über uns "], ["first-post", "über-uns"]],
  ["fan-out", "one two\nthree", { words: 3, lines: 2 }],
])("%s gives its output", async (name, input, output) => {
  expect(await example(name, { input })).toMatchObject({ status: "completed", output });
});

test("foreach-concurrent starts three items before one ends, and keeps their order", async () => {
  const run = await example("foreach-concurrent", { input: [30, 0, 10, 1] });
  expect(run.output).toEqual(["waited 30 ms", "waited 0 ms", "waited 10 ms", "waited 1 ms"]);
  const items = run.events.filter(({ type }) => type.startsWith("foreach-item")).map(({ type }) => type.slice(13));
  expect(items.slice(0, 4)).toEqual(["started", "started", "started", "completed"]);
});

test("size counts the bytes of each file", async () => {
  const file = join(tempDir({ "a.txt": "Über" }), "a.txt");
  expect((await example("size", { input: [file] })).output).toEqual([{ file, bytes: 5 }]);
});

test("survey asks again until the form is complete", async () => {
  const blocked = await example("survey");
  const partial = await blocked.answer({ service: "api" });
  const done = await partial.answer({ service: "api", region: "EU", replicas: "3" });
  expect([blocked.status, blocked.violation]).toEqual(["blocked", undefined]);
  expect(blocked.questionKeys()).toEqual(["service", "region", "replicas"]);
  expect(partial.violation).toBe("<root>: must have required properties region");
  expect(done.output).toBe("3 replicas of api in eu");
  expect(done.eventsOf("questionnaire-asked")).toHaveLength(2);
  expect([blocked.stepState("rollout"), blocked.stepState("describe")]).toEqual(["blocked", "todo"]);
  await expect(blocked.answer({})).rejects.toThrow("use its newest handle");
});

test("approve shows the version, and takes a yes", async () => {
  const blocked = await example("approve", { input: "2.9" });
  expect([blocked.request, (await blocked.answer("yes")).output]).toEqual([{ version: "2.9" }, true]);
});

test("summarize retries a provider error", async () => {
  const summary = { purpose: "Parses dates.", risks: [] };
  const agents = { summarize: [throws("overloaded"), reply(summary)] };
  const run = await example("summarize", { input: { file: "dates.ts" }, agents });
  expect(run).toMatchObject({ output: summary, sleepCalls: [5000] });
  expect(run.agent("summarize").messages[1]).toContain("dates.ts");
});

test("review-loop tells the agent what the last round found", async () => {
  const run = await example("review-loop", { agents: { propose: [{ subject: "Fix it." }, { subject: "Fix it" }] } });
  expect(run.output).toEqual({ subject: "Fix it" });
  expect(run.agent("propose").conversation).toEqual([
    "Propose a commit subject for the staged changes.",
    "That subject ends with a full stop. Propose another.",
  ]);
});

test("planning goes on in the same conversation after an answer", async () => {
  const questions = [{ key: "db", header: "Database", question: "Which database?", kind: "text" }];
  const agents = { plan: [ask({ questions }), reply({ tasks: ["migrate"] })] };
  const blocked = await example("planning", { input: { goal: "Store orders" }, agents });
  expect(blocked).toMatchObject({ status: "blocked", path: "plan", questionnaire: { questions } });
  const done = await blocked.answer("SQLite");
  expect(done.output).toEqual({ tasks: ["migrate"] });
  expect(done.agent("plan").conversation).toEqual([
    expect.stringContaining("Store orders"),
    expect.stringContaining('"db": "SQLite"'),
  ]);
  expect([blocked.agent("plan").remaining, done.agent("plan").remaining]).toEqual([1, 0]);
});
