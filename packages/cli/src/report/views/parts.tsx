// The small pieces that every view uses.
import type { ShownCall } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";
import { type Tone, toneOfWord } from "../verdict.ts";

export interface Parent {
  children?: ComponentChildren;
}

export function Note({ children }: Parent): VNode {
  return <p class="note">{children}</p>;
}

export function Badge({ word, tone = toneOfWord(word) }: { word: string; tone?: Tone }): VNode {
  return <span class={`badge ${tone}`}>{word}</span>;
}

interface FoldProps extends Parent {
  summary: ComponentChildren;
  id?: string;
  open?: boolean;
}

export function Fold({ summary, id, open, children }: FoldProps): VNode {
  return (
    <details class="fold" id={id} open={open}>
      <summary>{summary}</summary>
      <div>{children}</div>
    </details>
  );
}

export function CallLink({ call, children }: Parent & { call?: Pick<ShownCall, "id"> }): VNode | null {
  return call ? <a href={`#call-${call.id}`}>{children ?? `call ${call.id}`}</a> : null;
}

/** The page's script shows it in the reader's time zone. */
export function Time({ at, style = "date" }: { at: string; style?: "date" | "clock" | "ago" }): VNode {
  return (
    <time dateTime={at} data-style={style}>
      {style === "clock" ? at.slice(11, 19) : `${at.slice(0, 16).replace("T", " ")} UTC`}
    </time>
  );
}

export function Command({ children }: { children: string }): VNode {
  return (
    <span class="command-line">
      <code>{children}</code>
      <button type="button" class="needs-script" data-copy aria-label={`Copy ${children}`}>
        Copy
      </button>
    </span>
  );
}

/** The id of a file in the main diff, or of one of its lines. */
export function fileAnchor(path: string, line?: number | string): string {
  return `file-${encodeURIComponent(path.toWellFormed())}${line ? `:${line}` : ""}`;
}

/** Our own reasons start with one of these words. Any other may be a command, whose case matters. */
export function sentence(text: string): string {
  return text.replace(
    /^(a|in|it|its|item|no|round|the|there|this)(?= )/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
}
