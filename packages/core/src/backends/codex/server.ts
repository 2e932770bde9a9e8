import { assertVersion, unsupported } from "../program/identity.ts";
import { Link } from "../program/link.ts";
import type { Host } from "../program/program.ts";
import { CODEX } from "./identity.ts";
import type { Message } from "./protocol.ts";

/** Each would act outside the run's confinement, send requests of its own, or wait without end. */
const FEATURES_OFF = `apps browser_use computer_use goals hooks image_generation instant_interrupt memories multi_agent
  multi_agent_v2 plugins shell_snapshot shell_tool sleep_tool tool_suggest unbounded_connection_retries unified_exec view_image`;

/** The prompt is longer than Codex takes. */
export class InputRefused extends Error {}

/** A running `codex app-server`. */
export class Server {
  readonly link: Link<Message>;
  #calls = 0;

  constructor(host: Host) {
    const off = FEATURES_OFF.split(/\s+/).flatMap((name) => ["-c", `features.${name}=false`]);
    this.link = new Link(CODEX, host.shell, ["app-server", ...off]);
  }

  /** Gives its version. */
  async initialize(): Promise<string> {
    const params = { clientInfo: { name: "workflows", version: "1" }, capabilities: { experimentalApi: true } };
    const { userAgent } = await this.call<{ userAgent: string }>("initialize", params);
    this.link.send({ method: "initialized" });
    return assertVersion(CODEX, /\/(\d\S*)/.exec(userAgent)?.[1]);
  }

  /** Whatever else arrives meanwhile is left for `read`. */
  async call<T>(method: string, params: object): Promise<T> {
    const id = ++this.#calls;
    const others: Message[] = [];
    this.link.send({ id, method, params });
    for (;;) {
      const message = await this.read();
      if (message.id !== id || message.method) {
        others.push(message);
        continue;
      }
      this.link.putBack(others);
      if (message.error?.message.includes("maximum length")) throw new InputRefused(message.error.message);

      if (message.error) throw unsupported(CODEX, `refused ${method} (${message.error.message})`);
      return message.result as T;
    }
  }

  /** Of the program's requests, it gives only the calls of tools. It gets no approval, and no answer from a person. */
  async read(): Promise<Message> {
    for (;;) {
      const message = await this.link.read();
      const { id, method } = message;
      if (id === undefined || !method || method === "item/tool/call") return message;
      this.link.send({ id, error: { code: -32601, message: `nobody answers ${method}` } });
    }
  }
}
