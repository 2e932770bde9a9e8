import type { Usage } from "../../base/model.ts";
import { unsupported } from "../program/identity.ts";
import { NO_TOKENS, type Tokens } from "../program/program.ts";
import type { Control } from "./control.ts";
import { CLAUDE_CODE } from "./identity.ts";
import type { ApiUsage } from "./protocol.ts";

const IN_TOTALS = {
  input: "inputTokens",
  output: "outputTokens",
  cacheRead: "cacheReadInputTokens",
  cacheWrite: "cacheCreationInputTokens",
} as const;
const KINDS = Object.keys(IN_TOTALS) as (keyof Tokens)[];

/** Counts what a session uses. The prices are Claude Code's own, since its newest models are in no other list. */
export class Meter {
  readonly #control: Control;
  readonly #counted = { ...NO_TOKENS, cost: 0 };

  constructor(control: Control) {
    this.#control = control;
  }

  /** All that the session has cost since the last call, in US dollars. The report in JSON would also ask a server. */
  async newCost(): Promise<number> {
    const { text = "" } = await this.#control.ask<{ text?: string }>({ subtype: "get_session_cost" });
    const [, dollars] = /^.*cost:\s*\$([\d,]+\.\d+)/im.exec(text) ?? [];
    if (dollars === undefined) throw unsupported(CLAUDE_CODE, "does not say what a session has cost");
    const before = this.#counted.cost;
    this.#counted.cost = Math.max(before, Number(dollars.replaceAll(",", "")));
    return Number((this.#counted.cost - before).toFixed(6));
  }

  request(model: string, used: ApiUsage, cost: number): Usage {
    return this.#count(model, cost, {
      input: used.input_tokens ?? 0,
      output: used.output_tokens ?? 0,
      cacheRead: used.cache_read_input_tokens ?? 0,
      cacheWrite: used.cache_creation_input_tokens ?? 0,
    });
  }

  /** A compaction is not streamed, so its tokens show only in the totals. Its cost is part of the next request's. */
  async compaction(model: string): Promise<Usage> {
    type Report = { session?: { model_usage?: Record<string, Record<string, number>> } };
    const { session } = await this.#control.ask<Report>({ subtype: "get_usage", skip_behaviors: true });
    const tokens = { ...NO_TOKENS };
    for (const kind of KINDS) {
      const total = Object.values(session?.model_usage ?? {}).reduce(
        (sum, used) => sum + (used[IN_TOTALS[kind]] ?? 0),
        0,
      );
      tokens[kind] = Math.max(0, total - this.#counted[kind]);
    }
    return this.#count(model, 0, tokens);
  }

  #count(model: string, cost: number, tokens: Tokens): Usage {
    for (const kind of KINDS) this.#counted[kind] += tokens[kind];
    return { model: `claude-code/${model}`, ...tokens, cost };
  }
}
