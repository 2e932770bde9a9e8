// A backlog's items are read before its run exists and are saved with it, so a resume or a worker needs no folder.

import { hash } from "node:crypto";
import type { Git } from "@workflows/git";
import type { JsonObject } from "../../base/json.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { subjectOf } from "../../base/subject.ts";
import { badUsage } from "../../catalog/arguments.ts";
import type { Meta } from "../../catalog/meta.ts";
import type { Settings } from "../../journal/entries.ts";
import { type IssueOptions, readLabelled } from "../publish/issue.ts";
import { markEarlier } from "./earlier-items.ts";
import { badBacklog, readFolder, type WrittenItem } from "./folder.ts";

interface Start extends IssueOptions {
  cwd: string;
  git: Git;
  repository: string;
  start: string;
  runsDir: string;
  warn(text: string): void;
}

const TRAILER = "Backlog-Item";
const MIN_SCORE = 0.5;

/** The argument in which a workflow takes a backlog, if it does. */
export function backlogArgument({ args }: Meta): string | undefined {
  return Object.keys(args).find((name) => args[name]?.type === "backlog");
}
/** Adds the items to the arguments of a new run, and the defaults of a backlog to its settings. Gives its title. */
export async function takeBacklog(
  name: string,
  args: JsonObject,
  settings: Settings,
  start: Start,
): Promise<string | undefined> {
  const { [name]: folder, issues } = args as Record<string, string | undefined>;
  if (args.items) return undefined;
  if (folder !== undefined && issues !== undefined) throw badUsage("give either a folder or --issues, not both");
  if (!(folder ?? issues)?.trim()) throw badUsage("missing folder; give the one with the items, or --issues <label>");
  const written = folder ? await readFolder(folder, start.cwd, start.warn) : await fromIssues(issues as string, start);
  const items = await identify(written, start);
  await markEarlier(items, start);
  args.items = items as unknown as JsonObject[];
  settings.minScore ??= MIN_SCORE;
  return `${items.length} ${items.length === 1 ? "item" : "items"} ${folder ? `from ${folder}` : `labelled ${issues}`}`;
}

/** Anyone may have written an issue, so it has no front matter, which could name a command. */
async function fromIssues(label: string, options: IssueOptions): Promise<WrittenItem[]> {
  const issues = await readLabelled(label, options);
  if (issues.length === 0) throw badBacklog(`no open issue has the label ${label}, so the backlog is empty`);
  return issues.map(({ number, url, text }) => ({ name: `issue-${number}`, text, after: [], issue: { number, url } }));
}

/** A file is known by what it asks for, so that it may be renamed, and its name be used again. */
async function identify(written: WrittenItem[], { git, repository, start }: Start): Promise<BacklogItem[]> {
  const keys = written.map(({ issue, text, dir }) => issue?.url ?? `${dir ?? ""}\n${text.replace(/\s+/g, " ")}`);
  const shipped = await git.trailerValues(repository, start, TRAILER);
  const items: BacklogItem[] = [];
  for (const [index, item] of written.entries()) {
    const { name, text, dir, after } = item;
    const key = keys[index] as string;
    const id = hash("sha256", keys.indexOf(key) === index ? key : `${name}\n${key}`).slice(0, 16);
    const shippedAs = shipped.get(id);
    // An earlier item may make the folder.
    if (dir && !shippedAs && after.length === 0 && !(await git.hasFolder(repository, start, dir))) {
      throw badBacklog(`the dir of ${name} is ${dir}, which the base lacks; name a folder that is committed there`);
    }
    items.push({ ...item, subject: subjectOf(text) || name, id, trailers: { [TRAILER]: id }, shippedAs });
  }
  return items;
}
