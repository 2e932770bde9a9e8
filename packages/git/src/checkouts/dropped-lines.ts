import { changes } from "./changes.ts";
import { idsOf, type Place, quietly } from "./place.ts";
import type { Version } from "./versions.ts";

/** A line that one side added or removed, and that the result has as it was before. */
export interface DroppedLine {
  side: "change" | "base";
  path: string;
  /** With its `+` or `-`. */
  line: string;
}

/** Keeps a command line short. */
const MOST_PATHS = 500;

/** `made` is meant to have the change, and all that its `from` has gained since the change began. */
export async function droppedLines(place: Place, change: Version, made: Version): Promise<DroppedLine[]> {
  const [from, head, onto, result] = await idsOf(place, "commit", [change.from, change.head, made.from, made.head]);
  const touched = [
    ...(await changes(place, { from, to: head })),
    ...(await changes(place, { from: onto, to: result })),
  ];
  const paths = [...new Set(touched.map(({ path }) => `:(top,literal)${path}`))].slice(0, MOST_PATHS);

  async function linesOf(older: string, newer: string): Promise<{ path: string; line: string }[]> {
    const args = ["diff-tree", "-r", "-p", "--unified=0", "--no-renames", older, newer, "--", ...paths];
    const patch = await quietly(place, args, { config: { "core.quotePath": "false" } });
    return patch.split(/^diff --git /m).flatMap((file) => {
      const path = /^(?:--- a|\+\+\+ b)\/(.*?)\t?$/m.exec(file)?.[1] ?? "";
      const lines = file.includes("\n@@") ? file.slice(file.indexOf("\n@@")).match(/^[+-].*\S.*/gm) : [];
      return (lines ?? []).map((line) => ({ path, line: line[0] + line.slice(1).trim() }));
    });
  }

  const dropped: DroppedLine[] = [];
  for (const [side, tip] of [["change", head] as const, ["base", onto] as const]) {
    const since = await linesOf(tip, result);
    // A line that has only moved is in both directions.
    const counts = new Map<string, number>();
    for (const { line } of since) counts.set(line, (counts.get(line) ?? 0) + 1);
    const inFiles = new Set(since.map(({ path, line }) => `${path}\0${line}`));
    for (const { path, line } of await linesOf(from, tip)) {
      const undone = (line.startsWith("+") ? "-" : "+") + line.slice(1);
      if (inFiles.has(`${path}\0${undone}`) && (counts.get(undone) ?? 0) > (counts.get(line) ?? 0))
        dropped.push({ side, path, line });
    }
  }
  return dropped;
}
