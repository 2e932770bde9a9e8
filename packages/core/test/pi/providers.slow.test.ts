import { expect, test, vi } from "vitest";
import { MODELS } from "../../../../test/support/model-server.ts";
import { anyAnswer, respond, setUp } from "./harness.ts";

const APIS = Object.entries(MODELS);
const ls = { tools: [{ name: "ls" }] };

test.each(APIS)(
  "on %s, respond takes every kind of value as it is, and its declaration never changes",
  async (_, model) => {
    const { server, open } = await setUp();
    const chat = await open({ profile: { model } });
    const answers = [true, 3, "3", null, [[1], 2], [null, "1", false], "", 0, { a: "b" }];
    const judge = vi.fn(anyAnswer.judge);
    for (const [index, answer] of answers.entries()) {
      server.push({ tools: [respond(answer)] });
      await chat.send("Well?", { respond: { schema: { title: `schema ${index}` }, judge } });
    }
    expect(judge.mock.calls.map(([answer]) => answer)).toEqual(answers);
    const last = server.requests.at(-1);
    expect(last.system + last.lastUserText).toContain("schema 8");
    expect(new Set(server.requests.map(({ tools }) => JSON.stringify(tools))).size).toBe(1);
    expect(JSON.stringify(server.requests[0].body)).toMatch(/"answer":\{[^}]*"type":\[[^\]]*"boolean"/);
  },
);

test.each(APIS)("on %s, a turn goes on from where each other API's quota ran out", async (_, model) => {
  const { server, open } = await setUp({ settings: { retry: { enabled: false } } });
  for (const other of Object.values(MODELS).filter((each) => each !== model)) {
    server.push(ls, { status: 429, message: "No more" }, ls, { text: "Done." });
    const first = await open({ profile: { model: other } });
    expect(await first.send("Look.")).toMatchObject({ exhausted: true, message: expect.stringMatching(/^No more/) });
    expect(await (await open({ profile: { model }, entries: first.saved })).send()).toEqual({
      stop: "end",
      text: "Done.",
    });
    expect(server.requests.at(-1).toolResults).toHaveLength(2);
  }
});

test.each(APIS)("on %s, each kind of failure is told apart", async (_, model) => {
  const { server, open } = await setUp({ settings: { retry: { enabled: false } } });
  const marks = [];
  for (const step of [{ status: 400 }, { status: 401 }, { status: 503 }, { cut: true }, { cut: "headers" }]) {
    server.push(step);
    const reply = await (await open({ profile: { model } })).send("Hi");
    marks.push(
      Object.keys(reply)
        .filter((key) => reply[key] === true)
        .join(),
    );
  }
  expect(marks).toEqual(["", "unauthorized", "unavailable", "unavailable", "unavailable"]);
});

test.each(APIS)("on %s, Retry-After is read, and Pi's retry.provider applies", async (_, model) => {
  const { server, open } = await setUp({ settings: { retry: { enabled: false, provider: { maxRetries: 1 } } } });
  const limit = (seconds) => ({ status: 429, headers: { "retry-after": seconds } });
  server.push(limit("0"), { text: "Lifted." }, limit("0"), limit("7200"));
  const chat = await open({ profile: { model } });
  expect(await chat.send("Hi")).toEqual({ stop: "end", text: "Lifted." });
  expect(await chat.send("Again")).toMatchObject({ exhausted: true, retryAfterMs: 7_200_000 });
});

const NO_ROOM = {
  status: 400,
  type: "invalid_request_error",
  message: "input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000, decrease input length",
};

test("a conversation that leaves no room for the reply is compacted", async () => {
  const { server, open } = await setUp();
  server.push(ls, ls, NO_ROOM, { text: "The gist." }, { text: "Done." });
  const chat = await open();
  expect(await chat.send("Look.")).toEqual({ stop: "end", text: "Done." });
  expect(server.requests.at(-1).userTexts[0]).toContain("The gist.");
  expect(chat.usages).toHaveLength(5);
});

test("a prompt that is the last straw is kept word for word", async () => {
  const { server, open } = await setUp();
  server.push({ text: "Early." }, NO_ROOM, { text: "The gist." }, { text: "Done." });
  const chat = await open();
  await chat.send("One");
  expect(await chat.send("Two")).toEqual({ stop: "end", text: "Done." });
  expect(server.requests.at(-1).userTexts).toEqual([expect.stringContaining("The gist."), "Two"]);
});

test("an overflow that compaction cannot mend is reported, and a quota during it is a quota", async () => {
  const { server, open } = await setUp({ settings: { retry: { enabled: false } } });
  server.push(NO_ROOM);
  expect(await (await open()).send("Hi")).toMatchObject({ message: expect.stringContaining("exceed context limit") });
  server.push(ls, ls, NO_ROOM, { status: 429 });
  expect(await (await open()).send("Hi")).toMatchObject({ exhausted: true });
  expect(server.requests).toHaveLength(5);
});

test("an image that the provider cannot process is dropped for good, and the agent is told", async () => {
  const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
  const { server, open } = await setUp({ files: { "a.png": Buffer.from(pixel, "base64") } });
  const read = { tools: [{ name: "read", input: { path: "a.png" } }] };
  const images = ({ body }) => JSON.stringify(body).split('"type":"image"').length - 1;
  server.push(read, read, { ...NO_ROOM, message: "Could not process image" }, { text: "Done." });
  const chat = await open();

  expect(await chat.send("Look.")).toEqual({ stop: "end", text: "Done." });

  await (await open({ entries: chat.saved })).send("Next.");
  expect(server.requests.map(images)).toEqual([0, 1, 2, 1, 1]);
  expect(server.requests[3].lastToolResults[0].text).toContain("could not process this image");
});

test.each([
  [{}, {}, undefined],
  [{ OPENAI_API_KEY: "scripted" }, {}, expect.stringMatching(/^openai\//)],
  [{ OPENAI_API_KEY: "scripted" }, { defaultProvider: "openai", defaultModel: "gpt-4o" }, "openai/gpt-4o"],
  [{ OPENAI_API_KEY: "scripted" }, { enabledModels: ["openai/gpt-4o"] }, "openai/gpt-4o"],
])("with %o and %o, the default model is the one that Pi would start with", async (env, settings, expected) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { load } = await setUp({ settings, piFiles: { "auth.json": "{}", "models.json": '{ "providers": {} }' } });
  expect(await (await load()).defaultModel()).toEqual(expected);
});
