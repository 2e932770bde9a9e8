import { diffWordsWithSpace } from "diff";
import { common, createLowlight } from "lowlight";
import type { DiffLine } from "./parse-patch.ts";

/** A stretch of a line, with the classes that colour it. */
export interface Token {
  text: string;
  classes: string;
}

type Tree = ReturnType<typeof lowlight.highlight>["children"][number];

const lowlight = createLowlight(common);
/** In characters. A grammar can take very long over a minified line. */
const LONGEST_LINE = 1000;

/** The tokens of each line of a hunk. Each side is read as one text, since a comment or a string can span lines. */
export function colourHunk(path: string, lines: readonly DiffLine[]): Map<DiffLine, Token[]> {
  const language = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  const known = lowlight.registered(language) && lines.every(({ text }) => text.length <= LONGEST_LINE);
  const tokens = new Map(lines.map((line) => [line, [{ text: line.text, classes: "" }]]));
  for (const other of known ? ["add", "del"] : []) {
    const side = lines.filter(({ kind }) => kind !== other);
    const coloured = linesOf(lowlight.highlight(language, side.map(({ text }) => text).join("\n")).children);
    for (const [index, line] of side.entries()) tokens.set(line, coloured[index] ?? []);
  }
  for (const block of blocksOf(lines)) markWords(block, tokens);
  return tokens;
}

/** Each unchanged line alone, and the changed lines between them together. */
export function blocksOf(lines: readonly DiffLine[]): DiffLine[][] {
  const blocks: DiffLine[][] = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    if (last && line.kind !== "same" && last[0]?.kind !== "same") last.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

function linesOf(nodes: readonly Tree[], classes = "", lines: Token[][] = [[]]): Token[][] {
  for (const node of nodes) {
    if (node.type === "element") linesOf(node.children, (node.properties.className as string[])[0], lines);
    if (node.type !== "text") continue;
    for (const [index, text] of node.value.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ text, classes });
    }
  }
  return lines;
}

/** Where lines replace as many others and are still much like them, marks the words that differ. */
function markWords(block: readonly DiffLine[], tokens: Map<DiffLine, Token[]>): void {
  const { del = [], add = [] } = Object.groupBy(block, ({ kind }) => kind);
  if (del.length !== add.length) return;
  for (const [index, before] of del.entries()) {
    const after = add[index] as DiffLine;
    const pieces = diffWordsWithSpace(before.text, after.text, { maxEditLength: 60 }) ?? [];
    const kept = pieces.reduce((sum, piece) => sum + (piece.added || piece.removed ? 0 : piece.value.trim().length), 0);
    if (kept < 0.4 * Math.max(before.text.trim().length, after.text.trim().length) || pieces.length === 0) continue;
    for (const line of [before, after]) {
      const own = pieces.filter((piece) => !(line === before ? piece.added : piece.removed));
      const differs = own.map(({ added, removed }) => added || removed);
      const changed = own.flatMap(({ value }, at) => {
        const isGap = value.trim() === "" && differs[at - 1] && differs[at + 1];
        return Array<boolean>(value.length).fill(Boolean(differs[at] || isGap));
      });
      tokens.set(line, splitAt(tokens.get(line) as Token[], changed));
    }
  }
}

/** `changed` has an entry for each character of the line. */
function splitAt(tokens: readonly Token[], changed: readonly boolean[]): Token[] {
  const split: Token[] = [];
  let offset = 0;
  for (const { text, classes } of tokens) {
    for (let start = 0, end = 1; end <= text.length; end++) {
      if (end < text.length && changed[offset + end] === changed[offset + start]) continue;
      split.push({
        text: text.slice(start, end),
        classes: changed[offset + start] ? `${classes} word`.trim() : classes,
      });
      start = end;
    }
    offset += text.length;
  }
  return split;
}
