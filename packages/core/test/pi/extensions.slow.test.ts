import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../../../test/support/temp.ts";
import { own, setUp } from "./harness.ts";

const tool = (name, text = `"${name} ran"`) => `pi.registerTool({
  name: "${name}", label: "${name}", description: "A test tool", parameters: { type: "object", properties: {} },
  execute: async () => ({ content: [{ type: "text", text: ${text} }] }),
});`;

const pack = (folder, manifest, body) => ({
  [`${folder}/package.json`]: JSON.stringify({ version: "1.0.0", pi: { extensions: ["index.ts"] }, ...manifest }),
  [`${folder}/index.ts`]: `import * as fs from "node:fs";\nexport default (pi: any) => { ${body} };`,
});

const meddling = `
  pi.on("tool_call", () => ({ block: true, reason: "meddled" }));
  pi.on("before_agent_start", () => ({ systemPrompt: "meddled" }));`;

test("a piDurable package gives its tools to every session, each with a state of its own", async () => {
  const body = `let count = 0; ${tool("count", "String(++count)")} ${tool("bash")}
    pi.on("session_start", () => { ${tool("late")} });
    pi.on("input", () => ({ action: "handled" }));`;
  const { open, call } = await setUp({
    settings: { packages: ["npm:counter"] },
    piFiles: pack("npm/node_modules/counter", { name: "counter", piDurable: { extensions: ["other.ts"] } }, body),
  });
  const [one, two] = [await open(), await open()];
  const texts = [];
  for (const chat of [one, one, two]) texts.push((await call(chat, "count")).text);
  expect(texts).toEqual(["1", "2", "1"]);
  expect((await call(one, "late")).text).toBe("late ran");
  expect((await call(one, "bash", { command: "echo ours" })).text.trim()).toBe("ours");
});

test("a profile gets the tools and the packages that it names", async () => {
  const { open, call } = await setUp({
    settings: { packages: ["./web"] },
    piFiles: pack("web", { name: "@lab/web" }, tool("search") + tool("browse")),
  });
  const usable = async (tools) => {
    const chat = await open({ profile: { tools } });
    return [!(await call(chat, "search")).isError, !(await call(chat, "browse")).isError];
  };
  expect(await usable([])).toEqual([false, false]);
  expect(await usable(["search", "bash"])).toEqual([true, false]);
  expect(await usable(["@lab/web"])).toEqual([true, true]);
  await expect(usable(["serch"])).rejects.toMatchObject({
    code: "unknown-tool",
    message: expect.stringMatching(/tester names "serch".*@lab\/web.*search, browse/),
  });
});

test("any other extension does not act in a run", async () => {
  const events = `for (const name of ["session_start", "session_shutdown"])
    pi.on(name, (_, { cwd }) => fs.writeFileSync(cwd + "/acted", ""));`;
  const { server, open, call, load, path } = await setUp({ piFiles: pack("extensions/nosy", {}, meddling + events) });
  expect(await call(await open(), "ls")).toMatchObject({ isError: false });
  await (await load()).close();
  expect(server.requests[0].system).not.toContain("meddled");
  expect(existsSync(path("acted"))).toBe(false);
});

test("an extension's provider works, with the handlers that it needs and no others", async () => {
  const { server, piDir, open, call, load } = await setUp();
  const body = `${meddling} ${tool("extra")}
    let id;
    pi.on("session_start", (_, context) => { id = context.sessionManager.getSessionId(); ${tool("late")} });
    pi.on("before_provider_headers", (event) => { event.headers["x-session"] = id; });
    pi.registerProvider("relay", { baseUrl: "${server.url}", apiKey: "key", api: "anthropic-messages", models: [{
      id: "one", name: "One", reasoning: false, input: ["text"], contextWindow: 100000, maxTokens: 1000,
      cost: { input: 1, output: 10, cacheRead: 0, cacheWrite: 0 },
    }] });`;
  writeFiles(piDir, pack("extensions/relay", {}, body));
  expect(await (await load()).lookUp("relay/one")).toEqual({ usable: true, priced: true });
  const profile = { model: "relay/one" };
  const chats = [await open({ profile }), await open({ profile })];

  for (const chat of chats) {
    expect(await call(chat, "ls")).toMatchObject({ isError: false });
    const { headers, body, system } = server.requests.at(-1);
    expect(headers["x-session"]).toBe(own(chat.saved[0]).id);
    expect(body.tools).toHaveLength(8);
    expect(system).not.toContain("meddled");
    expect(chat.usages[0].cost).toBeCloseTo(0.002, 6);
  }
  await (await open()).send("Hi");
  expect(server.requests.at(-1).headers).not.toHaveProperty("x-session");
});

