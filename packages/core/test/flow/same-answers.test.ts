// Where a file that was written for Kimchi gets the same answer, and where it is told of another.
import { Type } from "typebox";
import { Check } from "typebox/value";
import { describe, expect, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import * as api from "../../src/flow/index.ts";
import { checkWorkflow, startRun } from "../../src/index.ts";
import { ask, createTestRun, raw, reply, throws, usage, withSideEffect } from "../../src/testing/index.ts";

const flow = (name = "w", options = {}) => api.createWorkflow({ name, ...options });
const only = (step, name = "w", options = {}) => flow(name, options).then(step).commit();
const fn = (name, run = () => name, options = {}) => api.createStep({ name, run, ...options });
const agent = (name, options = {}) => api.createAgentStep({ name, prompt: () => "go", ...options });
const fail = () => {
  throw new Error("broke");
};
const echo = (options = {}) => fn("echo", ({ input }) => input, { input: Type.Any(), ...options });

describe("the hole that a failed optional step leaves", () => {
  const item = fn("item", ({ input }) => (input === 2 ? fail() : input), { input: Type.Any(), optional: true });
  const holed = flow().foreach(item, [1, 2, null], { name: "each" });
  const list = [1, undefined, null];
  const nullable = Type.Array(Type.Union([Type.Number(), Type.Null()]));
  const optional = Type.Array(Type.Union([Type.Number(), Type.Null(), Type.Undefined()]));

  test.each([
    ["a step", holed.then(echo()), list],
    ["a map, deep inside", holed.map((ctx) => ({ a: [ctx.getStepResult("each")], b: undefined })), { a: [list] }],
    ["a selector", holed.foreach(echo(), (ctx) => ctx.getStepResult("each")), list],
    ["a schema that has undefined", holed.then(echo({ output: optional })), list],
    ["an output schema that has only null", holed.then(echo({ output: nullable })), [1, null, null]],
    [
      "an input schema that has only null",
      holed.then(echo()).then(echo({ name: "b", input: nullable })),
      [1, null, null],
    ],
    [
      "a step after parallel",
      flow()
        .parallel([fn("a", fail, { optional: true })])
        .then(echo()),
      { a: undefined },
    ],
  ])("passes through %s, also on a resume", async (_, builder, expected) => {
    const workflow = builder.then(echo({ name: "last" })).commit();
    expect((await createTestRun(workflow)).output).toStrictEqual(expected);
    const stopped = await createTestRun(workflow, { cancelAt: "last" });
    expect((await stopped.resume()).output).toStrictEqual(expected);
  });
});

describe("when the first member fails at once", () => {
  test.each([
    ["function", fn("bad", fail)],
    ["input", fn("bad", fail, { input: Type.String() })],
    ["prompt", agent("bad", { prompt: fail })],
    ["map", flow("bad").map(fail).commit()],
  ])("in its %s, the other arms complete", async (_, bad) => {
    const run = await createTestRun(
      flow()
        .parallel([bad, fn("b"), echo()])
        .commit(),
      { input: 1 },
    );
    expect([run.status, run.stepOutput("b"), run.stepOutput("echo")]).toEqual(["crashed", "b", 1]);
  });

  test("the items that had room run, and only once", async () => {
    const work = vi.fn(({ input }) => input).mockImplementationOnce(fail);
    const each = flow().foreach(fn("item", work, { input: Type.Number() }), [0, 1, 2, 3], { concurrency: 3 });
    const items = () => work.mock.calls.map(([{ input }]) => input);
    const run = await createTestRun(each.commit());
    expect(items()).toEqual([0, 1, 2]);
    expect(run.path).toBe("foreach-1@0/item");
    expect((await run.resume()).output).toEqual([0, 1, 2, 3]);
    expect(items()).toEqual([0, 1, 2, 0, 3]);
  });

  test("no model is paid, and the run says so", async () => {
    const run = await createTestRun(
      flow()
        .parallel([fn("bad", fail), agent("b")])
        .commit(),
      { agents: { b: ["ok"] } },
    );
    expect(run.agent("b").remaining).toBe(1);
    expect(run.warnings).toEqual([expect.stringContaining("parallel-1/b did not finish")]);
  });
});

test.each([
  ["p/outer", {}, [expect.stringContaining("in/a uses the nearest defaultModel, p/inner, and not p/outer of w")]],
  ["p/outer", { model: "p/inner" }, []],
  ["p/inner", {}, []],
  [undefined, {}, []],
])("the nested defaultModel wins under %s, with the step's options %j", async (defaultModel, options, warnings) => {
  const inner = only(agent("a", options), "in", { defaultModel: "p/inner" });
  const run = await createTestRun(only(inner, "w", { defaultModel }), { agents: { a: ["ok"] } });
  expect(run.agent("a").models).toEqual(["p/inner"]);
  expect(run.warnings).toEqual(warnings);
});

test.each([
  [1000, [expect.stringContaining("gave 8000 for this one after 9000 for the first")]],
  [0, []],
])("a maxDurationMs that shrinks by %i for a retry", async (step, warnings) => {
  for (const make of [(options) => fn("a", fail, options), (options) => agent("a", options)]) {
    let calls = 0;
    const node = make({ retry: { maxRetry: 1 }, maxDurationMs: () => 9000 - step * calls++ });
    expect((await createTestRun(only(node))).warnings).toEqual(warnings);
  }
});

test("a real run shows a warning and no line for a map, and passes its check", async () => {
  const source = `import { createStep, createWorkflow, DEFAULT_MAX_CONCURRENCY } from "@kimchi-dev/kimchi-workflows";
    let tries = 0;
    const run = () => { if (tries === 1) throw new Error("again"); return [undefined]; };
    const a = createStep({ name: "a", run, retry: { maxRetry: 1 }, maxDurationMs: () => 9000 + tries++ });
    const holes = (ctx) => [ctx.getStepResult("a")[0] === undefined, DEFAULT_MAX_CONCURRENCY];
    export default createWorkflow({ name: "w" }).then(a).map(holes).commit();`;
  const cwd = tempDir({ "w.workflow.ts": source });
  const events = [];
  const run = await startRun("w.workflow.ts", { cwd, runsDir: tempDir(), onEvent: (event) => events.push(event) });
  expect(run.result).toEqual([true, 4]);
  expect(events.filter(({ type }) => type === "phase" || type === "warning")).toMatchObject([
    { title: "a" },
    { message: expect.stringContaining("called for each try") },
  ]);
  await expect(checkWorkflow("w.workflow.ts", { cwd })).resolves.toMatchObject({ kind: "typed" });
});

describe("the builder", () => {
  const keyed = (name) => agent(name, { resumable: "k" });

  test.each([
    [flow().foreach(keyed("a"), [], { concurrency: 2 }), "items of foreach-1 share the resumable key k"],
    [flow().foreach(only(only(keyed("a"))), [], { concurrency: 2 }), "items of foreach-1 share the resumable key k"],
    [flow().parallel([keyed("a"), only(keyed("b"))]), "arms of parallel-1 share the resumable key k"],
    ...["step", "workflow", "parallel", "loop", "constructor"].map((kind) => [
      flow().then({ kind, name: "a" }),
      "neither a step nor a workflow",
    ]),
  ])("refuses mistake %#", (builder, message) => {
    expect(() => builder.commit()).toThrow(message);
  });

  test("takes a key that is never in use twice at once", () => {
    const guarded = flow("g")
      .branch([[() => false, keyed("a")]])
      .commit();
    const builder = flow()
      .foreach(keyed("a"), [])
      .parallel([keyed("a"), fn("b")])
      .foreach(guarded, [], { concurrency: 2 });
    expect(() => builder.commit()).not.toThrow();
  });

  test.each([
    [{ retry: 2 }, "retry"],
    [fn("b"), "b"],
  ])("reports the second argument %j of then", async (second, named) => {
    const { warnings } = await createTestRun(flow().then(fn("a"), second).commit());
    expect(warnings).toEqual([expect.stringContaining(`${named}, in a second argument to .then()`)]);
  });
});

describe("the kit", () => {
  test("awaits its sleep before a retry, and refuses an unknown option", async () => {
    let slept = 0;
    const workflow = only(fn("a", () => slept || fail(), { retry: { maxRetry: 1, backoffMs: 70 } }));
    const sleep = async (ms) => {
      slept = await new Promise((resolve) => setTimeout(resolve, 5, ms));
    };
    expect((await createTestRun(workflow, { sleep })).output).toBe(70);
    await expect(createTestRun(workflow, { agent: {} })).rejects.toThrow("has no option agent");
  });

  test("counts a session for each try and each answer, and none for a repair", async () => {
    const step = agent("a", { asks: true, output: Type.Number(), retry: { maxRetry: 1 } });
    const question = { key: "k", header: "K", question: "Which?", kind: "text" };
    const a = [throws("down"), raw("prose"), ask([question]), reply(1)];
    const blocked = await createTestRun(only(step), { agents: { a } });
    const done = await blocked.answer({ k: "x" });
    expect([blocked.agent("a").sessions, done.agent("a").sessions]).toEqual([2, 3]);
  });

  test("names the step that crashed, until the run gets past it", async () => {
    const run = await createTestRun(only(only(fn("a", vi.fn().mockImplementationOnce(fail)), "in")));
    expect([run.path, run.eventsOf("run-crashed")[0].path]).toEqual(["in/a", "in/a"]);
    expect((await run.resume()).path).toBeUndefined();
  });

  test("treats a map as a step", async () => {
    const workflow = flow()
      .map(() => 1)
      .map(() => 2)
      .commit();
    const stopped = await createTestRun(workflow, { cancelAt: "map-2" });
    expect(stopped.path).toBe("map-2");
    expect((await stopped.resume()).events.filter(({ path }) => path)).toEqual([
      { type: "step-started", path: "map-1" },
      { type: "step-completed", path: "map-1", output: 1 },
      { type: "step-started", path: "map-2" },
      { type: "step-completed", path: "map-2", output: 2 },
    ]);
    expect((await createTestRun(workflow, { steps: { "map-2": () => 3 } })).output).toBe(3);
  });

  test("responds to an interactive step", async () => {
    const shape = { request: Type.String(), output: Type.Boolean(), buildRequest: () => "Ship?", render: fail };
    const run = await createTestRun(only(api.createInteractiveStep({ name: "ok", ...shape })));
    expect([run.interaction, run.pendingInteractions]).toEqual(["Ship?", [{ path: "ok", request: "Ship?" }]]);
    expect((await run.respond(true)).output).toBe(true);
  });

  test("takes an array as one answer, and runs a turn's side effect", async () => {
    const effect = vi.fn();
    const workflow = flow()
      .then(agent("a"))
      .then(agent("b", { output: Type.Array(Type.Number()) }))
      .commit();
    const run = await createTestRun(workflow, { agents: { a: [usage(withSideEffect("ok", effect), 5)], b: [1, 2] } });
    expect([run.output, run.agent("b").remaining]).toEqual([[1, 2], 0]);
    expect(effect).toHaveBeenCalledOnce();
  });
});

describe("the helpers for forms", () => {
  const size = Type.Union([Type.Literal("s", { recommended: true }), Type.String({ const: "l" })], {
    allowOther: true,
  });
  const output = Type.Object({ size, db: Type.Object({ port: Type.Number() }) });

  test("give the questions that the step asks", async () => {
    const questionnaire = api.questionnaireFromSchema(output);
    const run = await createTestRun(only(api.createQuestionnaireStep({ name: "q", output })));
    expect(questionnaire).toEqual(run.questionnaire);
    expect(questionnaire.questions[0]).toMatchObject({
      allowOther: true,
      options: [{ recommended: true }, { value: "l" }],
    });
    expect([questionnaire.questions[0], {}].map((one) => Check(api.QuestionSchema, one))).toEqual([true, false]);
  });

  test("nest and check answers", () => {
    const value = api.answersToOutput(output, { size: "s", "db.port": 80, stray: 1 });
    expect(value).toEqual({ size: "s", db: { port: 80 } });
    expect(api.validateAnswers(output, value)).toEqual({ ok: true });
    expect(api.validateAnswers(output, { size: "s" })).toEqual({ ok: false, violation: expect.stringContaining("db") });
  });
});

test("collectNodeNames looks into constructs", () => {
  expect([
    ...api.collectNodeNames(
      flow()
        .parallel([fn("a")])
        .commit().nodes,
    ),
  ]).toEqual(["parallel-1", "a"]);
});
