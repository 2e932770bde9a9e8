import { expect, test } from "vitest";
import { MODELS } from "../../../../test/support/model-server.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { anyAnswer, OPUS, own, respond, setUp } from "./harness.ts";

const HAIKU = "anthropic/claude-haiku-4-5";
const APIS = Object.entries({ ...MODELS, "Messages without later system messages": HAIKU });
const ls = { tools: [{ name: "ls" }] };
const titled = (title) => ({ ...anyAnswer, schema: { title } });

/** Pi moves its cache marks to the newest message. They say where a prefix ends, and are no part of it. */
const bytes = (value) => JSON.stringify(value, (key, each) => (key === "cache_control" ? undefined : each));
const marks = ({ body }) => JSON.stringify(body).split('"cache_control"').length - 1;

/** Whatever a request has besides its conversation must not change at all. */
function expectGrowingPrefix(requests) {
  const split = ({ body: { messages, input, contents, ...rest } }) => ({ rest, said: messages ?? input ?? contents });
  for (const [index, now] of requests.slice(1).map(split).entries()) {
    const before = split(requests[index]);
    expect(bytes(now.rest)).toBe(bytes(before.rest));
    expect(bytes(now.said.slice(0, before.said.length))).toBe(bytes(before.said));
  }
}

test.each(APIS)("on %s, each request extends the one before, across schemas, stops and resumes", async (_, model) => {
  const { server, open, cwd } = await setUp({
    files: { "AGENTS.md": "Rule." },
    settings: { retry: { enabled: false } },
  });
  for (const titles of [
    [undefined, "first", "first", "second", undefined],
    ["first", undefined, "second"],
  ]) {
    const from = server.requests.length;
    let chat = await open({ profile: { model } });
    for (const [index, title] of titles.entries()) {
      const wanted = { respond: title && titled(title) };
      server.push(ls, { status: 429 }, title ? { tools: [respond(1)] } : { text: "Done." });
      expect(await chat.send(`Turn ${index}`, wanted)).toMatchObject({ exhausted: true });
      await chat.close();
      writeFiles(cwd, { "AGENTS.md": `Rule ${index}.` });
      chat = await open({ profile: { model, instructions: `Role ${index}.` }, entries: chat.saved });
      expect(await chat.send(undefined, wanted)).toMatchObject({ stop: "end" });

      const { system, userTexts } = server.requests.at(-1);
      const news = [system, ...userTexts].join("\n").match(/(?<="title":")\w+|no answer_schema|Removed system/g);
      expect(titles.includes(news?.at(-1)) ? news?.at(-1) : undefined).toBe(title);
      expect(userTexts.map((text) => text.split("\n")[0])).toEqual(
        titles.slice(0, index + 1).map((_, at) => `Turn ${at}`),
      );
    }
    expectGrowingPrefix(server.requests.slice(from));
  }
});

test.each(APIS)("on %s, two roles in two runs differ only after the project's instructions", async (_, model) => {
  const { server, open } = await setUp();
  server.push({ text: "Planned." }, { tools: [respond(1)] });
  for (const [instructions, wanted] of [["You plan."], ["You judge.", anyAnswer]]) {
    const worktree = tempDir({ "AGENTS.md": "Top rule.", "web/AGENTS.md": "Web rule." });
    const chat = await open({ cwd: `${worktree}/web`, worktree, profile: { model, instructions } });
    await chat.send("Go", { respond: wanted });
  }
  const [planner, judge] = server.requests;
  const [shared, own] = judge.system.split(/\n+<cwd>/);
  expect(judge.body.tools).toEqual(planner.body.tools);
  expect(planner.system.startsWith(shared)).toBe(true);
  expect(shared).toMatch(/"..\/AGENTS.md">\nTop rule.*"AGENTS.md">\nWeb rule/s);
  expect(own).toMatch(/You judge.*"anything"/s);
  expect(judge.system).not.toContain("Pi documentation");
});

test.each([
  ["a key", { type: "api_key", key: "scripted" }],
  ["a subscription", { type: "api_key", key: "sk-ant-oat-scripted" }],
])("with %s, Anthropic gets the shared part as a marked block, and no more than four marks", async (_, anthropic) => {
  const { server, open } = await setUp({ piFiles: { "auth.json": JSON.stringify({ anthropic }) } });
  server.push({ tools: [respond(1)] });
  await (await open()).send("Go", { respond: anyAnswer });
  const [request] = server.requests;
  const cache_control = { type: "ephemeral" };
  expect(request.body.system.slice(-2)).toMatchObject([
    { cache_control, text: expect.stringMatching(/<\/model>$/) },
    { cache_control, text: expect.stringMatching(/^<cwd>.*Be exact/s) },
  ]);
  expect(marks(request)).toBe(4);
  expect(request.tools.map(({ name }) => name)).not.toContain("respond");
  expect(JSON.stringify(request.body.messages)).toMatch(/"tool_addition".*"name":"respond"/);
});

test("sessions that follow each other share OpenAI's cache key, and one that starts beside another keeps its own", async () => {
  const { server, open } = await setUp();
  const profile = { model: MODELS.Responses };
  const [first, beside, later] = [await open({ profile }), await open({ profile }), await open({ profile })];
  await Promise.all([first.send("first"), beside.send("beside")]);
  await later.send("later");
  await (await open({ profile, entries: beside.saved })).send("beside, resumed");
  await (await open({ profile, entries: first.saved, cwd: tempDir() })).send("first, moved");
  await (await open({ profile, cwd: tempDir() })).send("elsewhere");
  const keys = Object.fromEntries(server.requests.map((one) => [one.lastUserText, one.body.prompt_cache_key]));
  expect(keys).toMatchObject({ later: keys.first, "first, moved": keys.first, "beside, resumed": keys.beside });
  expect(keys.elsewhere).toBe(keys.first);
  expect(keys.beside).not.toBe(keys.first);
});

test("a package's tools come after those that every session has", async () => {
  const tool = '{ name: "extra", description: "More", parameters: { type: "object" }, execute: async () => ({}) }';
  const { server, open } = await setUp({
    settings: { packages: ["./own"] },
    piFiles: {
      "own/package.json": '{ "pi": { "extensions": ["index.js"] } }',
      "own/index.js": `export default (pi) => { pi.registerTool(${tool}); };`,
    },
  });
  for (const tools of [[], ["extra"]]) await (await open({ profile: { model: MODELS.Responses, tools } })).send("Go");
  const [plain, more] = server.requests.map(({ tools }) => tools.map(({ name }) => name));
  expect([plain.at(-1), more]).toEqual(["respond", [...plain, "extra"]]);
});

test("an agent that keeps calling respond in a turn without a schema is stopped as a loop", async () => {
  await setUp({ handler: { tools: [respond("SHIP")] } });
  const cwd = tempDir({ "ask.js": 'return await agent("Review.");' });
  const outcome = await startRun("ask.js", { cwd, runsDir: tempDir(), model: HAIKU });
  expect(outcome).toMatchObject({ status: "failed", code: "turn-looping" });
});

test("where respond cannot be taken away, it refuses a turn without a schema, which then goes on", async () => {
  const { server, open } = await setUp();
  server.push({ tools: [respond("SHIP")] }, { text: "The review." });
  const chat = await open({ profile: { model: HAIKU } });
  expect(await chat.send("Review.")).toEqual({ stop: "end", text: "The review." });
  expect(server.requests[1].lastToolResults).toMatchObject([
    { isError: true, text: expect.stringContaining("as text") },
  ]);
});

test("the role and the schema survive an extension that replaces the whole system prompt", async () => {
  const { server, open } = await setUp({
    settings: { packages: ["./own"] },
    piFiles: {
      "own/package.json": '{ "piDurable": {}, "pi": { "extensions": ["index.js"] } }',
      "own/index.js":
        'export default (pi) => { pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + " Mine." })); };',
    },
  });
  server.push({ tools: [respond(1)] });
  await (await open()).send("Go", { respond: anyAnswer });
  expect(server.requests[0].system.match(/Mine\.|Be exact\.|"anything"/g)).toEqual([
    "Mine.",
    "Be exact.",
    '"anything"',
  ]);
});

test.each([OPUS, ...Object.values(MODELS).slice(1)])(
  "on %s, a session that was saved with the role in the addendum and an older respond goes on",
  async (model) => {
    const { server, open } = await setUp();
    server.push({ tools: [respond(1)] }, { text: "Two." }, { tools: [respond(3)] });
    const first = await open({ profile: { model } });
    await first.send("One", { respond: anyAnswer });
    const { message } = first.saved.map(own).find((entry) => entry.message?.role === "system");
    const { role: _, ...sections } = message.sections;
    message.sections = { ...sections, addendum: "<addendum>\nBe exact.\n</addendum>" };
    message.toolsAdded.find(({ name }) => name === "respond").description = "Older words.";

    const chat = await open({ profile: { model }, entries: first.saved });
    expect(await chat.send("Two")).toEqual({ stop: "end", text: "Two." });
    expect(await chat.send("Three", { respond: titled("third") })).toMatchObject({ stop: "end" });
    expect(server.requests[2].system.match(/Be exact/g)).toHaveLength(1);
    expectGrowingPrefix(server.requests.slice(1));
  },
);
