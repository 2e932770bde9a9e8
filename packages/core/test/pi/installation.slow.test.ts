import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { getGlobalDispatcher } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { OPUS, setUp } from "./harness.ts";

const skill = (description) => `---\ndescription: ${description}\n---\nBody.`;

test("a model that is unknown or has no credentials is refused before any request", async () => {
  const { server, load, open } = await setUp({
    settings: { defaultProvider: "anthropic", defaultModel: "claude-opus-5-5" },
  });
  const model = await load();
  expect(await model.defaultModel()).toBe(OPUS);
  expect(await model.lookUp(OPUS)).toEqual({ usable: true, priced: true });
  for (const [reference, code] of [
    ["anthropic/claude-opus-9", "unknown-model"],
    ["claude-opus-5-5", "unknown-model"],
    ["openai/gpt-5", "no-credentials"],
  ]) {
    expect(await model.lookUp(reference)).toEqual({ usable: false, code, message: expect.stringContaining(reference) });
    await expect(open({ profile: { model: reference } })).rejects.toMatchObject({ code });
  }
  expect(server.requests).toEqual([]);
});

test("a model without a price has no cost, and its id may hold a slash", async () => {
  const { server, piDir, load, open } = await setUp();
  const local = { baseUrl: server.url, api: "anthropic-messages", apiKey: "none", models: [{ id: "lab/small" }] };
  writeFiles(piDir, { "models.json": JSON.stringify({ providers: { local } }) });
  expect(await (await load()).lookUp("local/lab/small")).toEqual({ usable: true, priced: false });
  const chat = await open({ profile: { model: "local/lab/small" } });
  await chat.send("Hi");
  expect(chat.usages).toMatchObject([{ model: "local/lab/small", input: 1000, cost: null }]);
});

test("the system prompt has the user's instructions and skills, and the profile's", async () => {
  const { server, open, piDir } = await setUp({
    settings: { packages: ["./pack"] },
    piFiles: {
      "AGENTS.md": "My rule.",
      "APPEND_SYSTEM.md": "My addition.",
      "skills/mine/SKILL.md": skill("My skill"),
      "pack/skills/packed/SKILL.md": skill("Packed skill"),
    },
  });
  const settings = readFileSync(`${piDir}/settings.json`, "utf8");
  await (await open({ cwd: tempDir({ "AGENTS.md": "Their rule." }) })).send("Hi");
  for (const text of ["My rule.", "Their rule.", "My addition.", "My skill", "Packed skill", "Be exact."]) {
    expect(server.requests[0].system).toContain(text);
  }
  expect(readFileSync(`${piDir}/settings.json`, "utf8")).toBe(settings);
});

test.each([
  [undefined, undefined, false],
  [undefined, "always", true],
  [true, undefined, true],
  [false, "always", false],
])("with the decision %s and the default %s, project settings apply: %s", async (decision, fallback, applies) => {
  const { server, open, call, piDir } = await setUp({
    settings: { defaultProjectTrust: fallback },
    files: { ".pi/skills/ours/SKILL.md": skill("Project skill") },
  });
  const checkout = tempDir({ ".pi/settings.json": '{ "shellCommandPrefix": "echo project" }' });
  writeFiles(piDir, { "trust.json": JSON.stringify({ [checkout]: decision }) });
  const { text } = await call(await open({ checkout }), "bash", { command: "true" });
  expect(text.includes("project")).toBe(applies);
  expect(server.requests[0].system.includes("Project skill")).toBe(applies);
});

test("an agent in a subfolder gets its AGENTS.md, the project's skills, and the way out of the checkout", async () => {
  const { server, open, call, cwd } = await setUp({
    settings: { defaultProjectTrust: "always" },
    files: { "AGENTS.md": "Top rule.", "web/AGENTS.md": "Web rule.", ".pi/skills/ours/SKILL.md": skill("Our skill") },
  });
  const checkout = tempDir();
  const chat = await open({ cwd: `${cwd}/web`, worktree: cwd, checkout });
  const { text } = await call(chat, "write", { path: `${checkout}/web/a.txt`, content: "" });
  expect(text).toContain(`this file is ${cwd}/web/a.txt`);
  expect(server.requests[0].system).toMatch(/Top rule.*Web rule.*Our skill/s);
});

