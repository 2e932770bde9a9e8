import { rawChanges } from "./changes.ts";
import { listQuietly, type Place, quietly } from "./place.ts";

/** Linux follows no more than this many links in one path. */
const MOST_HOPS = 40;

/** The symbolic links in `tree` that lead out of the repository or into `.git`, unless one of `before` has them as they are. */
export async function leavingLinks(place: Place, tree: string, before: string[]): Promise<string[]> {
  let added: string[] | undefined;
  for (const older of new Set(before)) {
    const fields = await rawChanges(place, { from: older, to: tree });
    const links = fields.filter((_, index) => index % 2 === 1 && /^:\d+ 120000 /.test(fields[index - 1] as string));
    added = (added ?? links).filter((path) => links.includes(path));
    if (added.length === 0) return [];
  }

  const rows = (await listQuietly(place, ["ls-tree", "-r", "-z", tree])).filter((row) => row.startsWith("120000 "));
  const input = rows.map((row) => `${row.split(/\s/)[2]}\n`).join("");
  const texts = (await quietly(place, ["cat-file", "--batch=//\t//"], { input })).split(/\n?\/\/\t\/\/\n/).slice(1);
  const targets = new Map(rows.map((row, index) => [row.slice(row.indexOf("\t") + 1), texts[index] ?? ""]));
  return (added ?? []).filter((path) => leaves(path, targets)).map((path) => `${path} -> ${targets.get(path)}`);
}

/** A link may lead through others, so a path is followed as the file system would. */
function leaves(path: string, targets: Map<string, string>): boolean {
  const [at, ahead]: [string[], string[]] = [[], path.split("/")];
  for (let hops = 0, part = ahead.shift(); part !== undefined && hops < MOST_HOPS; part = ahead.shift()) {
    if (part === "" || part === ".") continue;
    if (part.toLowerCase() === ".git" || (part === ".." && at.pop() === undefined)) return true;
    if (part === "..") continue;
    const target = targets.get([...at, part].join("/"));
    if (target?.startsWith("/")) return true;
    if (target === undefined) at.push(part);
    else {
      hops++;
      ahead.unshift(...target.split("/"));
    }
  }
  return false;
}
