// Reads a folder of work items.

import { statSync } from "node:fs";
import { isAbsolute, posix, relative, resolve } from "node:path";
import { describeError, WorkflowError } from "../../base/errors.ts";
import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { filesIn, readTextFile } from "../../catalog/folders.ts";
import { splitFrontmatter } from "../../catalog/frontmatter.ts";

/** An item as its source has it. */
export type WrittenItem = Omit<BacklogItem, "subject" | "id">;
const KEYS = ["after", "check", "rounds", "dir", "quick"];

export function badBacklog(message: string): WorkflowError {
  return new WorkflowError("bad-backlog", message);
}

/** In the order of their names, in which 2 comes before 10. */
export async function readFolder(given: string, cwd: string, warn: (text: string) => void): Promise<WrittenItem[]> {
  const folder = resolve(cwd, given);
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) throw badBacklog(`there is no folder ${folder}; check the path`);
  if (!stats.isDirectory())
    throw badBacklog(`${given} is no folder; give the folder of the items, or use ship for one`);
  const files = filesIn(folder, ".md")
    .filter(([, path]) => !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  if (files.length === 0)
    throw badBacklog(`${folder} has no .md file, so the backlog is empty; write one for each item`);

  const names = files.map(([name]) => name);
  const items: WrittenItem[] = [];
  for (const [name, path] of files) {
    const file = relative(cwd, path);
    const text = readTextFile(path, file);
    try {
      if (items.some((item) => item.name === name)) throw new Error("another file has that name; rename one");
      items.push({ name, ...(await parse(text, names, (problem) => warn(`${file}: ${problem}`))) });
    } catch (error) {
      throw badBacklog(`${file}: ${describeError(error).message}`);
    }
  }
  refuseCycle(items);
  return items;
}

async function parse(text: string, names: string[], warn: (text: string) => void): Promise<Omit<WrittenItem, "name">> {
  const { frontmatter, body } = splitFrontmatter(text);
  if (frontmatter === undefined && /^---[ \t]*\n\s*\w+:/.test(body))
    throw new Error("its front matter needs a closing --- line");
  if (!body) throw new Error("the item has no text; write it, or remove the file");
  if (body.includes("\0")) throw new Error("it has NUL bytes; save it as UTF-8 text");
  const fields = frontmatter ? await readFields(frontmatter) : {};
  const unknown = Object.keys(fields).filter((key) => !KEYS.includes(key));
  if (unknown.length > 0) warn(`${unknown.join(", ")} in its front matter is ignored; the keys are ${KEYS.join(", ")}`);

  const [check, rounds, dir, quick] = ["check", "rounds", "dir", "quick"].map((key) => {
    const value = fields[key] ?? "";
    if (typeof value !== "string") throw new Error(`${key} must be one value; put it in quotes`);
    return value.trim() || undefined;
  });
  if (rounds && !/^0*[1-9]\d{0,8}$/.test(rounds)) throw new Error(`rounds must be a positive integer, not ${rounds}`);
  if (quick && !/^(true|yes|false|no)$/i.test(quick)) throw new Error(`quick must be true or false, not ${quick}`);
  return {
    text: body,
    after: [...new Set([fields.after ?? []].flat().flatMap((entry) => findNames(entry, names)))],
    check,
    rounds: rounds ? Number(rounds) : undefined,
    dir: dir && readDir(dir),
    quick: quick ? /^[ty]/i.test(quick) : undefined,
  };
}

async function readFields(frontmatter: string): Promise<JsonObject> {
  const { parseDocument } = await import("yaml");
  const document = parseDocument(frontmatter, { schema: "failsafe" });
  // YAML takes the `!` of `check: ! grep x` for a tag, and would leave the opposite command.
  const tagged = /^\s*check\s*:\s*[!&]/im.test(frontmatter);
  const problem = document.errors[0]?.message.split("\n")[0] ?? (tagged && "the check starts with a YAML sign");
  if (problem) throw new Error(`its front matter is not valid (${problem.replace(/:$/, "")}); put the value in quotes`);
  const given: unknown = document.toJS() ?? {};
  if (!isObject(given)) throw new Error("its front matter must be lines such as after: [other-item]");
  return Object.fromEntries(Object.entries(given).map(([key, value]) => [key.toLowerCase(), value]));
}

function findNames(entry: Json, names: string[]): string[] {
  if (typeof entry !== "string") throw new Error("after must be a list of file names, such as [first, second]");
  const plain = (name: string): string => name.normalize().toLowerCase();
  function find(written: string): string | undefined {
    const wanted = [written.trim(), written.trim().replace(/^\.\/|\.md$/gi, "")];
    return names.find((name) => wanted.includes(name)) ?? names.find((name) => wanted.map(plain).includes(plain(name)));
  }
  return (find(entry) ? [entry] : entry.split(",").filter((part) => part.trim())).map((written) => {
    const name = find(written);
    if (name !== undefined) return name;
    const known = names.length > 20 ? "another .md file in the folder" : `one of ${names.join(", ")}`;
    throw new Error(`after names the unknown item ${JSON.stringify(written.trim())}; name ${known}`);
  });
}

/** The top of the repository is the empty text. */
function readDir(given: string): string {
  const dir = posix.join(given, ".").replace(/\/$|^\.$/, "");
  if (!isAbsolute(given) && !/^\.\.(\/|$)/.test(dir)) return dir;
  throw new Error(`dir must be a folder inside the repository, from its top, not ${given}`);
}

function refuseCycle(items: WrittenItem[]): void {
  const after = new Map(items.map((item) => [item.name, item.after]));
  const sound = new Set<string>();
  function visit(name: string, path: string[]): void {
    if (path.includes(name)) {
      const cycle = [...path.slice(path.indexOf(name)), name].join(" after ");
      throw badBacklog(`the items form a cycle, ${cycle}; take one of these out of its after list`);
    }
    if (sound.has(name)) return;
    for (const other of after.get(name) ?? []) visit(other, [...path, name]);
    sound.add(name);
  }
  for (const { name } of items) visit(name, []);
}
