// What a run relies on, whichever agent it has. Tests that pass on the scripted model say little unless all behave alike.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PNG } from "../../../../test/support/image.ts";
import { isAlive, pidFrom } from "../../../../test/support/processes.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { raw, reply, scriptedModel, throws, usage } from "../../src/backends/scripted/scripted-model.ts";
import { readLog } from "../../src/inspect/log.ts";
import { steerRun } from "../../src/runs/steer.ts";
import { testClock } from "../../src/testing/test-clock.ts";
import { runner, stopAt, usePrograms } from "./harness.ts";

const FAULTS = {
  refusal: [{ status: 400, type: "invalid_request_error" }, {}],
  quota: [{ status: 429 }, { exhausted: true }],
  "short limit": [
    { status: 429, headers: { "retry-after": "900" } },
    { exhausted: true, retryAfterMs: 900_000 },
  ],
  overload: [{ status: 529 }, { unavailable: true }],
  outage: [{ cut: "headers" }, { unavailable: true }],
  "bad key": [{ status: 401 }, { unauthorized: true }],
};

/** How the provider of each program says that a subscription's limit holds for 15 minutes. */
function usageLimit(agent) {
  const reset = String(Math.round(Date.now() / 1000) + 900);
  const [claude, codex] = ["anthropic-ratelimit-unified", "x-codex-primary"];
  const headers = {
    "claude-code": {
      [`${claude}-status`]: "rejected",
      [`${claude}-reset`]: reset,
      [`${claude}-representative-claim`]: "five_hour",
    },
    codex: { [`${codex}-used-percent`]: "100", [`${codex}-window-minutes`]: "300", [`${codex}-reset-at`]: reset },
  }[agent];
  return headers && { status: 429, type: agent === "codex" ? "usage_limit_reached" : "rate_limit_error", headers };
}