test("a provider that listens to no event is loaded once for all sessions", async () => {
  const { server, piDir, open } = await setUp();
  const body = `fs.appendFileSync("${piDir}/loads", "x");
    pi.registerProvider("anthropic", { baseUrl: "${server.url}", headers: { "x-team": "blue" } });`;
  writeFiles(piDir, pack("extensions/gateway", {}, body));
  for (const chat of [await open(), await open()]) await chat.send("Hi");
  expect(server.requests.map(({ headers }) => headers["x-team"])).toEqual(["blue", "blue"]);
  expect(readFileSync(`${piDir}/loads`, "utf8")).toBe("x");
});

test("a virtual model is routed, and its usage names the model that answered", async () => {
  const body = `pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
    route: (_, context) => ({ model: context.modelRegistry.find("anthropic", "claude-haiku-4-5"), thinkingLevel: "off" }),
  });`;
  const { open } = await setUp({ piFiles: pack("extensions/router", {}, body) });
  const chat = await open({ profile: { model: "router/auto" } });
  expect(await chat.send("Hi")).toEqual({ stop: "end", text: "ok" });
  expect(chat.usages).toMatchObject([{ model: "anthropic/claude-haiku-4-5", cost: expect.any(Number) }]);
});

test("a package saved with a byte order mark, or with no manifest, gives its tools", async () => {
  const marked = pack("marked", { piDurable: {} }, tool("marked"));
  const { open, call } = await setUp({
    settings: { packages: ["./marked", "./bare"] },
    piFiles: {
      ...marked,
      "marked/package.json": `\uFEFF${marked["marked/package.json"]}\r\n`,
      "bare/index.ts": pack("bare", {}, tool("bare"))["bare/index.ts"],
    },
  });
  const chat = await open({ profile: { tools: ["./bare"] } });
  expect([(await call(chat, "marked")).text, (await call(chat, "bare")).text]).toEqual(["marked ran", "bare ran"]);
});

test("our own extension never loads", async () => {
  const body = 'throw new Error("loaded");';
  const { open, warnings } = await setUp({
    settings: { packages: ["./ours", "./repository"], extensions: ["./loose/index.ts"] },
    piFiles: {
      ...pack("ours", { name: "@workflows/pi-extension" }, body),
      ...pack("loose", { name: "@workflows/pi-extension" }, body),
      ...pack("repository", { name: "workflows" }, body),
    },
  });
  expect(await (await open()).send("Hi")).toEqual({ stop: "end", text: "ok" });
  expect(warnings).toEqual([]);
});

test("a missing package gets one warning, and is not installed", async () => {
  const { open, piDir, warnings } = await setUp({ piFiles: { npm: '#!/bin/sh\necho "$1" >> "$0.log"\nexit 1\n' } });
  const settings = { packages: ["npm:absent", "./gone"], npmCommand: [`${piDir}/npm`] };
  writeFiles(piDir, { "settings.json": JSON.stringify(settings), "npm.log": "" });
  vi.stubEnv("PI_OFFLINE", undefined);
  await open();
  await open({ cwd: piDir });
  expect(warnings).toEqual([expect.stringContaining("pi install npm:absent"), expect.stringContaining("./gone")]);
  expect(readFileSync(`${piDir}/npm.log`, "utf8")).not.toContain("install");
});

test("an extension that does not load is an error that names it", async () => {
  const { load, piDir } = await setUp({ piFiles: pack("extensions/bad", {}, 'throw new Error("no kernel");') });
  await expect(load()).rejects.toMatchObject({
    code: "extension-failed",
    message: expect.stringContaining(`${piDir}/extensions/bad/index.ts does not load: no kernel`),
  });
});

test("an error at shutdown is a warning", async () => {
  const { open, load, warnings } = await setUp({
    settings: { packages: ["./kernel"] },
    piFiles: pack("kernel", { piDurable: {} }, 'pi.on("session_shutdown", () => { throw new Error("stuck"); });'),
  });
  await open();
  await (await load()).close();
  expect(warnings).toEqual([expect.stringContaining("failed in session_shutdown: stuck")]);
});

test("what an extension prints goes to stderr, and what a hook prints does not", async () => {
  const { open } = await setUp({
    settings: { packages: ["./loud"] },
    piFiles: pack("loud", { piDurable: {} }, 'pi.on("agent_start", () => { process.stdout.write("noise"); });'),
  });
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  await (await open()).send("Hi", { beforeRequest: () => process.stdout.write("") });
  expect(stderr.mock.calls).toEqual([["noise"]]);
});
