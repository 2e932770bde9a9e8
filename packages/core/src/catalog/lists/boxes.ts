// The list items of a Markdown file that start with a box.
import MarkdownIt from "markdown-it";
import type { LeftOut, LineFinder } from "./task.ts";

export interface Box {
  /** What is between the brackets. */
  mark: string;
  /** Its first paragraph, on one line, and all below that. */
  line: string;
  rest: string;
  /** Its lines in the file, from 0 and without the last. */
  span: [number, number];
  /** The same after a tick, or an edit of other boxes. */
  key: string;
  inner: Box[];
}

interface Heading {
  text: string;
  level: number;
  at: number;
}

export interface Outline {
  lines: string[];
  /** Those that are in no other box. */
  boxes: Box[];
  headings: Heading[];
  others: LeftOut[];
}

/** Its tokens take some hundred times the memory of the text. */
export const LIST_BYTES = 1024 * 1024;
const BOX = /^\[(.?|\s*[xX]?\s*)\](?![([:])\s*/u;
const ALMOST_BOX = /^\s*(?:[-*+•–]\s*)?(?:\[[ xX]?\]|☐)\s*\S/;

export const markdown = new MarkdownIt({ html: true });

export function isTicked({ mark }: Box): boolean {
  return /^[x✓✔]$/i.test(mark);
}

export function outlineOf(text: string): Outline {
  // A no-break space looks like any other, and Markdown would see no heading or list before it.
  const lines = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u00A0", " ")
    .split("\n");
  const tokens: ReturnType<typeof markdown.parse> = [];
  markdown.block.parse(lines.join("\n").replace(/\r$/gm, ""), markdown, {}, tokens);
  const outline: Outline = { lines, boxes: [], headings: [], others: [] };
  const [open, seen] = [[] as Box[], new Map<string, number>()];
  const unboxed: [number, number][] = [];
  for (const [index, { type, map, tag, content }] of tokens.entries()) {
    if (!map) continue;
    while ((open.at(-1)?.span[1] ?? Infinity) <= map[0]) open.pop();
    if (type === "heading_open" && open.length === 0)
      outline.headings.push({ text: tokens[index + 1]?.content ?? "", level: Number(tag[1]), at: map[0] });
    if (type !== "inline") continue;
    const item = tokens[index - 2]?.type === "list_item_open" ? tokens[index - 2]?.map : undefined;
    const found = item && BOX.exec(content);
    if (!item || !found) {
      if (item && open.length === 0) unboxed.push([item[0], item[1]]);
      for (const [offset, line] of open.length === 0 ? content.split("\n").entries() : [])
        if (ALMOST_BOX.test(line))
          outline.others.push({ name: `line ${map[0] + offset + 1}`, why: "write a box as - [ ]" });
      continue;
    }
    const line = content.slice(found[0].length).replace(/\s*\n\s*/g, " ");
    const count = seen.get(line) ?? 0;
    seen.set(line, count + 1);
    const rest = dedented(lines.slice(map[1], item[1]));
    const box: Box = {
      mark: found[1]?.trim() ?? "",
      line,
      rest,
      span: [map[0], item[1]],
      key: `${count} ${line}`,
      inner: [],
    };
    (open.at(-1)?.inner ?? outline.boxes).push(box);
    open.push(box);
  }
  const starts = new Set(outline.boxes.map(({ span }) => span[0]));
  const groups = ([from, to]: [number, number]): boolean =>
    lines.slice(from, to).some((_, at) => starts.has(from + at));
  for (const span of unboxed.filter((one) => !groups(one)))
    outline.others.push({ name: `line ${span[0] + 1}`, why: NO_BOX });
  return outline;
}

const NO_BOX = "a list entry without a box";

function dedented(lines: string[]): string {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(margin))
    .join("\n")
    .trim();
}

export function withInner(boxes: Box[]): Box[] {
  return boxes.flatMap((box) => [box, ...withInner(box.inner)]);
}

/** Finds the empty boxes with these keys, and those inside them. */
export function emptyBoxes(text: string): LineFinder {
  const byKey = new Map(withInner(outlineOf(text).boxes).map((box) => [box.key, box]));
  return (keys) =>
    withInner(keys.flatMap((key) => byKey.get(key) ?? [])).flatMap(({ mark, span }) => (mark ? [] : span[0]));
}

export function tickBoxes(text: string, keys: string[], mark: string): string {
  const lines = text.split("\n");
  for (const at of emptyBoxes(text)(keys)) lines[at] = (lines[at] as string).replace(/\[\s*\]/, `[${mark}]`);
  return lines.join("\n");
}
