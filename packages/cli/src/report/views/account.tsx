import type { VNode } from "preact";
import { dataOf, pick, wordsOf } from "../format.ts";
import type { Ship } from "../ships.ts";
import { Fold } from "./parts.tsx";
import { Prose } from "./prose.tsx";
import { clipped } from "./transcript.tsx";

/** In characters. */
const GIST = 300;
const LONGEST = 20_000;

interface Props {
  id: string;
  title: string;
  text?: string;
  /** What shows while it is folded, if not the start of the text. */
  gist?: string;
  open?: boolean;
}

/** A text that unfolds from its first words. */
export function Said({ id, title, text = "", gist = text, open }: Props): VNode | null {
  if (!text) return null;
  const summary = (
    <>
      <strong>{title}</strong> <small class="gist">{gist.slice(0, GIST)}</small>
    </>
  );
  return (
    <Fold id={id} summary={summary} open={open}>
      {text.length > LONGEST ? <p class="prose">{clipped(text, LONGEST)}</p> : <Prose text={text} />}
    </Fold>
  );
}

/** What was asked for, and what the agent says that it did. A reviewer holds the diff against both. */
export function account({ call, item = "", subject, records, result }: Ship): VNode | undefined {
  const texts = [
    // The first line of an item is the title, which the reader has just seen.
    {
      name: "item",
      title: "Work item",
      text: item.trim() === subject ? undefined : item,
      gist: item.trim().replace(/^.*\n/, ""),
    },
    { name: "request", title: "You asked", text: wordsOf(pick(dataOf(records, "revision")[0], "request")), open: true },
    { name: "summary", title: "Agent's summary", text: wordsOf(pick(result, "summary")) },
  ].filter(({ text }) => text);
  if (texts.length === 0) return undefined;
  return (
    <div class="account">
      {texts.map(({ name, ...said }) => (
        <Said key={name} id={call ? `ship-${call.id}-${name}` : name} {...said} />
      ))}
    </div>
  );
}
