// An item brings the files that it points to, where its agents' checkout would lack them or could not show them.

import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileStates, type GitOptions } from "@workflows/git";
import { ATTACHED_IN } from "../../base/attached.ts";
import { imageOf } from "../../base/images.ts";
import { LIMITS, megabytes } from "../../base/limits.ts";
import { hash } from "../../base/on-demand.ts";
import { contains } from "../../base/real-path.ts";
import type { Attachment, BacklogItem } from "../../base/script-api/runs.ts";
import { markdown } from "../../catalog/lists/boxes.ts";
import type { LeftOut, Task } from "../../catalog/lists/task.ts";

export interface Place extends GitOptions {
  repository: string;
  start: string;
  /** Where the user stands. */
  cwd: string;
}

/** By the real path of the file. */
export type Brought = Map<string, { path: string; bytes: number }>;

const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
const PATH = /`([^`\n]{1,200})`|["“']([^"”'\n]{1,200}\.\w+)["”']|[\p{L}\p{M}\p{N}_./@~+-]{1,200}\.[\p{L}\d]{1,8}/gu;
/** Never a prompt's business, whoever names it. */
const PRIVATE = /(^|\/)(\.git\/|\.env(\.|$))/;
const SEARCHED_CHARS = 100_000;
/** A longer text is for the agents to open. */
const QUOTED_BYTES = 24_000;
const MOST_FILES = 20;

/** `leftOut` gains the files that an item points to in vain. */
export async function filesFor(tasks: Task[], place: Place, leftOut: LeftOut[]): Promise<Brought[]> {
  const top = realpathSync(place.repository);
  const named = tasks.map((task) => namedBy(task, top, place.cwd));
  const inside = [...new Set(named.flatMap((one) => [...one.keys()]))].filter((file) => contains(top, file));
  const states = await fileStates(
    top,
    place.start,
    inside.map((file) => relative(top, file)),
    place,
  );
  let total = 0;
  const counted = new Set<string>();
  return tasks.map(({ name, file: own = "" }, index) => {
    const brought: Brought = new Map();
    for (const [file, path] of named[index] ?? []) {
      const [isInside, bytes] = [contains(top, file), statSync(file).size];
      const way = relative(isInside ? top : realpathSync(dirname(own)), file);
      const state = isInside ? states.get(way) : "uncommitted";
      if (state === "committed" && !IMAGE.test(file)) continue;
      const why =
        (!isInside && /^\.|\/\./.test(way) && "it is outside the repository and the item's folder, or hidden there") ||
        (state === "ignored" && "Git ignores it") ||
        (PRIVATE.test(way) && "it may hold secrets") ||
        (brought.size >= MOST_FILES && `an item brings at most ${MOST_FILES} files`) ||
        (!counted.has(file) &&
          total + bytes > LIMITS.backlogBytes &&
          `the files would pass ${megabytes(LIMITS.backlogBytes)}`);
      if (why) leftOut.push({ name: `${path} of ${name}`, why });
      if (why) continue;
      total += counted.has(file) ? 0 : bytes;
      counted.add(file);
      brought.set(file, { path, bytes });
    }
    return brought;
  });
}

/** The files that exist, by their real paths, each as the text writes it. An issue has no `file`, and names none. */
function namedBy({ text, file, dir = "" }: Task, top: string, cwd: string): Map<string, string> {
  const found = new Map<string, string>();
  if (!file) return found;
  const start = text.slice(0, SEARCHED_CHARS);
  const tokens = markdown.parse(start, {}).flatMap((token) => token.children ?? []);
  const links = tokens.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  const words = Array.from(start.matchAll(PATH), ([bare, code, quoted]) => code ?? quoted ?? bare);
  for (const written of new Set([...links.map((link) => markdown.normalizeLinkText(String(link))), ...words])) {
    const path = written.replace(/#.*|:\d+(:\d+)?$/, "");
    const real = [dirname(file), join(top, dir), top, cwd].map((folder) => fileAt(resolve(folder, path))).find(Boolean);
    if (real && real !== realpathSync(file) && !found.has(real)) found.set(real, path);
  }
  return found;
}

function fileAt(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined; // Most words are no path at all.
  }
}

/** A short text travels in the item. Any other file is copied into the run's folder, which its agents can read. */
export function attach(all: Brought[], runDir: string): Attachment[][] {
  const copies = new Map<string, Omit<Attachment, "path">>();
  function copyOf(file: string): Omit<Attachment, "path"> {
    const content = readFileSync(file);
    const copy = join(runDir, ATTACHED_IN, hash("sha256", content).slice(0, 12), basename(file));
    mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    writeFileSync(copy, content);
    return { copy: relative(dirname(runDir), copy), isImage: imageOf(content) !== undefined };
  }
  let quotedInAll = 0;
  return all.map((brought) => {
    let quoted = 0;
    return [...brought].map(([file, { path, bytes }]) => {
      const fits = quoted + bytes <= QUOTED_BYTES && quotedInAll + bytes <= LIMITS.textBytes;
      const content = fits && !IMAGE.test(file) ? readFileSync(file) : undefined;
      if (content && !content.includes(0)) {
        [quoted, quotedInAll] = [quoted + bytes, quotedInAll + bytes];
        return { path, text: new TextDecoder().decode(content).replace(/\r\n?/g, "\n") };
      }
      if (!copies.has(file)) copies.set(file, copyOf(file));
      return { path, ...copies.get(file) };
    });
  });
}

/** A run that continues another takes its own copies, since the earlier run may be deleted. */
export function takeOver(items: BacklogItem[], runDir: string): void {
  const runsDir = dirname(runDir);
  for (const one of items.flatMap(({ attachments = [] }) => attachments)) {
    if (!one.copy || !existsSync(join(runsDir, one.copy))) continue;
    const own = join(runDir, one.copy.slice(one.copy.indexOf("/")));
    mkdirSync(dirname(own), { recursive: true, mode: 0o700 });
    if (!existsSync(own)) cpSync(join(runsDir, one.copy), own);
    one.copy = relative(runsDir, own);
  }
}
