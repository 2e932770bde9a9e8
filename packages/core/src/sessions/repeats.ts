import type { SavedError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { oneLine } from "../base/text.ts";
import { type Message, RESPOND, type ToolCall, toolCalls } from "../base/transcript.ts";

const TOLD_AFTER = 10;
const STOPPED_AFTER = 25;

/** A call that succeeds after this long has waited for something, as a script that polls does. */
const WAITED_MS = 10_000;
const SLEEPS = /\bsleep[\s(]+["']?(?:\$|[\d.]*[1-9])/;

const REMARK = "[You have repeated this same call";

/** Counts how often in a row a turn has made one call and got one result. */
export class Repeats {
  #calls: ToolCall[] = [];
  #last?: { call: ToolCall; signature: string; count: number };
  #looping?: ToolCall;

  /** Takes a saved message, of this attempt or an earlier one. */
  add(message: Message): void {
    if (message.role === "assistant") this.#calls = toolCalls(message);
    else if (message.role === "toolResult") this.#last = this.#after(message);
  }

  /** What the agent is told along with a new result. Only new results can stop a run, so a resume gets another go. */
  remark(result: Message): string | undefined {
    const last = this.#after(result);
    if (!last) return undefined;
    const since = last.count % STOPPED_AFTER;
    if (since === 0) this.#looping = last.call;
    else if (since !== TOLD_AFTER) return undefined;
    return (
      `${REMARK} ${last.count} times in a row, with the same result. That is a loop: do something different, ` +
      "or end your turn and say what blocks you. If you are waiting for something, sleep between the checks.]"
    );
  }

  /** Why the turn may send no further request, if there is a reason. */
  problem(agent: string): SavedError | undefined {
    if (!this.#looping) return undefined;
    const call = oneLine(`${this.#looping.name} ${JSON.stringify(this.#looping.arguments)}`, 120);
    const message =
      `${agent} made one call ${STOPPED_AFTER} times in a row, with the same result: ${call}\n` +
      "tell it what to do with workflows steer before you resume, or resume with another --model";
    return { code: "turn-looping", message };
  }

  #after(result: Message): { call: ToolCall; signature: string; count: number } | undefined {
    const call = this.#calls.find(({ id }) => id === result.toolCallId);
    // Answers have a limit of their own. A `respond` in a turn without a schema is no answer.
    const judged = call?.name === RESPOND && isObject(result.details) && "accepted" in result.details;
    if (!call || judged || sleeps(call)) return undefined;
    if (!result.isError && (result.durationMs ?? 0) >= WAITED_MS) return undefined;
    const blocks = Array.isArray(result.content) ? result.content : [];
    const content = blocks.filter((block) => !(block.type === "text" && block.text.startsWith(REMARK)));
    // Long output names a new file each time.
    const said = JSON.stringify(content).replace(/\w+\.log\]/, "");
    const signature = JSON.stringify([call.name, call.arguments, said]);
    return { call, signature, count: signature === this.#last?.signature ? this.#last.count + 1 : 1 };
  }
}

function sleeps({ arguments: args }: ToolCall): boolean {
  return isObject(args) && typeof args.command === "string" && SLEEPS.test(args.command);
}
