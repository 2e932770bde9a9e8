// What files that were written for Kimchi rely on.
import { Type } from "typebox";
import { Check } from "typebox/value";
import { describe, expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import * as api from "../../src/flow/index.ts";
import { renderStep } from "../../src/flow/load/render.ts";
import { checkWorkflow, resumeRun, startRun } from "../../src/index.ts";
import { createTestRun, reply } from "../../src/testing/index.ts";

const { createAgentStep, createInteractiveStep, createQuestionnaireStep, createStep, createWorkflow } = api;
const flow = (name = "w", options = {}) => createWorkflow({ name, ...options });
const only = (step, name = "w") => flow(name).then(step).commit();
const fn = (name, run = () => name, options = {}) => createStep({ name, run, ...options });
const form = (name, output = Type.Object({ text: Type.String() })) => createQuestionnaireStep({ name, output });
const always = () => true;
const plusOne = fn("add", ({ input }) => input + 1, { input: Type.Number() });
const source = (body) =>
  `import * as flow from "@kimchi-dev/kimchi-workflows"; import { Type } from "typebox";\n${body}`;

describe("mistakes that commit lets through", () => {
  const gives = (output) => fn("a", always, { output });
  const takes = (input) => fn("b", always, { input });
  const pair = (output, input) => flow().then(gives(output)).then(takes(input));
  const Count = Type.Object({ n: Type.Number() });
  const warnings = async (builder) => (await createTestRun(builder.commit())).warnings;

  test.each([
    [
      flow().then(fn("a", always, { outputSchema: Count })),
      "a has the unknown option outputSchema; did you mean output?",
    ],
    [flow().then(fn("a", always, { retries: 2 })), "retries; did you mean retry?"],
    [flow().then(fn("a", always, { timeoutMs: 2 })), "did you mean maxDurationMs?"],
    [
      flow().then(fn("a", always, { retry: { maxRetry: 1, backoff: 1 } })),
      "retry.backoff; did you mean retry.backoffMs?",
    ],
    [
      flow("w", { inputSchema: Count }).map(always),
      "workflow w has the unknown option inputSchema; did you mean input?",
    ],
    [
      flow().foreach(fn("a"), () => [], { concurency: 2 }),
      "foreach-1 has the unknown option concurency; did you mean concurrency?",
    ],
    [
      flow().dountil(flow("b", { zzz: 1 }).map(always).commit(), always),
      "body of loop-1 has the unknown option zzz; its options",
    ],
    [flow().workflow(only(fn("a")), { nam: "x" }), "did you mean name?"],
    [
      flow().workflow(
        flow("in", { maxConcurrency: 8 })
          .foreach(fn("a"), () => [], { concurrency: 8 })
          .commit(),
      ),
      "in/foreach-1 has concurrency 8, above maxConcurrency 4",
    ],
    [pair(Type.String(), Count), "b cannot take the output of a: it is of the type string, and object is needed"],
    [pair(Type.Object({ m: Type.Number() }), Count), "it has no field n"],
    [pair(Type.Object({ n: Type.String() }), Count), "the field n is of the type string"],
    [pair(Count, Type.Object({ n: Type.Optional(Type.String()) })), "the field n is of the type number"],
    [pair(Count, Type.Object({}, { additionalProperties: false })), "it has the field n, which is not allowed"],
    [pair(Type.Literal("x"), Type.Enum(["y", "z"])), 'it is "x"'],
    [flow().then(gives(Count)).foreach(fn("b")), "give it a selector"],
    [
      flow()
        .then(gives(Type.Array(Type.String())))
        .foreach(takes(Count)),
      "an item of the output of a",
    ],
    [
      flow()
        .parallel([gives(Count)])
        .then(takes(Count)),
      "the output of parallel-1: it has no field n",
    ],
    [flow("w", { input: Type.String() }).then(takes(Count)), "the workflow's input"],
  ])("%# is named", async (builder, text) => {
    expect(await warnings(builder)).toEqual([expect.stringContaining(text)]);
  });

  test.each([
    pair(Type.Integer(), Type.Number()),
    pair(Type.Object({ n: Type.Optional(Type.Number()), more: Type.String() }), Count),
    pair(Type.Union([Type.String(), Count]), Count),
    pair(Type.Record(Type.String(), Type.Number()), Count),
    pair(Type.Intersect([Count, Type.Object({})]), Count),
    pair(Type.Any(), Count),
    pair(Type.Partial(Count), Type.Object({ n: Type.Optional(Type.String()) })),
    pair(undefined, Count),
    flow().then(gives(Type.String())).map(always).then(takes(Count)),
    flow().then(createStep({ ...fn("a"), name: "copy" })),
  ])("%# may fit, and passes", async (builder) => {
    expect(await warnings(builder)).toEqual([]);
  });

  test("fail a check, while a run warns and goes on", async () => {
    const step = `flow.createStep({ name: "a", retries: 2, run: () => 1 })`;
    const cwd = tempDir({
      "a.ts": source(`export const workflow = flow.createWorkflow({ name: "w" }).then(${step}).commit()`),
    });
    const message = "a has the unknown option retries; did you mean retry?";
    await expect(checkWorkflow("a.ts", { cwd })).rejects.toMatchObject({
      code: "bad-workflow",
      message: `workflow w: ${message}`,
    });
    const events = [];
    expect((await startRun("a.ts", { cwd, onEvent: (event) => events.push(event) })).result).toBe(1);
    expect(events).toContainEqual({ type: "warning", message });
  });
});

test("feedback threads the upstream value through the items, also across a resume", async () => {
  const items = [];
  const add = fn("add", ({ input, ctx }) => items.push(ctx.scope().input) && input + 1, { input: Type.Number() });
  const from100 = flow().map(() => 100);
  const stopped = await createTestRun(from100.foreach(add, () => [1, 2], { feedback: true }).commit(), {
    cancelAt: "foreach-1@1/add",
  });
  expect([stopped.status, (await stopped.resume()).output, items]).toEqual(["cancelled", [101, 102], [1, 2]]);
  expect(() => from100.foreach(plusOne, () => [1], { feedback: true, concurrency: 2 }).commit()).toThrow("must be 1");
});

test("foreach takes a list in place of a selector", async () => {
  const from100 = flow().map(() => 100);
  const run = await createTestRun(from100.foreach(plusOne, ["a", "b"], { feedback: true }).commit());
  expect([run.output, run.warnings]).toEqual([[101, 102], []]);
});

test.each([
  [fn("a", always, { retry: { maxRetries: 1 } }), "unknown option retry.maxRetries; did you mean retry.maxRetry?"],
  [fn("a", always, { retry: 2 }), "the retry of a must be like { maxRetry: 2 }"],
  [createStep({ name: "a", execute: always }), "unknown option execute; did you mean run?"],
  [createAgentStep({ name: "a", prompt: always, asks: true, outputSchema: {} }), "did you mean output?"],
])("a step that commit refuses has its cause named: %#", (step, text) => {
  expect(() => only(step)).toThrow(text);
});

test("after an optional step fails, the next round gets the last good value", async () => {
  const inputs = [];
  const flaky = fn("flaky", ({ input }) => (inputs.push(input) === 2 ? Promise.reject(new Error("no")) : input + 1), {
    input: Type.Number(),
    optional: true,
  });
  const run = await createTestRun(
    flow()
      .map(() => 0)
      .dountil(flaky, (_, last) => last === 2)
      .commit(),
  );
  expect([inputs, run.output]).toEqual([[0, 1, 1], 2]);
});

test("scope describes each construct around a step", async () => {
  const seen = fn("x", ({ ctx }) => [
    ctx.path,
    ctx.scope(),
    ...["arm", "loop", "each", "in", "both", "none"].map((name) => ctx.scope(name)),
  ]);
  const round = flow("round")
    .branch([[always, only(seen, "arm")]])
    .commit();
  const item = flow("item").dountil(round, always, { name: "loop" }).commit();
  const inner = flow("in")
    .foreach(item, () => ["p"], { name: "each" })
    .commit();
  const run = await createTestRun(
    flow()
      .map(() => 7)
      .parallel([inner], { name: "both" })
      .commit(),
  );
  const arm = { kind: "branch-arm", name: "arm", input: "p" };
  expect(run.stepOutput("both/in/each@0/loop#1/arm/x")).toEqual([
    "both/in/each@0/loop#1/branch-1/arm/x",
    arm,
    arm,
    { kind: "loop", name: "loop", iteration: 1, input: "p" },
    { kind: "foreach", name: "each", itemIndex: 0, itemCount: 1, input: "p" },
    { kind: "workflow", name: "in", input: 7 },
    { kind: "parallel", name: "both", input: 7 },
    undefined,
  ]);
  const bare = await createTestRun(
    flow()
      .branch([[always, fn("x", ({ ctx }) => [ctx.scope().kind, ctx.scope("branch-1").kind])]])
      .commit(),
  );
  expect(bare.output).toEqual({ x: ["branch-arm", "branch"] });
});

test("a path may leave out the branch around an arm", async () => {
  const branch = flow().branch([
    [always, only(fn("x"), "arm")],
    [() => false, only(fn("x"), "other")],
  ]);
  const read = (ctx) => ["arm/x", "branch-1/arm/x", "arm", "other/x"].map((path) => ctx.getStepResult(path));
  const stopped = await createTestRun(branch.map(read).commit(), { cancelAt: "arm/x" });
  const run = await stopped.resume();
  expect([stopped.status, run.output]).toEqual(["cancelled", ["x", "x", "x", undefined]]);
  expect([run.stepOutput("arm/x"), run.stepState("arm/x"), run.stepState("other/x")]).toEqual([
    "x",
    "completed",
    "skipped",
  ]);
  const twice = await createTestRun(
    branch
      .branch([[always, only(fn("x"), "arm")]])
      .map(read)
      .commit(),
  );
  expect(twice.code).toBe("ambiguous-step");
});

test("a computed resumable names a conversation, keeps its name on a resume, and is never used at once", async () => {
  let prefix = "first";
  const resumable = ({ ctx }) => prefix + ctx.scope("each").input;
  const talk = createAgentStep({ name: "talk", resumable, prompt: ({ ctx }) => ctx.path });
  const each = (items, concurrency) =>
    flow()
      .foreach(talk, () => items, { name: "each", concurrency })
      .commit();
  const agents = { talk: () => "ok" };
  const stopped = await createTestRun(each(["a", "b", "a"], 1), { agents, cancelAt: "each@2/talk" });
  prefix = "second";
  expect((await stopped.resume()).agent("talk").conversation).toEqual(["each@0/talk", "each@2/talk"]);
  expect((await createTestRun(each(["a", "b"], 2), { agents })).status).toBe("completed");
  const slow = { talk: () => new Promise((resolve) => setTimeout(resolve, 50, "ok")) };
  expect((await createTestRun(each(["a", "a"], 2), { agents: slow })).code).toBe("conversation-in-use");
});

test.each([
  [5, "time-budget"],
  [-1, "time-budget"],
  ["soon", "bad-call"],
  [Infinity, undefined],
])("a maxDurationMs function that gives %s ends in %s", async (ms, code) => {
  const maxDurationMs = ({ ctx }) => ctx.path === "a" && ms;
  const work = () => new Promise((resolve) => setTimeout(resolve, 40, "ok"));
  expect((await createTestRun(only(fn("a", work, { maxDurationMs })))).code).toBe(code);
  const agent = createAgentStep({ name: "a", prompt: () => "go", maxDurationMs });
  expect((await createTestRun(only(agent), { agents: { a: work } })).code).toBe(code);
});

describe("an interactive step", () => {
  const review = (options = {}) =>
    createInteractiveStep({
      name: "review",
      input: Type.Number(),
      request: Type.Object({ n: Type.Number() }),
      output: Type.Object({ ok: Type.Boolean() }),
      buildRequest: ({ input }) => ({ n: input }),
      render: () => undefined,
      ...options,
    });
  const start = (options, kit) =>
    createTestRun(
      flow()
        .map(() => 1)
        .then(review(options))
        .commit(),
      kit,
    );

  test("saves its request once, and waits for an answer that fits", async () => {
    let built = 0;
    const waiting = await (await start({ buildRequest: ({ input }) => ({ n: input + built++ }) })).resume();
    expect(waiting).toMatchObject({ status: "blocked", path: "review", request: { n: 1 } });
    const refused = await waiting.answer({ ok: "maybe" });
    expect(refused).toMatchObject({ status: "blocked", request: { n: 1 }, violation: "/ok: must be boolean" });
    const done = await refused.answer('{"ok": true}');
    expect([done.output, built, done.eventsOf("interaction-requested").length]).toEqual([{ ok: true }, 1, 2]);
    expect((await start({ buildRequest: () => ({}) })).error).toMatch(/^review: its request does not fit/);
    expect((await start({}, { steps: { review: reply({ ok: false }) } })).output).toEqual({ ok: false });
  });

  test.each([
    [Type.String(), "yes", "yes"],
    [Type.String(), "12", "12"],
    [Type.String(), '"12"', "12"],
    [Type.Boolean(), "yes", true],
    [Type.Any(), "false", false],
    [Type.Null(), "null", null],
  ])("of %j reads the answer %s as %j", async (output, typed, value) => {
    expect(await (await start({ output })).answer(typed)).toMatchObject({ status: "completed", output: value });
  });

  test("names its renderer, which may import Pi's packages", async () => {
    const cwd = tempDir({
      "a.ts": source(`import { visibleWidth } from "@earendil-works/pi-tui";
        const step = flow.createInteractiveStep({ name: "a", request: Type.String(), output: Type.Number(),
          buildRequest: () => "wide", render: ({ request }) => visibleWidth(request) });
        export default flow.createWorkflow({ name: "w" }).dountil(step, () => true).commit();`),
    });
    const { runId, question } = await startRun("a.ts", { cwd });
    const answer = await renderStep(question.renderer, { request: question.request });
    expect(await resumeRun(runId, { answer })).toMatchObject({ status: "finished", result: 4 });
  });
});

test("the kit answers the question that a bare path names, and takes a run id", async () => {
  const both = flow()
    .parallel([form("a"), form("b")], { name: "p" })
    .map((ctx) => ctx.runId)
    .commit();
  const first = await (await createTestRun(both, { runId: "mine" })).answer({ text: "B" }, "p/b");
  expect([first.path, first.stepOutput("p/b"), first.runId]).toEqual(["p/a", { text: "B" }, "mine"]);
  expect((await first.answer({ text: "A" })).output).toBe("mine");
});

test("a field can be a chat, and a nested object is a section", async () => {
  const inner = { x: Type.String() };
  const output = Type.Object({
    goal: Type.String({ chat: true }),
    a: Type.Object(inner),
    b: Type.Object(inner, { title: "Titled" }),
    c: Type.Object(inner, { title: "Titled", section: "Own" }),
  });
  const { questionnaire } = await createTestRun(only(form("f", output)));
  expect(questionnaire.questions.map(({ kind, section }) => section ?? kind)).toEqual(["chat", "a", "Titled", "Own"]);
  expect([questionnaire, { questions: [{}] }].map((one) => Check(api.QuestionnaireSchema, one))).toEqual([true, false]);
});

test("forEachNode visits parents first, and a loop has the default guard", () => {
  const workflow = flow()
    .dountil(only(fn("a")), always)
    .parallel([fn("b")])
    .commit();
  const names = [];
  api.forEachNode(workflow.nodes, (node) => names.push(api.nodeName(node)));
  expect(names).toEqual(["loop-1", "a", "parallel-1", "b"]);
  expect([api.DEFAULT_MAX_ITERATIONS, workflow.nodes[0].maxIterations]).toEqual([100, 100]);
});
