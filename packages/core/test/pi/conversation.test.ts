import { existsSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { anyAnswer, bash, messages, OPUS, own, respond, setUp } from "./harness.ts";

const soon = (check) => vi.waitFor(check, { timeout: 60_000 });

test("a send gives the reply, and saves each entry before the next request or tool", async () => {
  const { server, open } = await setUp();
  server.push({ tools: [bash("echo one"), bash("echo\n two")] }, { text: "Both ran." });
  const chat = await open();
  const steps = [];

  const reply = await chat.send("Run them.", {
    beforeRequest: () => steps.push("request"),
    onTool: (description) => steps.push(description),
    save(entry, usage) {
      chat.save(entry, usage);
      if (own(entry).message) steps.push(own(entry).message.role);
    },
  });

  expect(reply).toEqual({ stop: "end", text: "Both ran." });
  expect(steps.join(", ")).toBe(
    "system, user, request, assistant, bash echo one, toolResult, bash echo two, toolResult, request, assistant",
  );
  const usage = { model: OPUS, input: 1000, output: 100, cacheRead: 0, cacheWrite: 0, cost: expect.any(Number) };
  expect(chat.usages).toEqual([usage, usage]);
  expect(chat.usages[0].cost).toBeGreaterThan(0);
});

test.each(["/greet you", "/skill:tidy now", "!ls", "x".repeat(1_000_000)])(
  "prompt %# is sent as it is",
  async (text) => {
    const { server, open } = await setUp({
      piFiles: { "prompts/greet.md": "Hello $1", "skills/tidy/SKILL.md": "---\ndescription: Tidies\n---\nTidy." },
    });
    await (await open()).send(text);
    expect(server.requests.map((request) => request.userTexts)).toEqual([[text]]);
  },
);

test("a reply that is cut off or empty never gives the earlier answer", async () => {
  const { server, open } = await setUp();
  server.push({ text: "first" }, { text: "sec", stop: "max_tokens" }, {});
  const chat = await open();
  await chat.send("1");
  expect(await chat.send("2")).toEqual({ stop: "length" });
  expect(await chat.send("3")).toEqual({ stop: "end", text: "" });
});

test("a rejected answer goes back as an error, and an accepted one ends the send", async () => {
  const { server, open } = await setUp();
  server.push({ tools: [respond("maybe")] }, { tools: [respond(null)] });
  const rejection = { accepted: false, problem: "must be null", final: false };
  const judge = (answer) => (answer === null ? { accepted: true, answer } : rejection);
  const chat = await open();

  expect(await chat.send("Well?", { respond: { schema: { type: "null" }, judge } })).toEqual({ stop: "end", text: "" });

  expect(server.requests).toHaveLength(2);
  expect(server.requests[0].system).toContain('<answer_schema>\n{"type":"null"}\n</answer_schema>');
  expect(server.requests[1].lastToolResults).toEqual([{ name: "respond", text: "must be null", isError: true }]);
  const verdicts = messages(chat.saved, "toolResult").map(({ details }) => details);
  expect(verdicts).toEqual([rejection, { accepted: true, answer: null }]);
});

test("a final rejection ends the send, and a call without `answer` is judged too", async () => {
  const { server, open } = await setUp();
  server.push({ tools: [{ name: "respond", input: { score: 1 } }] });
  const judge = vi.fn(() => ({ accepted: false, problem: "no", final: true }));
  expect(await (await open()).send("Well?", { respond: { schema: {}, judge } })).toMatchObject({ stop: "end" });
  expect(judge.mock.calls).toEqual([[{ score: 1 }]]);
  expect(server.requests).toHaveLength(1);
});

test("respond runs after the other calls of its reply, and only its first answer counts", async () => {
  const { server, open, path } = await setUp();
  server.push({ tools: [respond("a"), bash("touch made"), respond("b")] });
  const judge = vi.fn((answer) => ({ accepted: true, answer: [answer, existsSync(path("made"))] }));
  const chat = await open();

  await chat.send("Well?", { respond: { schema: {}, judge } });

  expect(judge.mock.results.map(({ value }) => value.answer)).toEqual([["a", true]]);
  expect(server.requests).toHaveLength(1);
  expect(messages(chat.saved, "toolResult").at(-1)).not.toHaveProperty("details");
  await chat.send("Next.");
  const sent = server.requests[1].body.messages.find(({ role }) => role === "assistant");
  expect(sent.content.map(({ name }) => name)).toEqual(["respond", "bash", "respond"]);
});

test("respond is there only for the send that asks for it", async () => {
  const { server, open, call } = await setUp();
  server.push({ tools: [respond(1)] });
  const chat = await open();
  await chat.send("Well?", { respond: anyAnswer });
  expect(await call(chat, "respond", { answer: 2 })).toMatchObject({ isError: true, text: "Tool respond not found" });
});

test("an overload that clears is retried, and each attempt is announced", async () => {
  const { server, open } = await setUp();
  server.push({ status: 529, type: "overloaded_error", message: "Overloaded" }, { cut: true }, { text: "At last." });
  const beforeRequest = vi.fn();
  const chat = await open();
  expect(await chat.send("Hi", { beforeRequest })).toEqual({ stop: "end", text: "At last." });
  expect(beforeRequest).toHaveBeenCalledTimes(3);
  expect(chat.usages.map(({ input }) => input)).toEqual([0, 1000, 1000]);
});

test.each([
  [529, "overloaded_error", "Overloaded", false],
  [500, "api_error", "Request 429 went wrong", false],
  [401, "authentication_error", "invalid x-api-key", false],
  [429, "rate_limit_error", "Slow down", true],
  [400, "invalid_request_error", "Your credit balance is too low", true],
  [403, "permission_error", "Monthly quota exceeded", true],
])("a lasting %i %s is reported in the provider's words", async (status, type, message, exhausted) => {
  const { open } = await setUp({ handler: { status, type, message } });
  const reply = await (await open()).send("Hi");
  expect(reply).toMatchObject({ stop: "error", message: `${message} (${status} ${type})`, exhausted });
});

test("an abort ends a streaming request and saves what it used", async () => {
  const { server, open } = await setUp({
    settings: { packages: ["./watch"] },
    piFiles: {
      "watch/package.json": '{ "piDurable": {}, "pi": { "extensions": ["index.js"] } }',
      "watch/index.js": 'export default (pi) => { pi.on("message_update", () => process.emit("streaming")); };',
    },
  });
  server.push({ hang: true });
  const stop = new AbortController();
  const reason = new Error("Ctrl+C");
  process.once("streaming", () => stop.abort(reason));
  const chat = await open();

  await expect(chat.send("Hi", { signal: stop.signal })).rejects.toBe(reason);

  expect(chat.usages).toMatchObject([{ input: 1000 }]);
  expect(await chat.send()).toEqual({ stop: "end", text: "ok" });
});

test("an abort ends the running command, and starts no other", async () => {
  const { server, open, path } = await setUp();
  server.push({ tools: [bash("echo $$ > pid; exec sleep 600"), bash("touch late")] });
  const stop = new AbortController();
  const sending = (await open()).send("Hi", { signal: stop.signal });
  await soon(() => expect(readFileSync(path("pid"), "utf8")).toMatch(/\n/));

  stop.abort("stopped");

  await expect(sending).rejects.toBe("stopped");
  await soon(() => expect(() => process.kill(Number(readFileSync(path("pid"), "utf8")), 0)).toThrow());
  expect(existsSync(path("late"))).toBe(false);
  expect(server.requests).toHaveLength(1);
});

test("an abort right after the call sends nothing, and one between retries does not wait", async () => {
  const { server, open } = await setUp({ settings: { retry: { baseDelayMs: 600_000, maxAgentDelayMs: 600_000 } } });
  const chat = await open();
  const early = new AbortController();
  const sending = chat.send("Hi", { signal: early.signal });
  early.abort("early");
  await expect(sending).rejects.toBe("early");
  expect(server.requests).toEqual([]);

  server.push({ status: 529, type: "overloaded_error" });
  const late = new AbortController();
  const retrying = chat.send("Again", { signal: late.signal });
  await soon(() => expect(own(chat.saved.at(-1)).type).toBe("context_edit"));
  late.abort("late");
  await expect(retrying).rejects.toBe("late");
  expect(server.requests).toHaveLength(1);
});

test.each([
  ["beforeRequest", 0, false],
  ["onTool", 1, false],
  ["judge", 1, true],
])("an error from %s is the send's error, and nothing starts after it", async (hook, requests, ran) => {
  const { server, open, path } = await setUp();
  server.push({ tools: [bash("touch made"), respond(1)] });
  // Pi would retry an error with these words.
  const error = new Error("timeout 503");
  const fail = () => {
    throw error;
  };
  const chat = await open();

  const hooks = hook === "judge" ? { respond: { schema: {}, judge: fail } } : { respond: anyAnswer, [hook]: fail };
  await expect(chat.send("Hi", hooks)).rejects.toBe(error);

  expect(server.requests).toHaveLength(requests);
  expect(chat.usages).toHaveLength(requests);
  expect(existsSync(path("made"))).toBe(ran);
});

test("closing the model ends a send that is running", async () => {
  const { server, open, load } = await setUp({ handler: { hang: "headers" } });
  const chat = await open();
  const outcome = chat.send("Hi").catch((error) => error);
  await soon(() => expect(server.requests).toHaveLength(1));
  await (await load()).close();
  expect(await outcome).toMatchObject({ code: "conversation-closed" });
  await expect(chat.send("Hi")).rejects.toMatchObject({ code: "conversation-closed" });
});

test("conversations that run at once keep their own hooks and schemas", async () => {
  const everyone = Promise.withResolvers();
  const { server, open } = await setUp({
    async handler({ lastUserText, system }) {
      if (server.requests.length === 16) everyone.resolve();
      await everyone.promise;
      return { tools: [respond([lastUserText, /"title":"(\d+)"/.exec(system)[1]])] };
    },
  });
  const names = Array.from({ length: 16 }, (_, index) => String(index));

  const answers = await Promise.all(
    names.map(async (title) => {
      const chat = await open();
      const judge = (answer) => ({ accepted: true, answer: [...answer, title] });
      await chat.send(title, { respond: { schema: { title }, judge } });
      return messages(chat.saved, "toolResult").map(({ details }) => details.answer);
    }),
  );

  expect(answers).toEqual(names.map((name) => [[name, name, name]]));
});
