// What a run relies on, whichever model it has. Tests that pass on the scripted model say little unless Pi behaves alike.
import { describe, expect, test } from "vitest";
import { raw, reply, scriptedModel, throws, usage } from "../../src/backends/scripted/scripted-model.ts";
import { steerRun } from "../../src/runs/steer.ts";
import { testClock } from "../../src/testing/test-clock.ts";
import { runner, stopAt, usePi } from "./harness.ts";

const FAULTS = {
  refusal: [{ status: 400 }, {}],
  quota: [{ status: 429 }, { exhausted: true }],
  "short limit": [
    { status: 429, headers: { "retry-after": "900" } },
    { exhausted: true, retryAfterMs: 900_000 },
  ],
  overload: [{ status: 529 }, { unavailable: true }],
  outage: [{ cut: "headers" }, { unavailable: true }],
  "bad key": [{ status: 401 }, { unauthorized: true }],
};

/** Each has a model give the steps that `next` does: `{ text }`, `{ answer }` or `{ fault }`. */
const BACKENDS = {
  async "the scripted model"(next) {
    return {
      scriptedModel: scriptedModel(async ({ prompts, steers, model }) => {
        const { text, answer, fault } = await next({ prompts, steers, model: model.split("/")[1] });
        if (fault) return throws(Object.assign(new Error("scripted error"), FAULTS[fault][1]));
        return usage(text === undefined ? reply(answer) : raw(text), 100, 0.01);
      }),
    };
  },
  async Pi(next) {
    await usePi(async ({ userTexts, model }) => {
      const steers = userTexts.filter((text) => text.startsWith("While you work"));
      const prompts = userTexts.filter((text) => !steers.includes(text));
      const { text, answer, fault } = await next({ prompts, steers, model });
      if (fault) return FAULTS[fault][0];
      return text === undefined ? { tools: [{ name: "respond", input: { answer } }] } : { text };
    });
    return {};
  },
};

const NUMBER = '{ schema: { type: "integer" } }';

