import { parsePatch, type StructuredPatch } from "diff";

export interface DiffLine {
  kind: "add" | "del" | "same";
  text: string;
  /** Its number before and after the change. */
  old?: number;
  new?: number;
  /** It ends the file, without a line break. */
  unended?: boolean;
}

export interface DiffFile {
  path: string;
  status: "added" | "deleted" | "renamed" | "modified";
  /** Of a renamed file. */
  from?: string;
  binary: boolean;
  /** Such as `100644 → 100755`. */
  mode?: string;
  /** Such as `LF → CRLF`. Without it, lines that look the same would be shown as changed. */
  endings?: string;
  /** A lockfile or the like, which nobody reads line by line. */
  generated: boolean;
  added: number;
  removed: number;
  /** The lines to show. */
  hunks: DiffLine[][];
  /** How many more there are. */
  omitted: number;
}

type Mask = (text: string) => string;

const GENERATED =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|\.(lock|min\.js|min\.css|map)$/;
/** In lines, of one patch. A long line counts as several. */
const PATCH_LINES = 10_000;
const GENERATED_LINES = 200;
const LINE_WEIGHT = 200;
const LINE_LENGTH = 5000;

/** Every file of a Git patch, with its true counts. Of a long patch, the longest files give up their ends. */
export function filesOf(patch: string, mask: Mask): DiffFile[] {
  const parsed = parsePatch(patch).filter(({ isGit }) => isGit);
  const sizes = parsed.map(({ hunks }) =>
    hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + weightOf(line), 0),
  );
  const shares = sizes.map(() => 0);
  let left = PATCH_LINES;
  const order = [...sizes.keys()].sort((a, b) => (sizes[a] as number) - (sizes[b] as number));
  for (const [rank, index] of order.entries()) {
    const share = Math.min(sizes[index] as number, Math.floor(left / (order.length - rank)));
    shares[index] = share;
    left -= share;
  }
  return parsed.map((file, index) => fileOf(file, shares[index] as number, mask));
}

function weightOf(line: string): number {
  return Math.ceil(Math.min(line.length, LINE_LENGTH) / LINE_WEIGHT) || 1;
}

function fileOf(file: StructuredPatch, share: number, mask: Mask): DiffFile {
  const { isCreate, isDelete, isRename, oldMode, newMode } = file;
  // The first folder of each name is Git's `a` or `b`.
  const [before = "", after = ""] = [file.oldFileName, file.newFileName].map(
    (name) => name && mask(name.replace(/^[^/]+\//, "")),
  );
  const path = isDelete ? before : after;
  const generated = GENERATED.test(path);
  const whole = file.hunks.map((hunk) => masked(numbered(hunk), mask));
  const total = (kind: DiffLine["kind"]): number => whole.flat().filter((line) => line.kind === kind).length;
  const endings = endingsOf(whole.flat());
  let room = generated ? Math.min(share, GENERATED_LINES) : share;
  const fits = ({ text }: DiffLine): boolean => {
    room -= weightOf(text);
    return room >= 0;
  };
  const hunks = whole.map((lines) => lines.filter(fits)).filter((lines) => lines.length > 0);
  for (const line of hunks.flat()) line.text = visible(line.text);
  return {
    path,
    status: isCreate ? "added" : isDelete ? "deleted" : isRename ? "renamed" : "modified",
    from: isRename ? before : undefined,
    binary: file.isBinary === true,
    mode: oldMode && newMode ? `${oldMode} → ${newMode}` : undefined,
    endings,
    generated,
    added: total("add"),
    removed: total("del"),
    hunks,
    omitted: whole.flat().length - hunks.flat().length,
  };
}

function endingsOf(lines: readonly DiffLine[]): string | undefined {
  const [before, after] = ["add", "del"].map((other) => {
    const side = lines.filter(({ kind, unended }) => kind !== other && !unended);
    const found = new Set(side.map(({ text }) => (text.endsWith("\r") ? "CRLF" : "LF")));
    return found.size > 1 ? "mixed" : [...found][0];
  });
  return before && after && before !== after ? `${before} → ${after}` : undefined;
}

function numbered({ oldStart, newStart, lines }: StructuredPatch["hunks"][number]): DiffLine[] {
  let [before, after] = [oldStart, newStart];
  return lines.flatMap((line, index): DiffLine | [] => {
    if (line.startsWith("\\")) return [];
    const kind = line.startsWith("+") ? "add" : line.startsWith("-") ? "del" : "same";
    return {
      kind,
      text: line.slice(1),
      old: kind === "add" ? undefined : before++,
      new: kind === "del" ? undefined : after++,
      unended: lines[index + 1]?.startsWith("\\"),
    };
  });
}

/** A secret, such as a private key, can span lines. So each side is masked as one text, which keeps its line breaks. */
function masked(lines: DiffLine[], mask: Mask): DiffLine[] {
  for (const other of ["add", "del"]) {
    const side = lines.filter(({ kind }) => kind !== other);
    const texts = mask(side.map(({ text }) => text).join("\n")).split("\n");
    for (const [index, line] of side.entries()) line.text = texts[index] ?? "";
  }
  return lines;
}

/** A reviewer has to see the characters that would hide or reorder code. */
export function visible(line: string): string {
  const text = line.replace(/\r$/, "");
  const shown =
    text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH)}… (${text.length - LINE_LENGTH} more characters)` : text;
  const code = (char: string): string => (char.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
  return shown.replace(
    /[^\P{Cc}\t]|\p{Bidi_Control}|[\u200B\u2060\uFEFF\u{E0000}-\u{E007F}]/gu,
    (char) => `⟨U+${code(char)}⟩`,
  );
}
