import type { Range } from "./changes.ts";
import { type Place, quietly, withTrees } from "./place.ts";

/** A line that was removed has the number of the line that now stands in its place. */
export interface ChangedLine {
  line: number;
  text: string;
}

export interface ChangedLines {
  path: string;
  status: "added" | "modified" | "deleted";
  added: ChangedLine[];
  removed: ChangedLine[];
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Of each text file. One that was renamed has its new path, and only the lines that differ. */
export async function changedLines(place: Place, range: Range): Promise<ChangedLines[]> {
  const args = ["diff-tree", "-r", "-p", "--unified=0", "--find-renames", "--ignore-submodules=all"];
  const config = { "core.quotePath": "false", "core.bigFileThreshold": "1m" };
  const patch = await withTrees(place, range, (trees) => quietly(place, [...args, ...trees], { config }));
  return patch.split(/^diff --git /m).flatMap((file) => {
    const [head = "", ...hunks] = file.split(/^@@ -[\d,]+ \+/m);
    const [before, after] = [/^--- "?a\/(.*?)"?\t?$/m.exec(head)?.[1], /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(head)?.[1]];
    const path = (after ?? before)?.replace(/\\(.)/g, (_, one) => ESCAPES[one] ?? one);
    if (!path) return [];
    const lines: ChangedLines = {
      path,
      status: before ? (after ? "modified" : "deleted") : "added",
      added: [],
      removed: [],
    };
    for (const hunk of hunks) {
      const start = Number.parseInt(hunk, 10);
      let line = start;
      for (const row of hunk.split("\n").slice(1)) {
        const text = row.slice(1).replace(/\r$/, "");
        if (row.startsWith("+")) lines.added.push({ line: line++, text });
        if (row.startsWith("-")) lines.removed.push({ line: Math.max(start, 1), text });
      }
    }
    return lines;
  });
}
