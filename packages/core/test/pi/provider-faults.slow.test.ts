import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { MODELS } from "../../../../test/support/model-server.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

const settings = { retry: { enabled: false } };
const providers = (piDir, given) => writeFiles(piDir, { "models.json": JSON.stringify({ providers: given }) });

test("the time at which a Codex limit resets arrives over its WebSocket", async () => {
  const error = { type: "usage_limit_reached", message: "Limit", resets_at: Math.round(Date.now() / 1000) + 7200 };
  const frame = Buffer.from(JSON.stringify({ type: "error", status: 429, error }));
  const server = createServer().on("upgrade", ({ headers }, socket) => {
    const accept = hash("sha1", `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, "base64");
    socket.write(
      `HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    socket.once("data", () => socket.write(Buffer.concat([Buffer.from([0x81, frame.length]), frame])));
    onTestFinished(() => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { piDir, open } = await setUp({ settings: { ...settings, transport: "websocket" } });
  const claims = btoa(JSON.stringify({ "https://api.openai.com/auth": { chatgpt_account_id: "scripted" } }));
  const [baseUrl, api] = [`http://127.0.0.1:${server.address().port}`, "openai-codex-responses"];
  providers(piDir, { codex: { api, baseUrl, apiKey: `a.${claims}.b`, models: [{ id: "scripted" }] } });

  const failure = await (await open({ profile: { model: "codex/scripted" } })).send("Go");
  expect(failure).toMatchObject({ exhausted: true, retryAfterMs: expect.closeTo(7_200_000, -6) });
});

test("a request that is larger than the rate limit is compacted, and is never waited on", async () => {
  const { server, open } = await setUp({ settings });
  const refusal = {
    status: 429,
    message: "Request too large for m on tokens per min (TPM): Limit 300, Requested 450.",
  };
  const chat = await open({ profile: { model: MODELS.Responses } });
  server.push({ text: "One." }, refusal);
  await chat.send("One");
  expect(await chat.send("Two")).toEqual({ stop: "end", text: "ok" });
  expect(server.requests.at(-1).userTexts[0]).toContain("<summary>");

  server.push(refusal);
  const failure = await (await open({ profile: { model: MODELS.Responses } })).send("Too long by itself");
  expect(failure).toMatchObject({ exhausted: false, message: expect.stringContaining("no wait can mend this") });
});

test("OpenAI's newest models get a breakpoint after the shared part, which older ones would refuse", async () => {
  const { server, piDir, open } = await setUp();
  providers(piDir, { openai: { baseUrl: `${server.url}/v1`, apiKey: "scripted" } });
  for (const id of ["gpt-6.2-sol", "gpt-5.5"]) await (await open({ profile: { model: `openai/${id}` } })).send("Go");
  const [newest, older] = server.requests.map(({ body }) => body.input.find(({ content }) => content).content);
  expect(newest).toEqual([
    {
      type: "input_text",
      text: expect.not.stringContaining("Be exact"),
      prompt_cache_breakpoint: { mode: "explicit" },
    },
    { type: "input_text", text: expect.stringMatching(/^<cwd>.*Be exact/s) },
  ]);
  expect(older).toBeTypeOf("string");
});
