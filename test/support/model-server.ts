// A scripted stand-in for Anthropic's Messages API, so that tests can drive the real Pi SDK without a network.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { tempDir } from "./temp.ts";

/**
 * Each request takes the next pushed step, or else `handler`. A step is one of:
 * - `{ text, tools: [{ name, input }], stop, usage }`: a reply. `stop` and `usage` use Anthropic's words, such as
 *   `max_tokens` and `input_tokens`. By default a reply uses 1,000 input and 100 output tokens.
 * - `{ status, type, message }`: an HTTP error.
 * - `{ hang: true }`: a reply that stalls after its first words. `{ hang: "headers" }` sends nothing at all.
 * - `{ cut: true }`: a reply whose connection drops after its first words.
 * - a function, which may be async, from the request to a step.
 *
 * A request is listed in `requests` as soon as it arrives; see `describe` for what it offers.
 */
export async function startModelServer(handler = { text: "ok" }) {
  const script = [];
  const requests = [];

  async function answer(incoming, response) {
    if (!new URL(incoming.url, "http://127.0.0.1").pathname.endsWith("/v1/messages")) {
      return refuse(response, { status: 404, type: "not_found_error", message: `no route ${incoming.url}` });
    }
    const request = describe(await json(incoming), incoming.headers);
    const number = requests.push(request);
    const problem = pairingProblem(request.body.messages);
    if (problem) return refuse(response, { status: 400, type: "invalid_request_error", message: problem });

    let step = script.shift() ?? handler;
    while (typeof step === "function") step = await step(request);
    if (step.status) refuse(response, step);
    else if (step.hang !== "headers") stream(response, step, request.model, number);
  }

  const server = createServer((incoming, response) => {
    // A 400 is not retried, so a mistake in a test's script shows at once as the provider's message.
    answer(incoming, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 400, type: "invalid_request_error", message: `bad script: ${error.stack}` });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    push: (...steps) => void script.push(...steps),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** A folder for `PI_CODING_AGENT_DIR` whose `anthropic` provider is `server`. It retries twice, without waiting. */
export function agentDir(server, settings = {}) {
  return tempDir({
    "models.json": JSON.stringify({ providers: { anthropic: { baseUrl: server.url } } }),
    "auth.json": JSON.stringify({ anthropic: { type: "api_key", key: "scripted" } }),
    "settings.json": JSON.stringify({ retry: { maxRetries: 2, baseDelayMs: 1 }, ...settings }),
  });
}

function describe(body, headers) {
  const from = (role) => body.messages.filter((message) => message.role === role);
  const calls = from("assistant").flatMap((message) => blocks(message.content, "tool_use"));
  const names = new Map(calls.map(({ id, name }) => [id, name]));
  const results = (message) =>
    blocks(message.content, "tool_result").map((result) => ({
      name: names.get(result.tool_use_id),
      text: textOf(result.content),
      isError: result.is_error === true,
    }));
  const userTexts = from("user")
    .filter((message) => blocks(message.content, "text").length > 0)
    .map((message) => textOf(message.content));
  const last = from("user").at(-1);
  return {
    body,
    headers,
    model: body.model,
    /** The system prompt, followed by the later changes to it, which some models get among the messages. */
    system: [body.system, ...from("system").map((message) => message.content)].map(textOf).join("\n"),
    userTexts,
    lastUserText: userTexts.at(-1),
    /** Every tool result so far, as `{ name, text, isError }`. */
    toolResults: from("user").flatMap(results),
    /** The results that this request delivers. Empty when it starts with a new prompt. */
    lastToolResults: last ? results(last) : [],
  };
}

function blocks(content, type) {
  const all = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return all.filter((block) => block.type === type);
}

function textOf(content) {
  return blocks(content, "text")
    .map((block) => block.text)
    .join("\n");
}

/** The real API wants each tool call answered in the very next message, and no result without its call. */
function pairingProblem(messages) {
  let open = [];
  for (const { content } of [...messages, {}]) {
    const answered = blocks(content, "tool_result").map((result) => result.tool_use_id);
    const unanswered = open.find((id) => !answered.includes(id));
    if (unanswered) return `tool_use ${unanswered} is not followed by its tool_result`;
    const stray = answered.find((id) => !open.includes(id));
    if (stray) return `tool_result ${stray} does not follow its tool_use`;
    open = blocks(content, "tool_use").map((call) => call.id);
  }
}

function refuse(response, { status, type = "api_error", message = "scripted error" }) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { type, message } }));
}

function stream(response, step, model, number) {
  const broken = step.hang || step.cut;
  const { text = broken ? "So far" : "", tools = [] } = step;
  const usage = { input_tokens: 1000, output_tokens: 100, ...step.usage };
  const parts = tools.map(({ name, input = {} }, position) => [
    { type: "tool_use", id: `toolu_${number}_${position}`, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ]);
  if (text) {
    parts.unshift([
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]);
  }
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model, content: [] };
  const events = [
    { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
    ...parts.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: step.stop ?? (tools.length ? "tool_use" : "end_turn") }, usage },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);

  response.writeHead(200, { "content-type": "text/event-stream" });
  if (!broken) response.end(events.join(""));
  // Ending the socket, unlike destroying it, lets the first words arrive.
  else response.write(events.slice(0, 3).join(""), () => step.cut && response.socket?.end());
}
