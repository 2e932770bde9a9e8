import { setImmediate } from "node:timers/promises";
import { Type } from "typebox";
import { describe, expect, test, vi } from "vitest";
import { createAgentStep, createQuestionnaireStep, createStep, createWorkflow } from "../../src/flow/index.ts";
import { ask, createTestRun, raw, reply, throws, usage } from "../../src/testing/index.ts";

const Count = Type.Object({ n: Type.Number() });
const flow = (name = "w", options = {}) => createWorkflow({ name, ...options });
const only = (step, options) => flow("w", options).then(step).commit();
const fn = (name, run = () => name, options = {}) => createStep({ name, run, ...options });
const agent = (name, options = {}) => createAgentStep({ name, prompt: () => name, ...options });
const form = (name) => createQuestionnaireStep({ name, output: Type.Object({ text: Type.String() }) });
const why = ask([{ key: "why", header: "Why", question: "Why?", kind: "text" }]);
const fail = () => {
  throw new Error("broke");
};

test.each([
  [() => flow(), "it is empty"],
  [() => flow().then(fn(" ")), "a name is empty"],
  [() => flow().then(fn("a")).then(fn("a")), "used twice"],
  [() => flow().parallel([fn("a"), fn("a")]), "used twice"],
  [() => flow().then(fn("a#1")), "has /, # or @"],
  [() => flow().parallel([]), "parallel-1 is empty"],
  [() => flow().foreach(fn("a"), { concurrency: 5 }), "above maxConcurrency 4"],
  [() => flow().then(agent("a", { asks: true })), "needs an output schema"],
  [() => flow().then(agent("a", { asks: true, background: true, output: Count })), "cannot ask"],
  [() => flow().dountil(flow().then(fn("a")), () => true), ".commit()"],
  [() => flow().dowhile(fn("a"), () => true, { maxIterations: Infinity }), "whole number"],
])("commit refuses mistake %#", (make, message) => {
  expect(() => make().commit()).toThrow(message);
});

describe("function steps", () => {
  test("both sides of a hand-off are checked, and a step without a schema gets no input", async () => {
    const text = fn("text", () => ({ n: "1" }));
    const input = await createTestRun(
      flow()
        .then(text)
        .then(fn("count", fail, { input: Count }))
        .commit(),
    );
    expect(input.error).toBe("count: its input does not fit the schema: /n: must be number");
    expect((await createTestRun(only({ ...text, output: Count }))).code).toBe("bad-output");
    expect((await createTestRun(only(fn("set", () => new Set())))).error).toContain("it has a Set");
    expect((await createTestRun(only(fn("bare", ({ input }) => typeof input)), { input: 1 })).output).toBe("undefined");
  });

  test("retries back off, and their count starts afresh on a resume", async () => {
    const run = vi.fn(() => (run.mock.calls.length < 6 ? fail() : "ok"));
    const crashed = await createTestRun(only(fn("a", run, { retry: { maxRetry: 2, backoffMs: 7 } })));
    expect(crashed).toMatchObject({ status: "crashed", error: "a: broke", sleepCalls: [7, 7] });
    expect((await crashed.resume()).output).toBe("ok");
    expect(crashed.stepState("a")).toBe("crashed");
  });

  test("maxDurationMs ends a step that ignores its signal", async () => {
    const run = vi.fn(() => new Promise(() => {}));
    expect((await createTestRun(only(fn("a", run, { maxDurationMs: 5 })))).code).toBe("time-budget");
    expect(run.mock.calls[0][0].abortSignal.aborted).toBe(true);
  });

  test("a crash starts nothing new, and keeps what was running", async () => {
    const slow = vi.fn(async () => {
      for (let tick = 0; tick < 20; tick++) await setImmediate();
    });
    const queued = vi.fn();
    const arms = [fn("slow", slow), fn("bad", vi.fn().mockImplementationOnce(fail)), fn("queued", queued)];
    const crashed = await createTestRun(flow("w", { maxConcurrency: 2 }).parallel(arms).commit());
    expect([crashed.error, crashed.stepState("parallel-1")]).toEqual(["parallel-1/bad: broke", "crashed"]);
    expect(queued).not.toHaveBeenCalled();
    expect((await crashed.resume()).status).toBe("completed");
    expect(slow).toHaveBeenCalledOnce();
  });
});

