import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { raw, reply, testScript, throws, usage } from "../../src/testing/index.ts";

const script = (source, options) => testScript({ source }, options);
const never = () => new Promise(() => {});
const fails = (stderr) => ({ code: 1, stderr });

test("when call 4 of 100 fails, a resume makes only the calls that had not succeeded", async () => {
  const succeeded = [];
  const work =
    (broken) =>
    async ({ prompt, signal }) => {
      await tick();
      signal.throwIfAborted();
      if (prompt === broken) return throws("overloaded");
      succeeded.push(prompt);
      return `did ${prompt}`;
    };
  const source = `return parallel(Array.from({ length: 100 }, (_, i) => () => agent("job " + (i + 1))));`;
  const jobs = Array.from({ length: 100 }, (_, index) => `job ${index + 1}`);

  const failed = await script(source, { replies: work("job 4") });
  expect(failed).toMatchObject({ status: "failed", code: "provider-error", location: "script.js:1" });
  const saved = failed.calls.filter((call) => call.kind === "ask" && call.mark === "✓").map((call) => call.args.prompt);
  expect(saved.slice(0, 3)).toEqual(["job 1", "job 2", "job 3"]);
  expect(saved.length).toBeLessThan(16);

  succeeded.length = 0;
  const resumed = await failed.resume({ replies: work() });
  expect(succeeded).toEqual(jobs.filter((job) => !saved.includes(job)));
  expect(resumed.result).toEqual(jobs.map((job) => `did ${job}`));
});

test("a call that fails again gives the script its first error, and the run its newest", async () => {
  const source = `try { await sh("lint"); } catch (error) { await sh(["note", error.message]); throw new Error("no: " + error.message); }`;
  const first = await script(source, { commands: { lint: [fails("first"), fails("second")], note: "" } });
  const second = await first.resume();
  expect(first.error).toBe("no: lint failed: first");
  expect(second.error).toBe("no: lint failed: second");
  expect(second.ran).toEqual(["sh lint"]);
});

test("a failure that heals does not take the saved result of another branch", async () => {
  const source = `return parallel([
    async () => { try { await sh("try"); } catch { await sh("slow"); } return sh("ticket"); },
    async () => { await sh("other"); const ticket = await sh("ticket"); await sh("last"); return ticket; },
  ]);`;
  const commands = { try: [fails("no"), ""], slow: never, other: "", ticket: ["first", "second"], last: "" };
  const stopped = await script(source, { commands, stopAt: ({ label }) => label === "last" });
  expect((await stopped.resume()).result).toEqual(["second", "first"]);
});

test("saved calls after a branch that is no longer taken keep their results", async () => {
  const source = `try { await sh("try"); } catch { await sh("fallback"); } await sh("a"); await sh("b"); await sh("c"); await sh("d");`;
  const commands = { try: [fails("no"), ""], "": "" };
  const first = await script(source, { commands, stopAt: ({ label }) => label === "c" });
  const second = await first.resume({ stopAt: ({ label }) => label === "d" });
  expect(second.ran).toEqual(["sh try", "sh c"]);
  expect((await second.resume()).ran).toEqual(["sh d"]);
});

test.each([
  ["an interrupt", { stopAt: 2 }, { status: "interrupted" }],
  [
    "a quota",
    { replies: () => throws(Object.assign(new Error("no credit"), { exhausted: true })) },
    { code: "provider-exhausted" },
  ],
  ["the budget", { budget: 1, replies: () => usage(raw("thinking"), 10, 2) }, { code: "budget-exhausted" }],
])("%s reaches no catch and no finally", async (_, options, ending) => {
  const source = `try { return await agent("go", { schema: { type: "string" } }); } catch { return "caught"; } finally { await sh("finally"); }`;
  const stopped = await script(source, { commands: () => "", ...options });
  expect(stopped).toMatchObject(ending);
  expect(stopped.ran).not.toContain("sh finally");
  expect((await stopped.resume({ budget: 9, replies: () => "went" })).result).toBe("went");
});