test("settings saved with a byte order mark are read, and broken ones get a warning", async () => {
  const marked = await setUp({
    piFiles: { "settings.json": '\uFEFF{"defaultProvider":"chat",\r\n"defaultModel":"scripted"}' },
  });
  expect(await (await marked.load()).defaultModel()).toBe("chat/scripted");

  const { load, warnings, piDir } = await setUp({ piFiles: { "settings.json": "{ nope" } });
  await load();
  expect(warnings).toEqual([expect.stringContaining(`ignoring ${piDir}/settings.json`)]);
});

test("a damaged trust file is an error that names it", async () => {
  const { load, piDir } = await setUp({ piFiles: { "trust.json": "{ nope" } });
  const message = expect.stringContaining(`${piDir}/trust.json`);
  await expect(load()).rejects.toMatchObject({ code: "pi-setup-invalid", message });
});

test("a stalled reply times out and is retried, and the process keeps its own dispatcher", async () => {
  const { server, open } = await setUp({
    settings: { httpIdleTimeoutMs: 200, retry: { baseDelayMs: 1, maxRetries: 9, provider: { timeoutMs: 600_000 } } },
  });
  const dispatcher = getGlobalDispatcher();
  server.push({ hang: true });
  expect(await (await open()).send("Hi")).toEqual({ stop: "end", text: "ok" });
  expect(server.requests.length).toBeGreaterThan(1);
  expect(getGlobalDispatcher()).toBe(dispatcher);
});

/** A proxy that leads every tunnel to `server`. */
async function startProxy(server) {
  const tunnels = [];
  const sent = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    for (const end of [socket, upstream]) end.on("error", () => {});
    socket.on("data", (bytes) => sent.push(String(bytes)));
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const httpProxy = `http://127.0.0.1:${proxy.address().port}`;
  for (const name of ["http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
  return { httpProxy, tunnels, sent };
}

test.each(["variable", "setting"])("a proxy %s carries the run's requests, and not the program's own", async (way) => {
  const { server, open, piDir } = await setUp();
  const { httpProxy, tunnels } = await startProxy(server);
  if (way === "variable") vi.stubEnv("HTTP_PROXY", httpProxy);
  else writeFiles(piDir, { "settings.json": JSON.stringify({ httpProxy }) });

  const chat = await open();
  expect((await fetch(server.url)).status).toBe(404);
  expect(tunnels).toEqual([]);
  expect(await chat.send("Hi")).toEqual({ stop: "end", text: "ok" });
  expect(tunnels).toEqual([new URL(server.url).host]);
});

test("the proxy carries the WebSocket of openai-codex", async () => {
  const { server, open, piDir } = await setUp();
  const { httpProxy, sent } = await startProxy(server);
  const claims = btoa(JSON.stringify({ "https://api.openai.com/auth": { chatgpt_account_id: "scripted" } }));
  const codex = { api: "openai-codex-responses", baseUrl: server.url, apiKey: `a.${claims}.c`, models: [{ id: "m" }] };
  writeFiles(piDir, {
    "settings.json": JSON.stringify({ httpProxy, retry: { enabled: false } }),
    "models.json": JSON.stringify({ providers: { codex } }),
  });
  await (await open({ profile: { model: "codex/m" } })).send("Hi");
  expect(sent.join()).toMatch(/upgrade: websocket/i);
});

test("once the model is closed, the process has its own fetch and WebSocket back", async () => {
  const { fetch, WebSocket } = globalThis;
  const { open, load } = await setUp();
  await (await open()).send("Hi");
  await (await load()).close();
  expect([globalThis.fetch === fetch, globalThis.WebSocket === WebSocket]).toEqual([true, true]);
});
