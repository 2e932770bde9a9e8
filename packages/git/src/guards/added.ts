import { createReadStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defaultExec, type GitOptions } from "../base/exec.ts";
import { exists } from "../base/files.ts";
import { Runner } from "../base/runner.ts";
import { copiedPaths, type Place, quietly } from "../checkouts/place.ts";
import { lfsPath, lfsStore, pointerIds } from "../transfer/lfs.ts";

/** Where something was found: in a file, or in the message of a commit. */
export type AddedText = { line: number } & ({ path: string } | { commit: string });

export interface AddedSearch<T> {
  /** The top level of a checkout. */
  path: string;
  /** A commit or a tree. What its files hold already does not count as added. The default is where the remote's commits end. */
  from?: string;
  /** A tree, or a commit with every commit that leads to it. */
  to: string;
  /** Leaves out the commits that this remote had when it was last fetched. */
  remote?: string;
  find(text: string): T[];
}

/** A file, a part of a large one that starts after `before` lines, or the message of the commit `id`. */
type Text = { id: string; path: string; text: string; before?: number };

/** How much is read at once. */
const BATCH_BYTES = 32 * 1024 * 1024;
/** The parts of a larger file overlap by more than any secret is long. */
const OVERLAP_CHARS = 16 * 1024;

/** Searches the files and commit messages that `to` has and `from` lacks, binary ones and those in Git LFS too. */
export async function findAdded<T extends { value: string }>(
  search: AddedSearch<T>,
  { exec = defaultExec, signal }: GitOptions = {},
): Promise<(T & AddedText)[]> {
  const place: Place = { path: search.path, run: new Runner(exec, signal) };
  const [to, from] = await place.run.resolve(place.path, [search.to, search.from ?? ""]);
  const pushed = search.remote ? [`--remotes=${search.remote}`] : [];
  const list = (...args: string[]): Promise<string> => quietly(place, ["rev-list", ...args, ...pushed, "--"]);
  const base = from ?? /^-(\w+)/m.exec(await list("--boundary", String(to), "--not"))?.[1];
  const listed = await list("--objects", String(to), "--not", ...(base ? [base, `${base}^{tree}`] : []));
  const found: (T & AddedText)[] = [];
  for await (const { id, path, text, before = 0 } of textsOf(place, listed)) {
    const all = search.find(text);
    const old = base ? await heldBy(place, base, all) : [];
    for (const one of all.filter((one) => !old.includes(one))) {
      const line = before + text.slice(0, Math.max(0, text.indexOf(one.value))).split("\n").length;
      found.push({ ...one, line, ...(path ? { path } : { commit: id }) });
    }
  }
  return found;
}

/** The files that `.worktreeinclude` brought into a worktree, relative to its top. */
export async function copiedFiles(path: string): Promise<string[]> {
  return (await copiedPaths({ path, run: new Runner(defaultExec, undefined) })).split("\0").filter(Boolean);
}

async function* textsOf(place: Place, listed: string): AsyncGenerator<Text> {
  if (!listed) return;
  const format = "--batch-check=%(objecttype) %(objectsize) %(objectname) %(rest)";
  const batches: { id: string; path: string }[][] = [];
  let room = 0;
  for (const row of (await quietly(place, ["cat-file", format], { input: `${listed}\n` })).split("\n")) {
    const [, size, id = "", path = ""] = /^(?:blob|commit|tag) (\d+) (\w+) (.*)$/s.exec(row) ?? [];
    if (Number(size) > BATCH_BYTES) yield* largeBlob(place, { id, path });
    if (!(Number(size) <= BATCH_BYTES)) continue;
    if (Number(size) >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    room -= Number(size);
    batches.at(-1)?.push({ id, path });
  }
  // Sizes are in bytes, and we get text, so each object starts with a line that no file has.
  const divider = crypto.randomUUID();
  for (const batch of batches) {
    const input = batch.map(({ id }) => `${id}\n`).join("");
    const texts = (await quietly(place, ["cat-file", `--batch=${divider}`], { input })).split(`${divider}\n`).slice(1);
    for (const [index, object] of batch.entries()) {
      const text = texts[index] ?? "";
      yield { ...object, text: object.path ? text : text.slice(text.indexOf("\n\n") + 2) };
      for (const id of text.startsWith("version https://") ? pointerIds(text) : []) {
        const file = lfsPath(await lfsStore(place.run, place.path), id);
        // One that was never here cannot be uploaded from here.
        if (await exists(file)) yield* partsOf(file, object);
      }
    }
  }
}

async function* largeBlob({ run, path }: Place, object: Omit<Text, "text">): AsyncGenerator<Text> {
  const folder = await mkdtemp(join(tmpdir(), "workflows-blob-"));
  try {
    await run.redirected(path, `cat-file blob ${object.id} >"$1"`, join(folder, "blob"));
    yield* partsOf(join(folder, "blob"), object);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function* partsOf(file: string, object: Omit<Text, "text">): AsyncGenerator<Text> {
  let [text, before] = ["", 0];
  for await (const chunk of createReadStream(file, { encoding: "utf8", highWaterMark: BATCH_BYTES / 4 })) {
    before += text.slice(0, -OVERLAP_CHARS).split("\n").length - 1;
    text = text.slice(-OVERLAP_CHARS) + chunk;
    yield { ...object, text, before };
  }
}

/** Those whose value stands in a file of a commit. */
export function committedAlready<T extends { value: string }>(path: string, commit: string, all: T[]): Promise<T[]> {
  return heldBy({ path, run: new Runner(defaultExec, undefined) }, commit, all);
}

/** The values go by stdin, where other users of the machine cannot see them. */
async function heldBy<T extends { value: string }>(place: Place, tree: string, all: T[]): Promise<T[]> {
  if (all.length === 0) return [];
  const lineOf = ({ value }: T): string => value.split(/\r?\n/).reduce((a, b) => (b.length > a.length ? b : a));
  const plain = ["--no-color", "--no-line-number", "--no-column", "-h", "--text", "--only-matching"];
  const input = all.map((one) => `${lineOf(one)}\n`).join("");
  const found = await quietly(place, ["grep", ...plain, "-F", "-f", "-", tree, "--"], { input, allow: [1] });
  return all.filter((one) => found.includes(lineOf(one)));
}
