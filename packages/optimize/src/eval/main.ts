import { OptimizeError } from "../errors.ts";
import { type Item, loadItems } from "../workflow/items.ts";
import { requireSolvable } from "../workflow/ship-item.ts";
import { readCandidates } from "./candidates.ts";
import { compare, type Prepared, prepare } from "./compare.ts";
import { type Found, findTasks, REASONS } from "./find.ts";
import type { Arguments } from "./meta.ts";
import { makeFolder, saveTasks } from "./save.ts";
import { counted } from "./words.ts";

declare const args: Arguments;

const DEFAULT_TASKS = 20;

/** A resume would meet these again, since it keeps the options and what was read. So they end the run, and do not fail it. */
const FINAL = /^(bad-(option|items|call)|too-few-items|unknown-(workflow|prompt|model)|unpriced-model)$/;

/** The body of `workflows/eval.js`. */
export async function main(): Promise<object> {
  try {
    return await evaluate();
  } catch (error) {
    const { code = "", message } = error as { code?: string; message: string };
    if (isSpending || !FINAL.test(code)) throw error;
    return { status: "refused", code, reason: message, report: [] };
  }
}

let isSpending = false;

async function measured(contenders: Prepared[], tasks: Item[], search?: object): Promise<object> {
  isSpending = true;
  return { status: "measured", ...(search && { search }), ...(await compare(contenders, tasks)) };
}

async function evaluate(): Promise<object> {
  const { write, items, last, candidate } = args;
  if (write !== undefined && (items !== undefined || candidate))
    throw new OptimizeError("bad-option", "--write only finds tasks; compare them afterwards, with --items");
  if (items !== undefined && last !== undefined)
    throw new OptimizeError(
      "bad-option",
      "--last says how many tasks to find, and --items takes all that are saved; give one",
    );
  if (write !== undefined) return writeTasks(write);

  const contenders = [];
  for (const one of readCandidates(candidate)) contenders.push(await prepare(one));
  if (items !== undefined) {
    const tasks = await loadItems(items, unusable);
    await requireSolvable(tasks);
    return measured(contenders, tasks);
  }
  const found = await search(await settings());
  for (const line of searchLines(found)) log(line);
  return measured(contenders, found.tasks, figuresOf(found));
}

async function writeTasks(given: string): Promise<object> {
  const [folder, project] = [await makeFolder(given), await settings()];
  const found = await search(project);
  const kept = await saveTasks(folder, found.tasks, project.tests);
  const saved = [`saved in ${folder}`, ...kept.map((file) => `  ${file} was there, and is left as it is`)];
  return { status: "written", folder, search: figuresOf(found), report: [...searchLines(found), ...saved] };
}

async function search(project: Settings): Promise<Found> {
  const found = await findTasks(args.last ?? DEFAULT_TASKS, { ...project, check: args.check });
  if (found.tasks.length === 0) throw new OptimizeError("too-few-items", searchLines(found).join("\n"));
  return found;
}

function figuresOf({ tasks, commits, passedOver }: Found): object {
  return { tasks: tasks.map(({ name }) => name), commits, passedOver };
}

function searchLines({ tasks, commits, passedOver, shortage }: Found): string[] {
  const reasons = Object.entries(passedOver).sort(([, a], [, b]) => b - a);
  return [
    `found ${counted(tasks.length, "task")} in ${counted(commits, "commit")}, and passed over ${commits - tasks.length}`,
    ...reasons.map(([reason, count]) => `  ${count} ${REASONS[reason as keyof typeof REASONS]}`),
    ...(shortage ? [shortage] : []),
  ];
}

function unusable(count: number, items: Item[]): string | undefined {
  if (count === 0) return `${args.items} has no tasks; make some with workflows eval --write`;
  const unchecked = items.flatMap(({ name, check }) => (check ? [] : `${name}.md`));
  return unchecked[0] && `eval scores a task by its check, and these have none: ${unchecked.join(", ")}`;
}
