// From a list as people keep it to the items of tonight's run.

import { dirname, relative, resolve } from "node:path";
import type { Git } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { LIMITS, megabytes } from "../../base/limits.ts";
import { hash } from "../../base/on-demand.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { subjectOf } from "../../base/subject.ts";
import { listed } from "../../base/text.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { type FormatName, readBacklog } from "../../catalog/lists/read.ts";
import { badBacklog, type LeftOut, type Listing, plain, type Task } from "../../catalog/lists/task.ts";
import { commandOf } from "../actions.ts";
import { readAllFacts } from "../all-facts.ts";
import { type IssueOptions, readLabelled } from "../publish/issue.ts";
import { type Brought, filesFor, type Place } from "./attachments.ts";
import { markEarlier } from "./earlier-items.ts";
import { type Estimate, estimateOf } from "./estimate.ts";
import { inOrder, openTasks, picked } from "./select.ts";
import { ticksFor } from "./ticks.ts";

export interface Start extends Place, Omit<IssueOptions, "cwd"> {
  git: Git;
  runsDir: string;
}

/** The arguments of a backlog that say what it takes. */
export interface Wish {
  list?: string;
  issues?: string;
  format?: string;
  only?: string;
  again?: boolean;
  marksDone?: boolean;
  /** Each item is to be merged by a pull request of its own. */
  areProposedApart?: boolean;
}

export interface Taken {
  format: FormatName | "issues";
  items: BacklogItem[];
  /** The files that each item brings. */
  files: Brought[];
  finished: number;
  leftOut: LeftOut[];
  warnings: string[];
  estimate?: Estimate;
}

const TRAILER = "Backlog-Item";

export function isDue({ shippedAs, earlier }: BacklogItem): boolean {
  return !shippedAs && !earlier;
}

/** How many are due, and come after none that waits. */
export function countStarting(items: BacklogItem[]): number {
  const waiting = new Set<string>();
  for (const item of inOrder(items)) {
    const waits = isDue(item) ? item.after.some((one) => waiting.has(one)) : !item.shippedAs && !item.earlier?.isDone;
    if (waits) waiting.add(item.name);
  }
  return items.filter((item) => isDue(item) && !waiting.has(item.name)).length;
}

export async function take(wish: Wish, start: Start): Promise<Taken> {
  const { list, issues, only } = wish;
  if (list !== undefined && issues !== undefined) throw badUsage("give either a folder or --issues, not both");
  if (!(list ?? issues)?.trim())
    throw badUsage("missing folder or file; give the one with the items, or --issues <label>");
  if (!list && wish.marksDone)
    throw badUsage("--mark-done is for a list in a file; --pr closes an issue when it is merged");
  const listing = list ? readBacklog(list, start.cwd, wish.format) : await fromIssues(issues as string, start);
  const { tasks, format, others = [], warnings = [] } = listing;
  const { open, leftOut: notOpen } = openTasks(tasks);
  const finished = tasks.filter(({ isDone }) => isDone).length;

  const { all: facts } = readAllFacts(start.runsDir);
  let items = await identify(open, start);
  const source = list && resolve(start.cwd, list);
  const ready = await markEarlier(items, facts, { ...start, again: wish.again, source });
  if (only !== undefined) {
    const isNamed = (name: string) => (one: { name: string }) => plain(one.name) === plain(name);
    const whyNot = (name: string): string | undefined =>
      tasks.find(isNamed(name))?.isDone ? "that is finished" : notOpen.find(isNamed(name))?.why;
    items = picked(items, only, { isMet: (item) => !isDue(item), whyNot });
  }
  const due = items.filter(isDue);
  refuseTooMuch(items);
  for (const [run, twice] of Map.groupBy(due, ({ name }) => ready.get(name))) {
    const land = run && commandOf({ kind: "land", runs: [run], purpose: "" }, { cwd: start.cwd, short: true });
    const names = listed(twice.map(({ name }) => name));
    if (land) warnings.push(`an earlier run has shipped ${names}; to avoid paying for that again, first run: ${land}`);
  }
  for (const { name, dir, after } of due) {
    // An earlier item may make the folder.
    if (dir && after.length === 0 && !(await start.git.hasFolder(start.repository, start.start, dir)))
      throw badBacklog(`the dir of ${name} is ${dir}, which the base lacks; name a folder that is committed there`);
  }

  const byName = new Map(open.map((task) => [task.name, task]));
  const written = items.map((item) => ({ ...(byName.get(item.name) as Task), ...(!isDue(item) && { text: "" }) }));
  const inVain: LeftOut[] = [];
  const files = await filesFor(written, start, inVain);
  if (wish.marksDone && format !== "issues") warnings.push(...(await addTicks(items, written, format, wish, start)));
  // A file beside the items that one of them brings is not left out, and neither is its folder.
  const brought = files.flatMap((one) =>
    [...one.keys()].map((file) => relative("path" in listing ? listing.path : "", file)),
  );
  const isBrought = ({ name }: LeftOut): boolean =>
    brought.some((file) => file === name || `${dirname(file)}/` === name);
  const leftOut = [...(only === undefined ? [...notOpen, ...others.filter((one) => !isBrought(one))] : []), ...inVain];
  return {
    format,
    items,
    files,
    finished,
    leftOut,
    warnings,
    estimate: estimateOf(facts, start.repository, countStarting(items)),
  };
}