describe.each(Object.entries(BACKENDS))("with %s", (_, backend) => {
  /** A step may be a function that gives one. */
  async function setUp(body, steps) {
    const requests = [];
    const options = await backend((request) => {
      const step = steps[requests.push(request) - 1];
      return typeof step === "function" ? step() : step;
    });
    return { ...runner(body, options), requests };
  }

  test("a session keeps its conversation across a resume", async () => {
    const body = 'const s = await session(); return [await s.ask("One"), await s.ask("Two")];';
    const { start, requests } = await setUp(body, [{ text: "1" }, { fault: "quota" }, { text: "2" }]);
    expect(await (await start()).resume()).toMatchObject({ result: ["1", "2"] });
    expect(requests.map(({ prompts }) => prompts)).toEqual([["One"], ["One", "Two"], ["One", "Two"]]);
  });

  test("an agent is reminded to answer, and tries again after a miss", async () => {
    const steps = [{ text: "Three." }, { answer: 2.5 }, { answer: 3 }];
    const { start, requests } = await setUp(`return agent("Count", ${NUMBER});`, steps);
    expect(await start()).toMatchObject({ result: 3 });
    expect(requests.map(({ prompts }) => prompts.length)).toEqual([1, 2, 2]);
  });

  test("an answer of any type may come as JSON text, and a string stays one", async () => {
    const types = ["boolean", "integer", "null", "array", "string"];
    const body = `const all = [];
      for (const type of ${JSON.stringify(types)}) all.push(await agent(type, { schema: { type } }));
      return all;`;
    const steps = ["false", "3", "null", "[[1]]", "3"].map((answer) => ({ answer }));
    const { start } = await setUp(body, steps);
    expect((await start()).result).toEqual([false, 3, null, [[1]], "3"]);
  });

  test("an answer that was saved just before a stop is taken, also with no budget left", async () => {
    const body = `const s = await session(); return [await s.ask("Count", ${NUMBER}), await s.ask("And?")];`;
    const { start, requests } = await setUp(body, [{ answer: 3 }, { text: "No more." }]);
    const stopped = await start(stopAt(({ type }) => type === "spend"));
    expect(stopped.status).toBe("interrupted");

    expect(await stopped.resume({ maxRequests: 1 })).toMatchObject({ code: "request-budget-exhausted" });
    expect(await stopped.resume({ maxRequests: 2 })).toMatchObject({ result: [3, "No more."] });
    expect(requests.map(({ prompts }) => prompts.at(-1))).toEqual(["Count", "And?"]);
  });

  test("a script catches the refusal of its own request", async () => {
    const { start } = await setUp('return agent("Hi").catch((error) => error.message);', [{ fault: "refusal" }]);
    expect((await start()).result).toMatch(/^the provider failed: scripted error/);
  });

  test.each([
    ["quota", "provider-exhausted", "--patience 8h"],
    ["overload", "provider-error", "--patience 8h"],
    ["outage", "provider-error", "--patience 8h"],
    ["bad key", "provider-error", "/login"],
  ])("no script catches a lasting %s", async (fault, code, remedy) => {
    const { start } = await setUp('return agent("Hi").catch(() => "caught");', [{ fault }, { text: "Hello." }]);
    const stopped = await start();
    expect(stopped).toMatchObject({ status: "failed", code, error: expect.stringContaining(remedy) });
    expect(await stopped.resume()).toMatchObject({ result: "Hello." });
  });

  test("patience waits until the stated reset, and uses no repair and no request of the budget", async () => {
    const clock = testClock({ skipsWaits: true });
    const steps = [...Array(6).fill({ fault: "short limit" }), { answer: 3 }];
    const { start, requests } = await setUp(`return agent("Count", ${NUMBER});`, steps);
    const before = clock.now();
    expect(await start({ clock, patience: "2h", maxRequests: 1 })).toMatchObject({ result: 3 });
    expect(Math.round((clock.now() - before) / 60_000)).toBe(90);
    expect(requests.at(-1).prompts).toEqual(["Count"]);
  });

  test("the fallback model takes over the turn, and hands back once the limit has lifted", async () => {
    const clock = testClock();
    const body = 'const s = await session(); return [await s.ask("1"), await s.ask("2"), await s.ask("3")];';
    async function later() {
      await clock.advance(900_001);
      return { text: "b" };
    }
    const steps = [{ fault: "short limit" }, { text: "a" }, later, { text: "c" }];
    const { start, requests, eventsOf } = await setUp(body, steps);

    expect(await start({ clock, fallbackModel: "chat/scripted" })).toMatchObject({ result: ["a", "b", "c"] });

    expect(requests.map(({ model }) => model)).toEqual(["claude-opus-5-5", "scripted", "scripted", "claude-opus-5-5"]);
    expect(requests.at(-1).prompts).toEqual(["1", "2", "3"]);
    expect(eventsOf("warning")).toMatchObject([{ message: expect.stringContaining("going on with chat/scripted") }]);
  });

  test("turns that run together share --max-requests", async () => {
    const body = 'return parallel([..."abcde"].map((name) => () => agent(name)));';
    const { start, requests } = await setUp(body, Array(5).fill({ text: "ok" }));
    const stopped = await start({ maxRequests: 3 });
    expect([stopped.code, requests.length]).toEqual(["request-budget-exhausted", 3]);
    expect([(await stopped.resume({ maxRequests: 5 })).status, requests.length]).toEqual(["finished", 5]);
  });

  test("the host is awaited before each request, and its failure stops the run", async () => {
    const { start, requests } = await setUp(`return agent("Count", ${NUMBER}).catch(() => 0);`, [{ answer: "x" }]);
    const seen = [];
    async function beforeRequest() {
      await new Promise((resolve) => setTimeout(resolve, 50));
      if (seen.push(requests.length) === 2) throw new Error("the database is gone");
    }
    expect(await start({ beforeRequest })).toMatchObject({ status: "failed", error: "the database is gone" });
    expect([seen, requests.length]).toEqual([[0, 1], 1]);
  });

  test("a steer reaches the next request or else the next turn, once, and is no reminder", async () => {
    const steer = (text, step) => async () => {
      await steerRun(run.runId(), text, { runsDir: run.runsDir });
      return step;
    };
    const steps = [
      steer("first", { answer: "x" }),
      { fault: "quota" },
      { text: "Three." },
      { text: "I said three." },
      steer("third", { answer: 3 }),
      { text: "Done." },
      { text: "Done." },
    ];
    const run = await setUp(`return [await agent("Count", ${NUMBER}), await agent("B"), await agent("C")];`, steps);
    const stopped = await run.start();
    await steerRun(stopped.runId, "second", { runsDir: run.runsDir });

    expect(await stopped.resume()).toMatchObject({ result: [3, "Done.", "Done."] });

    const heard = run.requests.map(({ steers }) => steers.map((text) => text.split("\n").at(-1)).join());
    expect(heard).toEqual(["", "first", "first,second", "first,second", "first,second", "third", ""]);
  });
});
