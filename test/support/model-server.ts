// A scripted stand-in for the providers' APIs, so that tests can drive the real Pi SDK without a network.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { anthropic } from "./model-apis/anthropic.ts";
import { chatCompletions } from "./model-apis/chat-completions.ts";
import { gemini } from "./model-apis/gemini.ts";
import { responses } from "./model-apis/responses.ts";
import { tempDir } from "./temp.ts";

const APIS = [anthropic, chatCompletions, responses, gemini];

/** A model for each API. All but the first need `agentDir(server, settings, { allApis: true })`. */
export const MODELS = {
  Messages: "anthropic/claude-opus-5-5",
  "Chat Completions": "chat/scripted",
  Responses: "responses/scripted",
  Gemini: "gemini/gemini-3-scripted",
};

/**
 * Each request takes the next pushed step, or else `handler`. A step is one of:
 * - `{ text, tools: [{ name, input }], stop, usage }`: a reply. `stop` and `usage` use the API's own words, such as
 *   `max_tokens` and `input_tokens`. By default a reply uses 1,000 input and 100 output tokens.
 * - `{ status, type, message, headers }`: an HTTP error.
 * - `{ hang: true }`: a reply that stalls after its first words. `{ hang: "headers" }` sends nothing at all.
 * - `{ cut: true }`: a reply whose connection drops after its first words. `{ cut: "headers" }` drops it before them.
 * - a function, which may be async, from the request to a step.
 *
 * A request is listed in `requests` as soon as it arrives; see `describe` for what it offers. Unless `strict` is
 * false, the server refuses a request that some provider of that API would refuse.
 */
export async function startModelServer(handler = { text: "ok" }, { strict = true } = {}) {
  const script = [];
  const requests = [];

  async function answer(api, incoming, response) {
    const request = describe(api, await json(incoming), incoming);
    const number = requests.push(request);
    const problem = strict && api.problem(request.body);
    if (problem) return refuse(api, response, { status: 400, type: "invalid_request_error", message: problem });

    let step = script.shift() ?? handler;
    while (typeof step === "function") step = await step(request);
    if (step.status) refuse(api, response, step);
    else if (step.cut === "headers") response.destroy();
    else if (step.hang !== "headers") stream(api, response, step, request.model, number);
  }

  const server = createServer((incoming, response) => {
    const api = APIS.find(({ route }) => route.test(incoming.url.split("?")[0]));
    if (!api) return refuse(anthropic, response, { status: 404, message: `no route ${incoming.url}` });
    // A 400 is not retried, so a mistake in a test's script shows at once as the provider's message.
    answer(api, incoming, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else refuse(api, response, { status: 400, type: "invalid_request_error", message: `bad script: ${error.stack}` });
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
export function agentDir(server, settings = {}, { allApis = false } = {}) {
  const provider = (api, path, id) => ({
    api,
    baseUrl: `${server.url}/${path}`,
    apiKey: "scripted",
    models: [{ id, reasoning: true, cost: { input: 1, output: 5, cacheRead: 0, cacheWrite: 0 } }],
  });
  const others = {
    chat: provider("openai-completions", "v1", "scripted"),
    responses: provider("openai-responses", "v1", "scripted"),
    gemini: provider("google-generative-ai", "v1beta", "gemini-3-scripted"),
  };
  return tempDir({
    "models.json": JSON.stringify({ providers: { anthropic: { baseUrl: server.url }, ...(allApis && others) } }),
    "auth.json": JSON.stringify({ anthropic: { type: "api_key", key: "scripted" } }),
    "settings.json": JSON.stringify({ retry: { maxRetries: 2, baseDelayMs: 1 }, ...settings }),
  });
}

/** Each API reads a conversation into items: `{ user: text }`, `{ reply: true }` or `{ result }`. */
function describe(api, body, { url, headers }) {
  const { system, tools, items } = api.read(body);
  const userTexts = items.flatMap(({ user }) => user ?? []);
  const results = (some) => some.flatMap(({ result }) => result ?? []);
  return {
    body,
    headers,
    model: body.model ?? /models\/([^:]+)/.exec(url)?.[1],
    /** The system prompt, followed by the later changes to it, which some models get among the messages. */
    system: system.join("\n"),
    /** The tools that are declared ahead of the conversation, as `{ name, parameters }`. */
    tools,
    userTexts,
    lastUserText: userTexts.at(-1),
    /** Every tool result so far, as `{ name, text, isError }`. OpenAI's APIs mark no result as an error. */
    toolResults: results(items),
    /** The results that this request delivers. Empty when it starts with a new prompt. */
    lastToolResults: results(items.slice(items.findLastIndex(({ reply }) => reply) + 1)),
  };
}

function refuse(api, response, { headers, message = "scripted error", ...step }) {
  response.writeHead(step.status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(api.refusal({ ...step, message })));
}

function stream(api, response, step, model, number) {
  const broken = step.hang || step.cut;
  const { text = broken ? "So far" : "", tools = [] } = step;
  const events = api.events({ ...step, text, tools }, number, model).map((event) => {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
  });
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (!broken) return response.end(events.join(""));
  const firstWords = events.slice(0, events.findIndex((event) => event.includes(JSON.stringify(text))) + 1);
  // Ending the socket, unlike destroying it, lets the first words arrive.
  response.write(firstWords.join(""), () => step.cut && response.socket?.end());
}
