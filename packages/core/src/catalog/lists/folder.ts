// A folder in which each Markdown file is a task.
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { describeError } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { subjectOf } from "../../base/subject.ts";
import { listed } from "../../base/text.ts";
import { fieldOf, namesIn, readFields, SETTINGS, settingsIn, withStatus } from "./front-matter.ts";
import { badBacklog, type Files, type Format, itemText, type LeftOut, plain, type Task, textOf } from "./task.ts";

const KEYS = ["after", ...SETTINGS, "title", "status"];
const FINISHED = /^(done|closed|completed?|finished|cancell?ed)$/i;

export interface TaskFile {
  name: string;
  path: string;
  fields: JsonObject;
  body: string;
}

/** In the order of their names, in which 2 comes before 10. */
export function filesOf(folder: string): { paths: string[]; others: LeftOut[] } {
  const names = readdirSync(folder).filter((name) => !name.startsWith(".") && !/^readme(\.\w+)?$/i.test(name));
  const [paths, others]: [string[], LeftOut[]] = [[], []];
  for (const name of names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }))) {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      if (/\.md$/i.test(name)) paths.push(path);
      else others.push({ name, why: "it is no .md file" });
      continue;
    }
    const inner = readdirSync(path).filter((one) => /\.md$/i.test(one));
    for (const one of inner.length > 0 ? inner : [""])
      others.push({ name: `${name}/${one}`, why: "subfolders are not read" });
  }
  return { paths, others };
}

/** `use` may throw what is wrong with a file, which is then named. */
export function eachFile<T>(paths: string[], files: Files, use: (file: TaskFile) => T): T[] {
  files.expect(paths);
  return paths.map((path) => {
    const text = textOf(path);
    try {
      return use({ name: basename(path).slice(0, -3), path, ...readFields(text) });
    } catch (error) {
      throw badBacklog(`${path}: ${describeError(error).message}`);
    }
  });
}

export const folder: Format = {
  read(path, files) {
    const { paths, others } = filesOf(path);
    if (paths.length === 0)
      throw badBacklog(`${path} has no .md file, so the backlog is empty; write one for each item`);
    const names = paths.map((one) => basename(one).slice(0, -3));
    const findNames = namesAmong(names);
    const unknown = new Set<string>();
    const tasks = eachFile(paths, files, ({ name, path: file, fields, body }): Task => {
      const title = fieldOf(fields, "title");
      if (!body && !title) throw new Error("the item has no text; write it, or remove the file");
      for (const key of Object.keys(fields)) if (!KEYS.includes(key)) unknown.add(key);
      return {
        ...{
          name,
          file,
          marks: ["done"],
          isDone: FINISHED.test(fieldOf(fields, "status") ?? ""),
          ...settingsIn(fields),
        },
        ...{ text: title && subjectOf(body) !== title ? itemText(title, ["", body]) : body, key: body || title },
        after: [...new Set(namesIn(fields, "after").flatMap(findNames))],
      };
    });
    const warning = `these keys in the items' front matter are ignored: ${listed([...unknown])}; the keys are ${KEYS.join(", ")}`;
    return { tasks, others, warnings: unknown.size > 0 ? [warning] : [] };
  },
  tick: withStatus,
};

/** Gives the names that an entry of `after` means. */
function namesAmong(names: string[]): (entry: string) => string[] {
  const [exact, loose] = [new Set(names), new Map(names.toReversed().map((name) => [plain(name), name]))];
  function find(written: string): string | undefined {
    const wanted = [written.trim(), written.trim().replace(/^\.\/|\.md$/gi, "")];
    return wanted.find((one) => exact.has(one)) ?? wanted.map((one) => loose.get(plain(one))).find(Boolean);
  }
  return (entry) =>
    (find(entry) ? [entry] : entry.split(",").filter((part) => part.trim())).map((written) => {
      const name = find(written);
      if (name !== undefined) return name;
      const known = names.length > 20 ? "another .md file in the folder" : `one of ${names.join(", ")}`;
      throw new Error(`after names the unknown item ${JSON.stringify(written.trim())}; name ${known}`);
    });
}
