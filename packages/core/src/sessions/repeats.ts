import type { SavedError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import type { AgentEvent, ToolCall, ToolResult } from "../base/transcript.ts";

const TOLD_AFTER = 10;
const STOPPED_AFTER = 25;

/** A call that succeeds after this long has waited for something, as a script that polls does. */
const WAITED_MS = 10_000;
const SLEEPS = /\bsleep[\s(]+["']?(?:\$|[\d.]*[1-9])/;

/** Counts how often in a row a turn has made one call and got one result. */
export class Repeats {
  #calls: ToolCall[] = [];
  #last?: { call: ToolCall; signature: string; count: number };
  #looping?: ToolCall;

  /** Takes a saved event, of this attempt or an earlier one. */
  add(event: AgentEvent): void {
    if (event.type === "reply") this.#calls = event.calls;
    else if (event.type === "result") this.#last = this.#after(event);
  }

  /** The count that a new result makes, if the agent is to be told. Only new results can stop a run, so a resume gets another go. */
  toTell(result: ToolResult): number | undefined {
    const last = this.#after(result);
    if (!last) return undefined;
    const since = last.count % STOPPED_AFTER;
    if (since === 0) this.#looping = last.call;
    return since === 0 || since === TOLD_AFTER ? last.count : undefined;
  }

  /** Why the turn may send no further request, if there is a reason. */
  problem(agent: string): SavedError | undefined {
    if (!this.#looping) return undefined;
    const call = oneLine(`${this.#looping.name} ${JSON.stringify(this.#looping.input)}`, 120);
    const message =
      `${agent} made one call ${STOPPED_AFTER} times in a row, with the same result: ${call}\n` +
      "tell it what to do with workflows steer before you resume, or resume with another --model";
    // Error turn-looping: An agent kept repeating the same call.
    return { code: "turn-looping", message };
  }

  #after(result: ToolResult): { call: ToolCall; signature: string; count: number } | undefined {
    const call = this.#calls.find(({ id }) => id === result.id);
    // Answers have a limit of their own. One in a turn without a schema has no verdict, and so counts.
    if (!call || result.verdict || sleeps(call)) return undefined;
    if (!result.isError && (result.durationMs ?? 0) >= WAITED_MS) return undefined;
    // Long output names a new file each time.
    const signature = JSON.stringify([call.name, call.input, result.text.replace(/\w+\.log\]/, ""), result.attached]);
    return { call, signature, count: signature === this.#last?.signature ? this.#last.count + 1 : 1 };
  }
}

function sleeps({ input }: ToolCall): boolean {
  return isObject(input) && typeof input.command === "string" && SLEEPS.test(input.command);
}
