import type { VNode } from "preact";
import { count } from "../format.ts";
import type { Part } from "../transcripts.ts";

/** One message, command or result, with each text cut to `limit` characters. */
export function TranscriptPart({ part: { title, tone, texts }, limit }: { part: Part; limit: number }): VNode {
  return (
    <div class={`part ${tone}`}>
      <strong>{title}</strong>
      {texts.length === 0 && <small>empty</small>}
      {texts.map(([name, text]) => (
        <pre key={name}>
          {name && <small>{`${name}${text.includes("\n") ? "\n" : " "}`}</small>}
          {clipped(text, limit)}
        </pre>
      ))}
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