describe("constructs and the context", () => {
  test("a loop feeds each round, and crashes at its guard", async () => {
    const add = fn("add", ({ input }) => ({ n: input.n + 1 }), { input: Count });
    const loop = (maxIterations) =>
      flow()
        .dowhile(add, (_, { n }) => n < 3, { maxIterations })
        .commit();
    expect((await createTestRun(loop(3), { input: { n: 0 } })).output).toEqual({ n: 3 });
    expect(await createTestRun(loop(2), { input: { n: 0 } })).toMatchObject({ status: "crashed", code: "loop-guard" });
  });

  test("a branch runs every match, and keeps its choice on a resume", async () => {
    let open = true;
    const arm = (name) =>
      flow(name)
        .then(fn(`${name}-step`))
        .commit();
    const arms = [
      [() => open, arm("a")],
      [() => !open, arm("b")],
      [() => true, arm("c")],
    ];
    const cancelled = await createTestRun(flow().branch(arms).commit(), { cancelAt: "a-step" });
    open = false;
    const done = await cancelled.resume();
    expect(done.output).toEqual({ a: "a-step", c: "c-step" });
    expect([cancelled.stepState("a-step"), done.stepState("b-step")]).toEqual(["cancelled", "skipped"]);
  });

  test("names resolve to the nearest scope, and paths to any", async () => {
    const inner = flow("inner")
      .then(fn("x", ({ ctx }) => ctx.path))
      .map((ctx) => [ctx.getStepResult("x"), ctx.scope("each")])
      .commit();
    const base = flow()
      .then(fn("x"))
      .foreach(inner, () => ["p", "q"], { name: "each" });
    const read = (name) => createTestRun(base.map((ctx) => ctx.getStepResult(name), { name: "read" }).commit());
    expect((await read("x")).output).toBe("x");
    expect((await read("each@1/map-1")).output).toEqual([
      "each@1/x",
      { kind: "foreach", name: "each", itemIndex: 1, itemCount: 2, input: "q" },
    ]);
    expect((await read("map-1")).code).toBe("ambiguous-step");
  });

  test("reading a step that runs beside the reader throws, whoever wins the race", async () => {
    const arms = [fn("a"), fn("b", ({ ctx }) => ctx.getStepResult("a"))];
    for (const maxConcurrency of [1, 2]) {
      expect((await createTestRun(flow("w", { maxConcurrency }).parallel(arms).commit())).code).toBe("step-in-flight");
    }
    const peek = fn("peek", ({ ctx }) => ctx.getStepResult("foreach-1@0/peek"));
    const items = flow()
      .foreach(peek, () => [1, 2], { concurrency: 2 })
      .commit();
    expect((await createTestRun(items)).code).toBe("step-in-flight");
  });

  test("questions hold no slot, and can be answered in any order", async () => {
    const workflow = flow("w", { maxConcurrency: 2 }).foreach(form("f"), { name: "each", concurrency: 2 }).commit();
    let run = await createTestRun(workflow, { input: [0, 1, 2] });
    expect(run.pendingQuestions.map(({ path }) => path).sort()).toEqual(["each@0/f", "each@1/f", "each@2/f"]);
    for (const index of [2, 0, 1]) run = await run.answer(`${index}`, { path: `each@${index}/f` });
    expect(run.output).toEqual([{ text: "0" }, { text: "1" }, { text: "2" }]);
  });
});

describe("agent steps", () => {
  test("repairs come before a retry, and are counted together", async () => {
    const step = agent("a", { output: Count, retry: { maxRetry: 1 } });
    const repaired = await createTestRun(only(step), { agents: { a: [raw("hm"), { n: "x" }, { n: 1 }] } });
    expect([repaired.output, repaired.eventsOf("step-retry")]).toEqual([{ n: 1 }, []]);
    const retried = await createTestRun(only(step), { agents: { a: [raw("hm"), { n: "x" }, raw("hm"), { n: 2 }] } });
    expect([retried.output, retried.eventsOf("step-retry").length]).toEqual([{ n: 2 }, 1]);
    expect(retried.agent("a").conversation).toEqual(["a"]);
  });

  test("the token budget spans a question, and is fresh for a resume", async () => {
    const step = agent("a", { output: Count, asks: true, maxTokens: 100 });
    const agents = { a: [usage(why, 60), usage({ n: 1 }, 60), usage({ n: 2 }, 60)] };
    const crashed = await (await createTestRun(only(step), { agents })).answer("because");
    expect(crashed.error).toBe("a: it used 120 tokens, over its maxTokens of 100");
    expect((await crashed.resume()).output).toEqual({ n: 2 });
  });

  test("the time budget ends a turn", async () => {
    const agents = { a: () => new Promise(() => {}) };
    expect((await createTestRun(only(agent("a", { maxDurationMs: 5 })), { agents })).code).toBe("time-budget");
  });

  test("a failed optional step stays failed, but a stop passes through it and its retries", async () => {
    const workflow = flow()
      .then(agent("a", { optional: true, retry: { maxRetry: 1 } }))
      .then(fn("z"))
      .commit();
    const failing = await createTestRun(workflow, { agents: { a: [throws("x"), throws("y"), "late"] }, cancelAt: "z" });
    const done = await failing.resume();
    expect([done.status, done.stepOutput("a"), done.agent("a").remaining]).toEqual(["completed", undefined, 1]);

    const quota = throws(Object.assign(new Error("quota"), { exhausted: true }));
    const stopped = await createTestRun(workflow, { agents: { a: [quota, "fine"] } });
    expect([stopped.code, stopped.eventsOf("step-retry")]).toEqual(["provider-exhausted", []]);
    expect((await stopped.resume()).stepOutput("a")).toBe("fine");
  });

  test("the model is the override, the step's, the workflow's, then the session's", async () => {
    const inner = flow("inner", { defaultModel: "p/flow" })
      .then(agent("a", { model: "p/step" }))
      .then(agent("b"))
      .commit();
    const workflow = flow().workflow(inner).then(agent("c")).commit();
    const models = async (options) => {
      const run = await createTestRun(workflow, { agents: { a: ["1"], b: ["2"], c: ["3"] }, ...options });
      return ["a", "b", "c"].flatMap((name) => run.agent(name).models);
    };
    expect(await models({ defaultModel: "p/session" })).toEqual(["p/step", "p/flow", "p/session"]);
    expect(await models({ model: "p/all" })).toEqual(["p/all", "p/all", "p/all"]);
  });

  test("foreground steps share a conversation, and other steps have their own", async () => {
    const workflow = flow()
      .then(agent("first"))
      .then(agent("aside", { background: true }))
      .parallel([agent("arm")])
      .foreach(agent("again", { resumable: true }), () => [1, 2])
      .then(agent("last"))
      .commit();
    const names = ["first", "aside", "arm", "again", "last"];
    const run = await createTestRun(workflow, { agents: Object.fromEntries(names.map((name) => [name, () => "ok"])) });
    const conversations = names.map((name) => run.agent(name).conversation.join(" "));
    expect(conversations).toEqual(["first", "aside", "arm", "again again", "first last"]);
  });
});

