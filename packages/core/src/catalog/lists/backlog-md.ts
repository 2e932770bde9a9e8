// The tasks folder of Backlog.md.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "yaml";
import { eachFile, filesOf } from "./folder.ts";
import { fieldOf, namesIn, settingsIn, withStatus } from "./front-matter.ts";
import { badBacklog, type Format, itemText, plain, type Task, textOf } from "./task.ts";

const FILE_NAME = /^\p{L}+-\d+(\.\d+)* - .*\.md$/iu;
const PRIORITIES = ["high", "medium", "", "low"];
/** Where the tool moves a task that is over. */
const PUT_AWAY = ["../completed", "../archive/tasks"];

export function isBacklogMd(folder: string): boolean {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names.some((name) => FILE_NAME.test(name) && /^id\s*:/im.test(textOf(join(folder, name))));
}

export const backlogMd: Format = {
  read(path, files) {
    const isOne = !statSync(path).isDirectory();
    const folder = isOne ? dirname(path) : path;
    const { paths, others } = filesOf(folder);
    const [done, last] = lastStatuses(folder);
    const all = eachFile(paths, files, ({ path: file, fields, body }) => {
      const [id, title, status = "", parent, priority = ""] = [
        "id",
        "title",
        "status",
        "parent_task_id",
        "priority",
      ].map((key) => fieldOf(fields, key));
      if (!id || !title) others.push({ name: basename(file), why: "it has no id and title" });
      const task: Task = {
        ...{ name: id ?? "", file, marks: [done], after: namesIn(fields, "dependencies"), ...settingsIn(fields) },
        text: itemText(title ?? "", ["", body.replace(/^<!-- [A-Z_:]+:(BEGIN|END) -->\n?/gm, "")]),
        isDone: [done, last].map(plain).includes(plain(status)),
      };
      const rank = PRIORITIES.indexOf(PRIORITIES.includes(plain(priority)) ? plain(priority) : "");
      return id && title ? [{ task, parent: parent && numberOf(parent), rank }] : [];
    }).flat();

    const names = new Map(all.map(({ task }) => [numberOf(task.name), task.name]));
    const stored = PUT_AWAY.map((one) => join(folder, one)).flatMap((one) => (existsSync(one) ? readdirSync(one) : []));
    const over = new Set(stored.map(numberOf));
    const open = Map.groupBy(
      all.filter(({ task }) => !task.isDone),
      ({ parent }) => parent,
    );
    const tasks = all
      .sort((a, b) => a.rank - b.rank)
      .map(({ task }) => ({
        ...task,
        after: task.after.flatMap((id) => names.get(numberOf(id)) ?? (over.has(numberOf(id)) ? [] : id)),
        holds: open.get(numberOf(task.name))?.map((child) => child.task.name),
        leftOut: isOne && task.file !== path ? "you gave the file of another task" : undefined,
      }));
    return { tasks, others: isOne ? [] : others };
  },
  tick: withStatus,
};

/** A project can change its prefix, and older tasks go on naming `task-8` for `BACK-08`. */
function numberOf(id: string): string {
  return /\d+(\.\d+)*/.exec(id)?.[0].split(".").map(Number).join(".") ?? plain(id);
}

/** A project names its own statuses, and the tool takes the last for finished. */
function lastStatuses(folder: string): [done: string, last: string] {
  const config = ["../config.yml", "../../backlog.config.yml"].map((one) => join(folder, one)).find(existsSync);
  try {
    const statuses = [config ? (parse(textOf(config), { schema: "failsafe" })?.statuses ?? []) : []].flat().map(String);
    const last = statuses.at(-1) ?? "Done";
    return [statuses.find((one) => plain(one) === "done") ?? last, last];
  } catch (error) {
    throw badBacklog(
      `${config}: ${(error as Error).message.split("\n")[0]}; mend it, since it says which tasks are done`,
    );
  }
}
