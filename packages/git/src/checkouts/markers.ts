import type { Range } from "./changes.ts";
import { listQuietly, type Place, withTrees } from "./place.ts";

const MARKER = "^(<{7}|[|]{7}|>{7})([[:space:]]|$)";
/** Keeps a command line short. */
const PATHS_AT_ONCE = 200;

/** The files that have more conflict markers at `to` than they had at `from`, under whichever name. */
export function newConflictMarkers(place: Place, range: Range): Promise<string[]> {
  return withTrees(place, range, ([before, after]) => gainedMarkers(place, before, after));
}

async function gainedMarkers(place: Place, before: string, after: string): Promise<string[]> {
  const fields = await listQuietly(place, ["diff-tree", "-r", "-z", "-M", "--name-status", before, after]);
  const oldNames = new Map<string, string>();
  for (let index = 0; index < fields.length; ) {
    const renamed = fields[index++]?.startsWith("R");
    const old = fields[index++] as string;
    oldNames.set(renamed ? (fields[index++] as string) : old, old);
  }

  const now = await countMarkers(place, after, [...oldNames.keys()]);
  if (now.size === 0) return [];
  const suspects = [...now.keys()];
  const oldName = (path: string): string => oldNames.get(path) ?? path;
  const then = await countMarkers(place, before, suspects.map(oldName));
  const exempt = await withOwnMarkerSize(place, suspects);
  return suspects.filter((path) => !exempt.has(path) && (now.get(path) ?? 0) > (then.get(oldName(path)) ?? 0));
}

async function countMarkers(place: Place, tree: string, paths: string[]): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  // Lockfiles are often marked as binary, and they conflict more than any other file.
  const grep = ["grep", "--count", "--text", "-z", "--no-color", "--full-name", "-E", MARKER, tree, "--"];
  for (let first = 0; first < paths.length; first += PATHS_AT_ONCE) {
    const literal = paths.slice(first, first + PATHS_AT_ONCE).map((path) => `:(literal)${path}`);
    const found = await place.run.git(place.path, [...grep, ...literal], {
      allow: [1],
      config: { "submodule.recurse": "false" },
    });
    for (const [, path = "", count] of found.matchAll(/[^:]+:([^\0]*)\0(\d+)\n?/g)) counts.set(path, Number(count));
  }
  return counts;
}

/** This attribute is Git's own way to say that a file's lines only look like markers. */
async function withOwnMarkerSize(place: Place, paths: string[]): Promise<Set<string>> {
  const input = paths.map((path) => `${path}\0`).join("");
  const fields = await listQuietly(place, ["check-attr", "-z", "--stdin", "conflict-marker-size"], { input });
  return new Set(paths.filter((_, index) => Number(fields[3 * index + 2]) > 7));
}