/** Anyone may have written an issue, so it has no front matter, which could name a command. */
async function fromIssues(label: string, options: IssueOptions): Promise<Listing & { format: "issues" }> {
  const issues = await readLabelled(label, options);
  if (issues.length === 0) throw badBacklog(`no open issue has the label ${label}, so the backlog is empty`);
  const tasks = issues.map(({ number, url, text }) => ({
    name: `issue-${number}`,
    text,
    after: [],
    issue: { number, url },
  }));
  return { format: "issues", tasks };
}

/** A task is known by what it asks for, so that it may be renamed, and its name be used again. */
async function identify(tasks: Task[], { git, repository, start }: Start): Promise<BacklogItem[]> {
  const shipped = await git.trailerValues(repository, start, TRAILER);
  const seen = new Set<string>();
  const idOf = (key: string): string => hash("sha256", key).slice(0, 16);
  return tasks.map(({ name, subject, text, key: own = text, after, check, rounds, dir, quick, issue }) => {
    const key = issue?.url ?? `${dir ?? ""}\n${own.replace(/\s+/g, " ")}`;
    const id = idOf(seen.has(idOf(key)) ? `${name}\n${key}` : key);
    seen.add(id);
    const item = { name, subject: subject ?? (subjectOf(text) || name), text, after, check, rounds, dir, quick, issue };
    return { ...item, id, trailers: { [TRAILER]: id }, shippedAs: shipped.get(id) };
  });
}

function refuseTooMuch(items: BacklogItem[]): void {
  const bytes = items.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  const problem =
    (items.length > LIMITS.backlogItems && `${items.length} open items are over the limit of ${LIMITS.backlogItems}`) ||
    (bytes > LIMITS.textBytes && `the open items are over the limit of ${megabytes(LIMITS.textBytes)} together`);
  if (problem) throw new WorkflowError("too-large", `${problem}; pick some with --only`);
}

/** Gives the warnings. */
async function addTicks(
  items: BacklogItem[],
  tasks: Task[],
  format: FormatName,
  wish: Wish,
  start: Start,
): Promise<string[]> {
  const ticks = await ticksFor(tasks, format, start);
  const taken = new Map<string, BacklogItem>();
  for (const [index, item] of items.entries()) {
    const found = isDue(item) ? ticks[index] : undefined;
    if (!found) continue;
    const { tick, lines } = found;
    item.tick = tick;
    const near = [lines[0] - 1, lines[1] + 1].map((line) => taken.get(`${tick.file} ${line}`));
    const other = near.find((one) => one && !item.after.includes(one.name) && !one.after.includes(item.name));
    if (other && wish.areProposedApart) {
      const problem = `${other.name} and ${item.name} would tick off neighbouring lines of ${tick.file}, which GitHub cannot merge`;
      throw badUsage(`${problem}; leave out --separate for one pull request, or leave out --mark-done`);
    }
    for (const line of lines) taken.set(`${tick.file} ${line}`, item);
  }
  const lacking = items.filter((item) => isDue(item) && !item.tick).map(({ name }) => name);
  const remedy = "commit the list first if you want that";
  return lacking.length > 0 ? [`the base has no open task to tick off for ${listed(lacking)}; ${remedy}`] : [];
}
