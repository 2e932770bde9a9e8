import { count, plural } from "./format.ts";
import { fold, type Html, html, note } from "./html.ts";

/** In characters, of one patch. */
const DIFF_LIMIT = 300_000;
/** A file with more lines starts folded. */
const OPEN_LINES = 150;

/** A Git patch, with a fold for each file. `source` tells the reader where the whole of a long one is. */
export function drawDiff(patch: string, source: string): Html {
  const files = patch
    .slice(0, DIFF_LIMIT)
    .split(/^(?=diff --git )/m)
    .filter((text) => text.startsWith("diff --git "));
  const cut = patch.length > DIFF_LIMIT && note(`${plural(patch.length - DIFF_LIMIT, "more character")}: ${source}`);
  return html`${files.length > 0 ? files.map(drawFile) : note("No change.")}${cut}`;
}

function drawFile(text: string): Html {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const header = firstHunk < 0 ? lines : lines.slice(0, firstHunk);
  const hunks = lines.slice(header.length);
  const named = header.findLast((line) => /^(\+\+\+|---) (?!\/dev\/null)/.test(line));
  const name = named?.slice(4).replace(/^[ab]\//, "") ?? lines[0]?.slice("diff --git ".length);
  const [added, removed] = ["+", "-"].map((sign) => count(hunks.filter((line) => line.startsWith(sign)).length));
  const tones: Record<string, string> = { "+": "add", "-": "del", "@": "hunk" };
  const body = [
    header
      .filter((line) => !/^(diff|index|---|\+\+\+) /.test(line))
      .map((line) => html`<span class="hunk">${line}</span>`),
    hunks.map((line) => html`<span class="${tones[line.charAt(0)]}">${line}</span>`),
  ];
  const summary = html`<code>${name}</code> <ins>+${added}</ins> <del>−${removed}</del>`;
  return fold(summary, html`<pre class="diff">${body}</pre>`, hunks.length <= OPEN_LINES);
}
