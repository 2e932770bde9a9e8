import { listQuietly, type Place, quietly, withTrees } from "./place.ts";

export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
  /** In bytes. 0 where there is no file, and for a submodule. */
  size: number;
  sizeBefore: number;
}

/** Each end is a commit or a tree. */
export interface Range {
  from: string;
  to: string;
}

const STATUSES: Record<string, Change["status"]> = { A: "added", D: "deleted" };

/** A rename counts as a deletion and an addition. `globs` are read as the lines of a `.gitignore` are. */
export async function changes(place: Place, { from, to, globs }: Range & { globs?: string[] }): Promise<Change[]> {
  if (globs?.every((glob) => glob.startsWith("!"))) return [];
  const fields = await rawChanges(place, { from, to }, (globs ?? []).flatMap(pathspecs));
  const rows = fields.flatMap((field, index) =>
    index % 2 ? [] : [[...field.split(" "), fields[index + 1] as string]],
  );
  if (rows.length === 0) return [];

  const input = rows.map(([, , before, after]) => `${before}\n${after}\n`).join("");
  const found = await quietly(place, ["cat-file", "--batch-check=%(objecttype) %(objectsize)"], { input });
  const sizes = found.split("\n").map((line) => Number(/^blob (\d+)$/.exec(line)?.[1] ?? 0));
  return rows.map(([, , , , letter = "", path = ""], index) => ({
    path,
    status: STATUSES[letter] ?? "modified",
    size: sizes[2 * index + 1] ?? 0,
    sizeBefore: sizes[2 * index] ?? 0,
  }));
}

/** For each path, a field with its modes and ids, and then the path. */
export function rawChanges(place: Place, range: Range, paths: string[] = []): Promise<string[]> {
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"];
  return withTrees(place, range, (trees) => listQuietly(place, [...args, ...trees, "--", ...paths]));
}

function pathspecs(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(glob) ?? [];
  if (choices) return choices.split(",").flatMap((choice) => pathspecs(before + choice + after));
  const magic = glob.startsWith("!") ? ":(top,glob,exclude)" : ":(top,glob)";
  const name = glob.replace(/^!/, "").replace(/\/+$/, "");
  const pattern = name.includes("/") ? name.replace(/^\.?\/+/, "") : `**/${name}`;
  return [magic + pattern, `${magic}${pattern}/**`];
}