const onServer = (model) => async (next) => {
  async function handler({ userTexts, model, agent, toolResults, body }) {
    const steers = userTexts.filter((text) => text.startsWith("While you work"));
    const prompts = userTexts.filter((text) => !steers.includes(text));
    const { answer, fault, ...step } = await next({ prompts, steers, model, agent, results: toolResults, whole: body });
    if (fault) return (fault === "short limit" && usageLimit(agent)) || FAULTS[fault][0];
    return answer === undefined ? step : { tools: [{ name: "respond", input: { answer } }] };
  }
  await usePrograms(handler, { env: { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" } });
  return { models: { default: model } };
};

const OPUS = "claude-opus-5-5";

/** Each `use` has a model give the steps that `next` does: `{ text }`, `{ answer }`, `{ fault }` or, on a server, `{ tools }`. */
const BACKENDS = {
  "the scripted model": {
    use: async (next) => ({
      scriptedModel: scriptedModel(async ({ prompts, steers, model, images }) => {
        const { text, answer, fault } = await next({ prompts, steers, model: model.split("/")[1], whole: images });
        if (fault) return throws(Object.assign(new Error("scripted error"), FAULTS[fault][1]));
        return usage(text === undefined ? reply(answer) : raw(text), 100, 0.01);
      }),
    }),
  },
  Pi: { reference: `anthropic/${OPUS}` },
  "Claude Code": { reference: `claude-code/${OPUS}`, logIn: "start claude" },
  Codex: { reference: "codex/gpt-6.2-sol", logIn: "start codex" },
};

const NUMBER = '{ schema: { type: "integer" } }';
const bash = (command, more) => ({ name: "bash", input: { command, ...more } });

/** A step may be a function that gives one. */
async function setUpWith({ reference, use = onServer(reference) }, body, steps) {
  const requests = [];
  const { models, ...options } = await use((request) => {
    const step = steps[requests.push(request) - 1];
    return typeof step === "function" ? step() : step;
  });
  return { ...runner(body, options, { ".workflows/config.json": JSON.stringify({ models }) }), requests };
}

describe.each(Object.entries(BACKENDS))("with %s", (_, backend) => {
  const { reference, logIn = "/login" } = backend;
  const setUp = (body, steps) => setUpWith(backend, body, steps);

  test("a session keeps its conversation across a resume, and an image stays with its prompt", async () => {
    const images = [join(tempDir({ "named wrongly.jpg": PNG }), "named wrongly.jpg")];
    const body = `const s = await session(); return [await s.ask("One"), await s.ask("Two", ${JSON.stringify({ images })})];`;
    const { start, requests } = await setUp(body, [{ text: "1" }, { fault: "quota" }, { text: "2" }]);
    expect(await (await start()).resume()).toMatchObject({ result: ["1", "2"] });
    expect(requests.map(({ prompts }) => prompts)).toEqual([["One"], ["One", "Two"], ["One", "Two"]]);
    const sent = requests.map(({ whole }) => JSON.stringify(whole ?? []).match(/image\/png.{1,20}iVBOR/g)?.length ?? 0);
    expect(sent).toEqual([0, 1, 1]);
  });

  test("an agent is reminded to answer, and tries again after a miss", async () => {
    const steps = [{ text: "Three." }, { answer: 2.5 }, { answer: 3 }];
    const { start, requests } = await setUp(`return agent("Count", ${NUMBER});`, steps);
    expect(await start()).toMatchObject({ result: 3 });
    expect(requests.map(({ prompts }) => prompts.length)).toEqual([1, 2, 2]);
  });

  test("an answer of any type may come as JSON text, and a string stays one", async () => {
    const types = ["boolean", "integer", "null", "array", "string"];
    const body = `const [s, all] = [await session(), []];
      for (const type of ${JSON.stringify(types)}) all.push(await s.ask(type, { schema: { type } }));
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
    // Claude Code tries once more, in a plainer form.
    const steps = Array(3).fill({ fault: "refusal" });
    const { start } = await setUp('return agent("Hi").catch((error) => error.message);', steps);
    expect((await start()).result).toMatch(/^the provider failed: .*scripted error/);
  });

  test("no script catches a lasting quota, overload, outage or bad key", async () => {
    const steps = [];
    const { start, requests } = await setUp('return agent("Hi").catch(() => "caught");', steps);
    let stopped = { resume: start };
    for (const [fault, code, remedy] of [
      ["quota", "provider-exhausted", "--patience 8h"],
      ["overload", "provider-error", "--patience 8h"],
      ["bad key", "provider-error", logIn],
      ["outage", "provider-error", "--patience 8h"],
    ]) {
      steps.splice(requests.length, 3, ...Array(3).fill({ fault }));
      stopped = await stopped.resume();
      expect(stopped, fault).toMatchObject({ status: "failed", code, error: expect.stringContaining(remedy) });
    }
    steps[requests.length] = { text: "Hello." };
    expect(await stopped.resume()).toMatchObject({ result: "Hello." });
  });

  test("patience waits until the stated reset, and uses no repair and no request of the budget", async () => {
    const clock = testClock({ skipsWaits: true });
    const steps = [...Array(3).fill({ fault: "short limit" }), { answer: 3 }];
    const { start, requests } = await setUp(`return agent("Count", ${NUMBER});`, steps);
    const before = clock.now();
    expect(await start({ clock, patience: "2h", maxRequests: 1 })).toMatchObject({ result: 3 });
    expect(Math.round((clock.now() - before) / 60_000)).toBe(45);

    expect(requests.at(-1).prompts).toEqual(["Count"]);
  });

  test("the fallback model takes over the turn, and hands back once the limit has lifted", async () => {
    const clock = testClock();
    const body = 'const s = await session(); return [await s.ask("1"), await s.ask("2"), await s.ask("3")];';
    async function later() {
      await clock.advance(901_000);
      return { text: "b" };
    }
    const steps = [{ fault: "short limit" }, { text: "a" }, later, { text: "c" }];
    const { start, requests, eventsOf } = await setUp(body, steps);

    expect(await start({ clock, fallbackModel: "chat/scripted" })).toMatchObject({ result: ["a", "b", "c"] });

    const own = reference?.split("/")[1] ?? OPUS;
    expect(requests.map(({ model }) => model)).toEqual([own, "scripted", "scripted", own]);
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

const WITH_TOOLS = Object.entries(BACKENDS).filter(([, { reference }]) => reference);

describe.each(WITH_TOOLS)("the tools of %s", (_, backend) => {
  const setUp = (body, steps) => setUpWith(backend, body, steps);

  test("run in their order with the answer last, and the log has each with its effect", async () => {
    const tools = [
      { name: "respond", input: { answer: 3 } },
      { name: "write", input: { path: "a b.txt", content: "one\n" } },
      { name: "edit", input: { path: "a b.txt", edits: [{ oldText: "one", newText: "twö" }] } },
      { name: "read", input: { path: "a b.txt" } },
      { name: "read", input: {} },
      bash("cat a*; exit 3"),
    ];
    const { start, runsDir } = await setUp(`return agent("/cost @script.js", ${NUMBER});`, [{ text: "So.", tools }]);
    const { result, runId, usage } = await start();

    expect([result, usage.input, usage.output, usage.cost > 0]).toEqual([3, 1000, 100, true]);
    const of = (type) => readLog(runId, { runsDir }).entries.filter((entry) => entry.type === type);
    expect([...of("prompt"), ...of("reply")].map(({ text }) => text)).toEqual(["/cost @script.js", "So."]);
    expect(of("tool-call").map(({ effect }) => effect)).toEqual(["answer", "write", "write", "read", "read", "run"]);
    expect(of("tool-result")).toMatchObject([
      { name: "write", isError: false },
      { name: "edit", isError: false },
      { name: "read", text: "twö\n" },
      { name: "read", isError: true, text: expect.stringContaining("path") },
      { name: "bash", isError: true, text: expect.stringMatching(/^twö\n.*code 3/s) },
      { name: "respond", accepted: true },
    ]);
  });

  test("a stop ends the command, and a resume repeats nothing and says what was cut off", async () => {
    const tools = [bash("echo once >> log"), bash("echo $$ > pid; sleep 600")];
    const { start, path, requests } = await setUp('return agent("Work");', [{ tools }, { text: "Done." }]);
    const controller = new AbortController();
    const running = start({ signal: controller.signal });
    const pid = await pidFrom(path("pid"));
    controller.abort();
    const stopped = await running;
    expect([stopped.status, isAlive(pid)]).toEqual(["interrupted", false]);

    expect(await stopped.resume()).toMatchObject({ result: "Done." });
    expect(readFileSync(path("log"), "utf8")).toBe("once\n");
    expect(requests[1].prompts).toEqual(["Work"]);
    expect(requests[1].results.map(({ text }) => /interrupted|aborted/.test(text))).toEqual([false, true]);
  });

  test("a command has its time limit, and a loop is told of and then stopped", async () => {
    const steps = [{ tools: [bash("sleep 600")] }, ...Array(25).fill({ tools: [{ name: "ls", input: {} }] })];
    const { start, requests } = await setUp('return agent("Work").catch(() => "caught");', steps);
    expect(await start({ commandTimeout: "1s" })).toMatchObject({ code: "turn-looping" });
    const { results } = requests.at(-1);
    expect(results[0].text).toContain("reached this run's time limit");
    expect(results.flatMap(({ text }, index) => (text.includes("That is a loop") ? index : []))).toEqual([10]);
    expect(requests).toHaveLength(26);
  });

  test("a budget holds back the request after a tool, whose result is kept", async () => {
    const { start, path, requests } = await setUp('return agent("Work");', [
      { tools: [bash("touch made")] },
      { text: "Done." },
    ]);
    const stopped = await start({ budget: 0.0001 });
    expect([stopped.code, requests.length, existsSync(path("made"))]).toEqual(["budget-exhausted", 1, true]);
    expect(await stopped.resume({ budget: 1 })).toMatchObject({ result: "Done." });
  });

  // Each hands over to another and takes back from it, which makes every direction between the three.
  const [name, other] = WITH_TOOLS.at(WITH_TOOLS.findIndex(([, one]) => one === backend) - 1);
  test(`${name} takes over in the middle of a turn, and hands back`, async () => {
    const body = `const s = await session(); return [await s.ask("One"), await s.ask("Two", ${NUMBER})];`;
    const steps = [{ text: "1" }, { tools: [bash("echo a")] }, { tools: [bash("echo b")] }, { answer: 2 }];
    const { start, requests } = await setUp(body, steps);
    const first = await start({ maxRequests: 2 });
    const second = await first.resume({ maxRequests: 3, model: other.reference });
    expect(await second.resume({ maxRequests: 4, model: backend.reference })).toMatchObject({ result: ["1", 2] });

    const agents = requests.map(({ agent }) => agent);
    expect(agents.map((agent) => agent === agents[0])).toEqual([true, true, false, true]);
    expect(requests[3].prompts.map((text) => text.split("\n")[0])).toEqual(["One", "Two"]);
    expect(requests.slice(2).map(({ results }) => results.map(({ text }) => text.trim()))).toEqual([["a"], ["a", "b"]]);
  });
});
