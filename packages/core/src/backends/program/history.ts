import type { Json } from "../../base/json.ts";
import {
  hasFailed,
  INTERRUPTED,
  type ModelReply,
  type ToolResult,
  type TranscriptEntry,
} from "../../base/transcript.ts";

/** A program's checkpoint. Reasoning is signed for one model, so any other gets the events alone. */
export type State = { model: string; own?: Json; summary?: Json };

/** A reply, with a result for each of its calls. Without `own`, the calls have ids and names that any provider takes. */
interface Exchange {
  reply: ModelReply;
  own?: Json;
  results: Pick<ToolResult, "id" | "text" | "isError">[];
}

export type Past = { prompt: string } | { summary: Json } | Exchange;

export function textFor({ text, remark }: Pick<ToolResult, "text" | "remark">): string {
  return [text || "(no output)", remark].filter(Boolean).join("\n\n");
}

/** The conversation for a new session of `agent`, and the prompts at its end, which no reply has followed. */
export function historyOf(
  entries: readonly TranscriptEntry[],
  agent: string,
  model: string,
): { past: Past[]; unanswered: string[] } {
  const past: Past[] = [];
  let last: { exchange: Exchange; ids: string[] } | undefined;
  for (const [place, { event, checkpoint }] of entries.entries()) {
    const state = checkpoint?.agent === agent ? (checkpoint.state as State) : undefined;
    const { own, summary } = state?.model === model ? state : ({} as State);
    if (summary === null) {
      // The whole conversation may be too long even to compact again.
      for (const item of past) if ("reply" in item && item !== last?.exchange) shorten(item);
    } else if (summary) {
      // A summary may leave out the prompts and the newest exchange, which the program has then kept as they were.
      const replaced = past.splice(0, last ? past.indexOf(last.exchange) : 0);
      past.unshift(...replaced.filter((item) => "prompt" in item), { summary });
    }

    if (event?.type === "prompt") {
      past.push({ prompt: event.text });
    } else if (event?.type === "result") {
      const result = last?.exchange.results[last.ids.indexOf(event.id)];
      if (result) Object.assign(result, { text: textFor(event), isError: event.isError });
    } else if (event && !hasFailed(event) && (event.text.trim() || event.calls.length > 0)) {
      const calls = event.calls.map((call, index) =>
        own ? call : { ...call, id: `call_${place}_${index}`, name: call.name.replace(/[^\w-]/g, "_") },
      );
      const results = calls.map(({ id }) => ({ id, text: INTERRUPTED, isError: true }));
      last = { exchange: { reply: { ...event, calls }, own, results }, ids: event.calls.map(({ id }) => id) };
      past.push(last.exchange);
    }
  }
  const tail = past.splice(past.findLastIndex((item) => !("prompt" in item)) + 1);
  return { past, unanswered: tail.flatMap((item) => ("prompt" in item ? item.prompt : [])) };
}

function shorten(exchange: Exchange): void {
  exchange.own = undefined;
  for (const result of exchange.results) result.text = "[Left out to save room. Call the tool again if you need this.]";
}