test("overrides replace any step, and are checked", async () => {
  const workflow = flow()
    .then(form("f"))
    .then(agent("a", { output: Count }))
    .commit();
  const f = () => ({ text: "t" });
  expect((await createTestRun(workflow, { steps: { f, a: reply({ n: 1 }) } })).output).toEqual({ n: 1 });
  expect((await createTestRun(workflow, { steps: { f, a: () => ({}) } })).code).toBe("bad-output");
  expect((await createTestRun(workflow, { steps: { f: throws(new Error("no")) } })).error).toBe("f: no");
  for (const options of [{ steps: { b: f } }, { agents: { b: [] } }, { cancelAt: "b" }]) {
    await expect(createTestRun(workflow, options)).rejects.toThrow("unknown step b");
  }
});

describe("questionnaires", () => {
  const choice = (...values) => Type.Union(values.map((value) => Type.Literal(value)));
  const output = Type.Object({
    size: choice(1, 2),
    tags: Type.Array(choice("a", "b")),
    db: Type.Object({ port: Type.Number({ title: "Port", description: "Which port?" }), tls: Type.Boolean() }),
    note: Type.Optional(Type.String()),
  });
  const start = () => createTestRun(only(createQuestionnaireStep({ name: "q", output })));
  const typed = { size: "2", tags: "A, b", "db.port": "80", "db.tls": "Yes", note: "" };
  const value = { size: 2, tags: ["a", "b"], db: { port: 80, tls: true } };

  test("come from the schema", async () => {
    const { questions } = (await start()).questionnaire;
    expect(questions.map(({ key, kind }) => `${key} ${kind}`)).toEqual([
      "size single",
      "tags multi",
      "db.port text",
      "db.tls text",
      "note text",
    ]);
    expect(questions[2]).toMatchObject({ header: "Port", question: "Which port?" });
  });

  test.each([typed, JSON.stringify(typed), value])("take and convert %j", async (answer) => {
    expect((await (await start()).answer(answer)).output).toEqual(value);
  });

  test.each([
    [{ ...typed, size: "3" }, 'size: "3" is not one of 1, 2'],
    [{ ...typed, "db.port": "eighty" }, "/db/port: must be number"],
    [{ ...typed, nite: "x" }, "there is no question nite"],
    ["2", "answer with a JSON object"],
  ])("ask again after %j", async (answer, violation) => {
    expect((await (await start()).answer(answer)).violation).toContain(violation);
  });
});

test("retry and optional hold for a prompt that throws", async () => {
  const prompt = vi.fn(() => (prompt.mock.calls.length < 2 ? fail() : "second"));
  const retried = await createTestRun(only(agent("a", { prompt, retry: { maxRetry: 1 } })), {
    agents: { a: [reply("done")] },
  });
  expect(retried.output).toBe("done");
  const skipped = await createTestRun(only(agent("a", { prompt: fail, optional: true })));
  expect([skipped.status, skipped.eventsOf("step-failed")[0].error]).toEqual(["completed", "broke"]);
});

test("a thrown object is shown with its fields", async () => {
  expect((await createTestRun(only(fn("a", () => Promise.reject({ status: 404 }))))).error).toBe("a: { status: 404 }");
});

test.each([
  [1, true],
  [2, false],
])("with concurrency %i, whether a resumable arm remembers the item before is %s", async (concurrency, remembers) => {
  const body = flow("body")
    .parallel([agent("a", { resumable: true, prompt: ({ ctx }) => ctx.path })])
    .commit();
  const run = await createTestRun(
    flow()
      .foreach(body, () => [0, 1], { concurrency })
      .commit(),
    {
      agents: { a: [reply("one"), reply("two")] },
    },
  );
  expect(JSON.stringify(run.agent("a").conversation).includes("@0")).toBe(remembers);
});
