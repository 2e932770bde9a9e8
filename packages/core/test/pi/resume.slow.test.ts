import { readFileSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { writeFiles } from "../../../../test/support/temp.ts";
import { anyAnswer, bash, messages, OPUS, own, respond, setUp } from "./harness.ts";

/** Pi moves its cache marks to the newest message. They say where a prefix ends, and are no part of it. */
const bytes = (value) => JSON.stringify(value, (key, each) => (key === "cache_control" ? undefined : each));

function expectGrowingPrefix(requests) {
  for (const [index, { body }] of requests.slice(1).entries()) {
    const before = requests[index].body;
    expect(bytes(body.tools)).toBe(bytes(before.tools));
    expect(bytes(body.system)).toBe(bytes(before.system));
    expect(bytes(body.messages.slice(0, before.messages.length))).toBe(bytes(before.messages));
  }
}

/** Runs two commands, whichever of their results it has seen, and then answers. */
const worker = ({ toolResults }) =>
  toolResults.length === 0 ? { tools: [bash("echo a >> log"), bash("echo b >> log")] } : { tools: [respond("done")] };

test("a model that takes no later system messages keeps its first instructions after a reopening", async () => {
  const { server, open, cwd, piDir } = await setUp({
    files: { "AGENTS.md": "Old rule." },
    piFiles: { "skills/tidy/SKILL.md": "---\ndescription: Tidies\n---\nTidy." },
  });
  const profile = { model: "anthropic/claude-haiku-4-5" };
  const first = await open({ profile });
  await first.send("One");
  writeFiles(cwd, { "AGENTS.md": "New rule." });
  writeFiles(piDir, { "APPEND_SYSTEM.md": "More.", "SYSTEM.md": "Other." });
  rmSync(`${piDir}/skills`, { recursive: true });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3 * 86_400_000 });
  await (await open({ profile, entries: first.saved })).send("Two").finally(vi.useRealTimers);

  expect(server.requests[1].system).toMatch(/Old rule.*Tidies/s);
  expectGrowingPrefix(server.requests);
  await (await open({ profile })).send("Fresh");
  expect(server.requests[2].system).toContain("New rule.");
});

test("from any saved point, the agent goes on with no new message and no repeated reply", async () => {
  const { server, open } = await setUp({ handler: worker });
  const whole = await open();
  await whole.send("Work.", { respond: anyAnswer });
  const [first, second] = server.requests.splice(0);
  const prompt = whole.saved.findIndex((entry) => entry.event?.type === "prompt");

  const outcomes = [];
  for (const length of [1, 2, 3, 4]) {
    const chat = await open({ entries: whole.saved.slice(0, prompt + length) });
    await chat.send(undefined, { respond: anyAnswer });
    const requests = server.requests.splice(0);
    expectGrowingPrefix([first, ...requests]);
    expect(requests.at(-1).userTexts).toEqual(["Work."]);
    expect(messages(chat.saved, "toolResult").at(-1).details).toEqual({ accepted: true, answer: "done" });
    outcomes.push([requests.length, requests.at(-1).toolResults.map(({ text }) => text.includes("interrupted"))]);
    if (length === 4) expect(bytes(requests[0].body)).toBe(bytes(second.body));
  }

  expect(outcomes).toEqual([
    [2, [false, false]],
    [1, [true, true]],
    [1, [false, true]],
    [1, [false, false]],
  ]);
});

test("after a provider error, the same request is sent again, with Pi's retries", async () => {
  const { server, open } = await setUp();
  server.push({ status: 400, message: "quota exceeded" }, { status: 529, type: "overloaded_error" }, { text: "Back." });
  const first = await open();
  expect(await first.send("Hi")).toMatchObject({ stop: "error", exhausted: true });

  expect(await (await open({ entries: first.saved })).send()).toEqual({ stop: "end", text: "Back." });

  expect(server.requests).toHaveLength(3);
  expect(new Set(server.requests.map(({ body }) => bytes(body))).size).toBe(1);
});

test("any mix of failures and reopenings ends in one answer, and never changes the prefix", async () => {
  const { server, open } = await setUp();
  const faults = {
    overload: { status: 529, type: "overloaded_error" },
    quota: { status: 400, message: "quota exceeded" },
    cut: { cut: true },
    length: { text: "Half", stop: "max_tokens", usage: { output_tokens: 128_000 } },
    tool: { tools: [{ name: "ls" }] },
  };
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...Object.keys(faults)), { maxLength: 6 }),
    fc.boolean(),
    async (names, reopen) => {
      server.requests.length = 0;
      server.push(...names.map((name) => faults[name]), { text: "The answer." });
      let chat = await open();
      let reply = await chat.send("Hi");
      for (let left = names.length; reply.stop !== "end" && left > 0; left--) {
        if (reopen) chat = await open({ entries: chat.saved });
        reply = await chat.send();
      }
      expect(reply).toEqual({ stop: "end", text: "The answer." });
      expect(server.requests.map(({ userTexts }) => userTexts)).toEqual(Array(names.length + 1).fill(["Hi"]));
      expectGrowingPrefix(server.requests);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a reply that was cut off is asked for afresh", async () => {
  const { server, open } = await setUp();
  server.push({ text: "Half", stop: "max_tokens", usage: { output_tokens: 128_000 } });
  const first = await open();
  expect(await first.send("Hi")).toEqual({ stop: "length" });
  await (await open({ entries: first.saved })).send();
  expect(bytes(server.requests[1].body)).toBe(bytes(server.requests[0].body));
});

