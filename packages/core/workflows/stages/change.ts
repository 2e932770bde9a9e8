// A change as an agent gets it: the patch itself, or where that is long, a list from which to choose what to read.
import type { ChangedFile } from "./api.ts";
import { paragraphs } from "./text.ts";

/** About 4,000 tokens. */
const PATCH_CHARS = 16_000;
/** The patch of larger files is not even fetched, since it might not fit in the script's memory. */
const FILE_BYTES = 4 * 1024 * 1024;
const FILES_LISTED = 100;

const TOO_LONG = "The patch is too long to give here.";

const LOCKFILE =
  /(^|\/)([^/]*\.(lock|lockb|lockfile)|[^/]*[.-]lock\.(json|ya?ml|hcl)|npm-shrinkwrap\.json|go(\.work)?\.sum|Package\.resolved)$/;
const GENERATED =
  /(^|\/)(dist|generated|__generated__|__snapshots__)\/|\.(min\.(js|css)|(js|css)\.map|snap|pb\.(go|cc|h)|g\.dart)$|_pb2(_grpc)?\.pyi?$|[._](generated|gen)\.\w+$/;

export async function describeChange(from: string, to: string): Promise<string> {
  const files = await git.changes({ from, to });
  if (files.length === 0) return "No file differs.";
  const bytes = files.reduce((sum, { size, sizeBefore }) => sum + size + sizeBefore, 0);
  const patch = bytes <= FILE_BYTES && (await git.diff({ from, to }));
  if (patch && patch.length <= PATCH_CHARS) return fenced(patch);

  const declared = await declaredGenerated(from, to);
  const rows = files.map((file) => ({ ...file, mark: markOf(file.path, declared) }));
  const lines = [...rows.filter(({ mark }) => !mark), ...rows.filter(({ mark }) => mark)].map(lineOf);
  return paragraphs(
    `${TOO_LONG} Read it in parts, with \`git diff ${from} ${to} -- ':/<path>'\`.`,
    lines.slice(0, FILES_LISTED).join("\n"),
    lines.length > FILES_LISTED && `There are ${lines.length - FILES_LISTED} more files, which \`--stat\` lists.`,
    rows.some(({ mark }) => mark) &&
      "The marks go by names and by .gitattributes. Read a marked file only as far as you doubt that a tool wrote it.",
  );
}

const LARGEST_SOURCE = 1024 * 1024;

/** The changed files that people wrote, apart from `tests`. */
export async function sourcesOf(from: string, to: string, tests: string[] = []): Promise<string[]> {
  const files = (await git.changes({ from, to })).filter(
    ({ path, size }) => size > 0 && size < LARGEST_SOURCE && !tests.includes(path),
  );
  const code = files.filter(({ path }) => !/\.(txt|md|rst|json|ya?ml|toml)$|(^|\/)[^.]*$/.test(path));
  const declared = code.length > 0 ? await declaredGenerated(from, to) : new Set<string>();
  return code.flatMap(({ path }) => (markOf(path, declared) ? [] : path));
}

export function isOnlyListed(description: string): boolean {
  return description.startsWith(TOO_LONG);
}

function fenced(patch: string): string {
  const longest = Math.max(2, ...(patch.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}diff\n${patch.replace(/\n$/, "")}\n${fence}`;
}

/**
 * The changed files that the top .gitattributes calls generated. It is read from before the change, which therefore
 * cannot excuse itself from review.
 */
async function declaredGenerated(from: string, to: string): Promise<Set<string>> {
  const text = (await git.read(".gitattributes", { commit: from })) ?? "";
  const globs = text.split("\n").flatMap((line) => {
    const [, quoted, bare, attributes = ""] = /^(?:"([^"]+)"|([^\s#!]\S*))(\s.*)/.exec(line.trim()) ?? [];
    const [, unset, value = "true"] = /\s([-!])?linguist-generated(?:=(\S+))?(?!\S)/.exec(attributes) ?? [];
    const glob = quoted ?? bare ?? "";
    // Git refuses a path that leaves the repository.
    if (!attributes.includes("linguist-generated") || glob.split("/").includes("..")) return [];
    return unset || value === "false" ? `!${glob}` : glob;
  });
  return new Set(globs.length > 0 ? (await git.changes({ from, to, globs })).map(({ path }) => path) : []);
}

function markOf(path: string, declared: Set<string>): string | undefined {
  if (LOCKFILE.test(path)) return "lockfile";
  return declared.has(path) || GENERATED.test(path) ? "generated" : undefined;
}

function lineOf({ path, status, size, sizeBefore, mark }: ChangedFile & { mark?: string }): string {
  const sizes = { added: size, deleted: sizeBefore, modified: `${sizeBefore} to ${size}` };
  const name = /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
  return `- ${name}: ${status}, ${sizes[status]} bytes${mark ? ` (${mark})` : ""}`;
}
