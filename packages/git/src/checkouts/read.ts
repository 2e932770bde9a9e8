import { lstat, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ifPresent } from "../base/files.ts";
import type { Range } from "./changes.ts";
import { idsOf, listQuietly, type Place, quietly, withTrees } from "./place.ts";

export interface Status {
  /** The top level of the checkout. */
  root: string;
  /** `null` when HEAD is detached. */
  branch: string | null;
  /** `null` before the first commit. */
  head: string | null;
  /** The paths with uncommitted changes. An untracked folder is one path. */
  files: string[];
}

export interface LoggedCommit {
  commit: string;
  parent: string;
  subject: string;
  body: string;
}

const UNQUOTED = { config: { "core.quotePath": "false" } };

export async function status(place: Place): Promise<Status> {
  const format = ["--porcelain=v2", "--branch", "--no-ahead-behind", "-z", "--untracked-files=normal", "--no-renames"];
  const entries = await listQuietly(place, ["status", ...format, "--ignore-submodules=none"]);
  const header = (name: string): string | null =>
    entries
      .find((entry) => entry.startsWith(`# branch.${name} `))
      ?.replace(/^\S+ \S+ (\((initial|detached)\)$)?/, "") || null;
  const files = entries.flatMap((entry) => /^(?:\? |1 (?:\S+ ){7}|u (?:\S+ ){9})(.*)$/s.exec(entry)?.[1] ?? []);
  return { root: place.path, branch: header("head"), head: header("oid"), files };
}

/** The patch, or with `file` the path at which it was written. */
export async function diff(place: Place, { from, to, file }: Range & { file?: string }): Promise<string> {
  if (file !== undefined) await mkdir(dirname(file), { recursive: true });
  const args = ["diff-tree", "-p", "-M", ...(file === undefined ? [] : [`--output=${file}`])];
  const patch = await withTrees(place, { from, to }, (trees) => quietly(place, [...args, ...trees], UNQUOTED));
  return file ?? patch;
}

/** The patch between two folders below `place`, which need not be in a repository. */
export async function compareFolders({ run, path }: Place, { from, to }: Range): Promise<string> {
  const options = ["--no-index", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "--text"];
  const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const patch = await run.git(path, ["diff", ...options, "--", from, to], { env, allow: [1] });
  return patch && `${patch}\n`;
}

/** The text of a file in a commit, or `null` when it has no such file of at most `maxBytes`. */
export async function readFileAt(place: Place, commit: string, path: string, maxBytes: number): Promise<string | null> {
  if (/\p{Cc}|^\.\.?\//u.test(path)) return null;
  const [tree] = await idsOf(place, "tree", [commit]);
  const [id = "", type, size] = (
    await quietly(place, ["cat-file", "--batch-check"], { input: `${tree}:${path}\n` })
  ).split(" ");
  if (type !== "blob" || !(Number(size) <= maxBytes)) return null;
  return (await place.run.attempt(place.path, ["cat-file", "blob", id])).stdout;
}

/** Newest first, without merges. */
export async function log(
  place: Place,
  given: { from?: string; to: string; max: number; paths?: string[] },
): Promise<LoggedCommit[]> {
  const [to, ...from] = await idsOf(place, "commit", [given.to, ...(given.from ? [given.from] : [])]);
  const options = ["-z", "--no-merges", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%P%n%s%n%b"];
  const paths = (given.paths ?? []).map((path) => `:(top,literal)${path}`);
  const range = [`--max-count=${given.max}`, to, "--not", ...from];
  const entries = await listQuietly(place, ["log", ...options, ...range, "--", ...paths]);
  return entries.map((entry) => {
    const [commit = "", parent = "", subject = "", ...body] = entry.split("\n");
    return { commit, parent, subject, body: body.join("\n").trim() };
  });
}

/** The ignored files that were written after a time, in milliseconds since 1970. */
export async function ignoredSince(place: Place, time: number): Promise<string[]> {
  const written: string[] = [];
  for (const path of await listQuietly(place, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard"])) {
    // An installer may keep a file's time of modification, but it cannot set this one.
    if (((await ifPresent(lstat(join(place.path, path))))?.ctimeMs ?? 0) >= time) written.push(path);
  }
  return written;
}