test("after a failed save, the same conversation goes on from what was saved", async () => {
  const { server, open, path } = await setUp({ handler: worker });
  const chat = await open();
  const full = new Error("disk full");
  const save = (entry) => {
    if (entry.event?.type === "result") throw full;
    chat.save(entry);
  };

  await expect(chat.send("Work.", { respond: anyAnswer, save })).rejects.toBe(full);
  expect(readFileSync(path("log"), "utf8")).toBe("a\n");
  expect(server.requests).toHaveLength(1);

  await chat.send(undefined, { respond: anyAnswer });
  expect(server.requests[1].toolResults.map(({ text }) => text.includes("interrupted"))).toEqual([true, true]);
  const chain = chat.saved.slice(1).map(own);
  expect(chain.map(({ parentId }) => parentId)).toEqual([null, ...chain.slice(0, -1).map(({ id }) => id)]);
});

test("a side branch stays out of the conversation", async () => {
  const { server, open } = await setUp();
  const first = await open();
  await first.send("One");
  const trunk = [...first.saved];
  await first.send("Dropped");
  const second = await open({ entries: trunk });
  await second.send("Two");

  await (await open({ entries: [...first.saved, ...second.saved.slice(trunk.length)] })).send("Three");

  expect(server.requests.at(-1).userTexts).toEqual(["One", "Two", "Three"]);
});

test("another model can take over a conversation", async () => {
  const { server, open } = await setUp();
  const first = await open();
  await first.send("One");
  await (await open({ entries: first.saved, profile: { model: "anthropic/claude-haiku-4-5" } })).send("Two");
  expect(server.requests[1]).toMatchObject({ model: "claude-haiku-4-5", userTexts: ["One", "Two"] });
});

async function nearlyFull() {
  const world = await setUp({ settings: { compaction: { keepRecentTokens: 1 } } });
  world.server.push({ text: "Early." }, { tools: [respond(1)], usage: { input_tokens: 999_000 } });
  const chat = await world.open();
  await chat.send("One");
  await chat.send("Two", { respond: anyAnswer });
  return { ...world, chat };
}

test("compaction waits for the next send, and its requests are announced and saved", async () => {
  const { server, open, chat } = await nearlyFull();
  expect(server.requests).toHaveLength(2);
  server.push({ text: "The gist." });
  const beforeRequest = vi.fn();

  await chat.send("Three", { beforeRequest });

  expect(chat.saved.map(own).filter(({ type }) => type === "compaction")).toHaveLength(1);
  expect(beforeRequest).toHaveBeenCalledTimes(server.requests.length - 2);
  expect(chat.usages.map(({ model }) => model)).toEqual(server.requests.map(() => OPUS));
  await (await open({ entries: chat.saved })).send("Four");
  expect(server.requests.at(-1).userTexts[0]).toContain("The gist.");
  expectGrowingPrefix(server.requests.slice(-2));
});

test("a compaction that is stopped halfway has saved what it spent", async () => {
  const { server, chat } = await nearlyFull();
  const spent = new Error("budget");
  const beforeRequest = () => {
    if (server.requests.length === 3) throw spent;
  };
  await expect(chat.send("Three", { beforeRequest })).rejects.toBe(spent);
  expect(server.requests).toHaveLength(3);
  expect(chat.usages).toHaveLength(3);
  expect(chat.saved.map(own).map(({ type }) => type)).not.toContain("compaction");
});

test("a saved answer that lacks only its verdict is judged without a request", async () => {
  const { server, open } = await setUp();
  server.push({ tools: [respond(1), { name: "ls" }] });
  const whole = await open();
  await whole.send("Work.", { respond: anyAnswer });
  const chat = await open({ entries: whole.saved.slice(0, -1) });

  expect(await chat.send(undefined, { respond: anyAnswer })).toMatchObject({ stop: "end" });

  expect(messages(chat.saved, "toolResult").at(-1).details).toEqual({ accepted: true, answer: 1 });
  expect(server.requests).toHaveLength(1);
  await chat.send("Next.");
  expect(server.requests[1].toolResults.at(-1)).toEqual({ name: "respond", text: "Accepted.", isError: false });
});
