import type { VNode } from "preact";
import { count } from "../../output/amounts.ts";
import { withoutNotes } from "../format.ts";
import type { Part } from "../transcripts.ts";

/** In characters. A longer prompt or tool output starts folded, or it would bury the replies and errors. */
const LONG = 1000;
const GIST = 240;

/** One message, command or result, with each text cut to `limit` characters. */
export function TranscriptPart({ part: { title, tone, texts }, limit }: { part: Part; limit: number }): VNode {
  const drawn = texts.map(([name, text]) => (
    <pre key={name}>
      {name && <small>{`${name}${text.includes("\n") ? "\n" : " "}`}</small>}
      {clipped(text, limit)}
    </pre>
  ));
  if ((tone === "prompt" || tone === "tool") && texts.some(([, text]) => text.length > LONG)) {
    return (
      <details class={`part ${tone}`}>
        <summary>
          <strong>{title}</strong> <small class="gist">{withoutNotes(texts[0]?.[1] ?? "").slice(0, GIST)}</small>
        </summary>
        {drawn}
      </details>
    );
  }
  return (
    <div class={`part ${tone}`}>
      <strong>{title}</strong>
      {texts.length === 0 && <small>empty</small>}
      {drawn}
    </div>
  );
}

/** Keeps both ends, since a command usually says at its end what went wrong. */
export function clipped(text: string, limit: number): VNode | string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return (
    <>
      {text.slice(0, half)}
      <i class="cut">{count(text.length - 2 * half)} characters left out; workflows log --full prints them</i>
      {text.slice(-half)}
    </>
  );
}
