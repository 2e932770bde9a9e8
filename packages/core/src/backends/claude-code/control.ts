import { unsupported } from "../program/identity.ts";
import { Link } from "../program/link.ts";
import { type Host, NAMESPACE, type SessionOptions } from "../program/program.ts";
import { CLAUDE_CODE } from "./identity.ts";
import type { ControlRequest, Initialized, McpMessage, Message } from "./protocol.ts";

/** The longest that a timer can wait. Our own limits end a tool. */
const NEVER_MS = 2 ** 31 - 1;

/** For this process alone. They outrank the user's settings, which still give the login, the provider and the model. */
const SETTINGS = {
  disableAllHooks: true,
  autoMemoryEnabled: false,
  // A message from another of the user's sessions would start a request that no budget holds and no journal saves.
  crossSessionInbound: "refuse",
  env: {
    // It would outrank the profile's `thinking`.
    CLAUDE_CODE_EFFORT_LEVEL: "",
    ENABLE_TOOL_SEARCH: "false",
    MCP_TOOL_TIMEOUT: String(NEVER_MS),
    CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: "0",
    MAX_MCP_OUTPUT_TOKENS: "100000",
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    // A request that is not streamed reports no usage.
    CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
    // It would name its own folder as the one to work in.
    CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "1",
  },
};

const ARGUMENTS = [
  ...["--print", "--input-format=stream-json", "--output-format=stream-json", "--verbose"],
  ...["--tools", "", "--allowedTools", `mcp__${NAMESPACE}`, "--permission-mode=dontAsk", "--disable-slash-commands"],
  ...["--setting-sources=user", "--strict-mcp-config", "--no-session-persistence", "--include-partial-messages"],
  `--settings=${JSON.stringify(SETTINGS)}`,
];

/** A running Claude Code, whose control channel also carries the MCP server with our tools. */
export class Control {
  readonly link: Link<Message>;
  readonly #tools: SessionOptions["tools"];

  constructor(host: Host, model: string, more: string[] = [], tools: SessionOptions["tools"] = []) {
    const args = [...ARGUMENTS, ...(model === "default" ? [] : [`--model=${model}`]), ...more];
    // It is set when the run was started from inside Claude Code.
    this.link = new Link(CLAUDE_CODE, host.shell, args, { CLAUDECODE: undefined });
    this.#tools = tools;
  }

  /** The hook comes between the results of a reply and the next request. */
  initialize(instructions?: string): Promise<Initialized> {
    const hooks = {
      PostToolBatch: [{ hookCallbackIds: ["gate"], timeout: Math.floor(NEVER_MS / 1000), onFailure: "block" }],
    };
    return this.ask({ subtype: "initialize", sdkMcpServers: [NAMESPACE], appendSystemPrompt: instructions, hooks });
  }

  /** Whatever else arrives meanwhile is left for `read`. */
  async ask<T>(request: { subtype: string } & Record<string, unknown>): Promise<T> {
    const id = crypto.randomUUID();
    const others: Message[] = [];
    this.link.send({ type: "control_request", request_id: id, request });
    for (;;) {
      const message = await this.read();
      if (message.type !== "control_response" || message.response.request_id !== id) {
        others.push(message);
        continue;
      }
      this.link.putBack(others);
      const { error, response } = message.response;
      if (error !== undefined) throw unsupported(CLAUDE_CODE, `refused ${request.subtype} (${error})`);
      return response as T;
    }
  }

  /** Of the program's requests, it gives only the hook and the calls of tools. */
  async read(): Promise<Message> {
    for (;;) {
      const message = await this.link.read();
      if (message.type !== "control_request") return message;
      const { subtype, message: mcp } = message.request;
      if (subtype === "hook_callback" || mcp?.method === "tools/call") return message;
      if (mcp) this.answerMcp(message, this.#serve(mcp));
      else this.#respond({ subtype: "error", request_id: message.request_id, error: `nobody answers ${subtype}` });
    }
  }

  answer({ request_id }: ControlRequest, response: object): void {
    this.#respond({ subtype: "success", request_id, response });
  }

  answerMcp(request: ControlRequest, body: object): void {
    this.answer(request, { mcp_response: { jsonrpc: "2.0", id: request.request.message?.id ?? 0, ...body } });
  }

  #respond(response: object): void {
    this.link.send({ type: "control_response", response });
  }

  #serve({ id, method, params }: McpMessage): object {
    if (method === "initialize") {
      const serverInfo = { name: NAMESPACE, version: "1" };
      return { result: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    if (method === "tools/list") {
      // Long output would go to a file that only its own tools can read. Ours have cut theirs already.
      const _meta = { "anthropic/maxResultSizeChars": 500_000 };
      const tools = this.#tools.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: parameters,
        _meta,
      }));
      return { result: { tools } };
    }
    if (id === undefined || method === "ping") return { result: {} };
    return { error: { code: -32601, message: "Method not found" } };
  }
}