test("a budget lets the requests in flight end, and keeps their answers", async () => {
  const asked = [];
  const replies = async ({ prompt }) => {
    asked.push(prompt);
    for (let wait = 0; wait < 3 * Number(prompt); wait++) await tick();
    return usage(prompt, 1, 1);
  };
  const source = `return parallel([1, 2, 3, 4, 5, 6].map((n) => () => agent(String(n))));`;
  const stopped = await script(source, { replies, budget: 1, concurrency: 3 });
  expect(stopped).toMatchObject({ code: "budget-exhausted", cost: 3 });
  expect(await stopped.resume({ budget: 10 })).toMatchObject({ result: ["1", "2", "3", "4", "5", "6"], cost: 6 });
  expect(asked).toHaveLength(6);
});

test("the loser of a race is recorded as cancelled, and its command is aborted", async () => {
  let aborted = false;
  const slow = ({ signal }) => {
    signal.addEventListener("abort", () => {
      aborted = true;
    });
    return never();
  };
  const run = await script(`return Promise.race([sh("slow"), sh("fast")]);`, { commands: { slow, fast: "won" } });
  expect(run).toMatchObject({ result: "won", lines: [], calls: [{ state: "cancelled" }, { state: "succeeded" }] });
  expect(aborted).toBe(true);
});

test("nested fan-out stays within the concurrency and does not deadlock", async () => {
  let running = 0;
  let most = 0;
  const replies = async () => {
    most = Math.max(most, ++running);
    await tick();
    running--;
    return "ok";
  };
  const scripts = { inner: `return parallel([1, 2, 3].map((n) => () => agent("turn " + n)));` };
  const run = await script(`return parallel([1, 2, 3].map(() => () => run("inner")));`, {
    scripts,
    replies,
    concurrency: 2,
  });
  expect(run.result.flat()).toHaveLength(9);
  expect(most).toBe(2);
});

test("the two reminders are counted across a resume, and after the failure the prompt is sent again", async () => {
  const controller = new AbortController();
  const prompts = [];
  const replies = ({ prompt }) => {
    if (prompts.push(prompt === "go" ? "go" : "reminder") === 2) return controller.abort() ?? never();
    return prompts.length === 5 ? reply("yes") : raw("chatter");
  };
  const stopped = await script(`return agent("go", { schema: { type: "string" } });`, {
    replies,
    signal: controller.signal,
  });
  const failed = await stopped.resume();
  expect(failed.error).toBe("the answer did not call respond");
  expect((await failed.resume()).result).toBe("yes");
  expect(prompts).toEqual(["go", "reminder", "reminder", "reminder", "go"]);
});

test("five answers that miss the schema fail the turn, counted across a resume", async () => {
  const controller = new AbortController();
  let misses = 0;
  const replies = ({ signal }) => {
    if (misses === 3 && !controller.signal.aborted) controller.abort();
    return signal.aborted ? never() : ++misses;
  };
  const stopped = await script(`return agent("go", { schema: { type: "string" } });`, {
    replies,
    signal: controller.signal,
  });
  expect(await stopped.resume()).toMatchObject({ code: "answer-invalid" });
  expect(misses).toBe(5);
});

test("a provider error uses no reminder, and the resume goes on without a second prompt", async () => {
  const replies = { default: [throws("down"), ({ prompts }) => prompts.join()] };
  const failed = await script(`return agent("go", { schema: { type: "string" } });`, { replies });
  expect(failed.error).toBe("the provider failed: down");
  expect((await failed.resume()).result).toBe("go");
});

test("a run waits only when nothing else can run, and its answer replays caught failures without running them", async () => {
  const source = `await sh("flaky").catch(() => {});
    return parallel([() => run("asks"), async () => (await sh("one")) + (await sh("two"))]);`;
  const scripts = { asks: `return input("How many?", { schema: { type: "integer" } });` };
  const waiting = await script(source, { scripts, commands: { flaky: fails("no"), one: "1", two: "2" } });
  expect(waiting).toMatchObject({ status: "waiting", question: { question: "How many?" } });
  expect(waiting.ran).toContain("sh two");
  const refused = await waiting.resume({ answer: "many" });
  expect(refused.question).toMatchObject({ id: waiting.question.id, violation: "<root>: must be integer" });
  expect(await refused.resume({ answer: "7" })).toMatchObject({
    result: [7, "12"],
    ran: ["run asks", "input How many?"],
  });
});
