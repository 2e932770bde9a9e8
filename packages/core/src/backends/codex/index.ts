import type { ModelStatus } from "../../base/model.ts";
import type { Past } from "../program/history.ts";
import { loggedOut } from "../program/identity.ts";
import {
  type Host,
  NAMESPACE,
  NO_TOKENS,
  nearestEffort,
  type Program,
  type SessionOptions,
} from "../program/program.ts";
import { CODEX } from "./identity.ts";
import { type Item, userMessage } from "./protocol.ts";
import { Server } from "./server.ts";
import { CodexSession, type Thread } from "./session.ts";

interface Config {
  model?: string | null;
  model_provider?: string | null;
  mcp_servers?: object | null;
}

interface Listed {
  model: string;
  hidden: boolean;
  isDefault: boolean;
  supportedReasoningEfforts: { reasoningEffort: string }[];
}

/** For one thread alone. The user's settings still give the login, the provider and the model. */
const SETTINGS = {
  web_search: "disabled",
  notify: [],
  "agents.enabled": false,
  "tools.experimental_request_user_input.enabled": false,
  "skills.include_instructions": false,
  // They would say that it can write nothing, and name its own folder as the one to work in.
  include_permissions_instructions: false,
  include_environment_context: false,
  // Our tools have cut their output already.
  tool_output_token_limit: 100_000,
  // Called from its own scripts, our tools would not hold back its next request.
  "features.code_mode": { direct_only_tool_namespaces: [NAMESPACE], excluded_tool_namespaces: ["functions"] },
};

export const codex: Program = {
  async lookUp(model, host) {
    const server = new Server(host);
    const status = await server.link.opening(() => statusOf(server, model, host));
    await server.link.close();
    return status;
  },

  async start(options, host) {
    const server = new Server(host);
    return new CodexSession(
      server,
      await server.link.opening(() => startThread(server, options), options.signal),
      host,
    );
  },
};

async function startThread(server: Server, options: SessionOptions): Promise<Thread> {
  const { thinking, instructions, tools, past } = options;
  await server.initialize();
  const { config, models } = await setUpOf(server);
  const lent = tools.map(({ name, description, parameters }) => ({
    type: "function",
    name,
    description,
    inputSchema: parameters,
  }));
  const servers = Object.keys(config.mcp_servers ?? {}).map((name) => [name, { enabled: false }]);
  // A `cwd` here would mark that folder as trusted in the user's settings.
  const { thread, model } = await server.call<{ thread: { id: string }; model: string }>("thread/start", {
    model: options.model === "default" ? undefined : options.model,
    developerInstructions: instructions,
    dynamicTools: [{ type: "namespace", name: NAMESPACE, description: "The project's files and shell.", tools: lent }],
    // Without an environment, it has no file and no shell of its own.
    environments: [],
    sandbox: "read-only",
    approvalPolicy: "never",
    ephemeral: true,
    experimentalRawEvents: true,
    config: { ...SETTINGS, mcp_servers: Object.fromEntries(servers) },
  });
  if (past.length > 0) await server.call("thread/inject_items", { threadId: thread.id, items: past.flatMap(itemsOf) });
  const offered = models.find((row) => row.model === model)?.supportedReasoningEfforts ?? [];
  const efforts = offered.map(({ reasoningEffort }) => reasoningEffort);
  return { id: thread.id, model, effort: nearestEffort(thinking, efforts), tools: tools.map(({ name }) => name) };
}

async function setUpOf(server: Server): Promise<{ config: Config; models: Listed[] }> {
  const { config } = await server.call<{ config: Config }>("config/read", {});
  const { data: models } = await server.call<{ data: Listed[] }>("model/list", { includeHidden: true });
  return { config, models };
}

async function statusOf(server: Server, wanted: string, host: Host): Promise<ModelStatus> {
  const version = await server.initialize();
  type Account = { account: object | null; requiresOpenaiAuth: boolean };
  const { account, requiresOpenaiAuth } = await server.call<Account>("account/read", {});
  if (requiresOpenaiAuth && !account) return loggedOut(CODEX);
  const { config, models } = await setUpOf(server);
  const model = wanted === "default" ? (config.model ?? models.find(({ isDefault }) => isDefault)?.model) : wanted;
  const priced = host.price(`openai/${model}`, NO_TOKENS) !== null;
  // Only another provider knows which models it has.
  if (requiresOpenaiAuth && wanted !== "default" && !priced && !models.some((row) => row.model === model)) {
    const known = models.flatMap((row) => (row.hidden ? [] : row.model)).join(", ");
    const message = `unknown model codex/${wanted}; name one of default, ${known}`;
    return { usable: false, code: "unknown-model", message };
  }
  const about = `Codex ${version}, with ${requiresOpenaiAuth ? "its own login" : `its provider ${config.model_provider}`}`;
  const priceRemedy = `give openai/${model} a cost in Pi's models.json`;
  return { usable: true, priced, program: { about, packageTools: false, listPrices: true, priceRemedy } };
}

function itemsOf(item: Past): Item[] {
  if ("prompt" in item) return [userMessage(item.prompt)];
  if ("summary" in item) return item.summary as Item[];
  const { text, calls } = item.reply;
  const items: Item[] = (item.own as Item[] | undefined) ?? [
    ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      call_id: id,
      namespace: NAMESPACE,
      name,
      arguments: JSON.stringify(input),
    })),
  ];
  const typeOf = (id: string): string => `${items.find(({ call_id }) => call_id === id)?.type}_output`;
  return [...items, ...item.results.map(({ id, text }) => ({ type: typeOf(id), call_id: id, output: text }))];
}
