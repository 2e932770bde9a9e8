// Which tasks of a list are tonight's items.
import { listed } from "../../base/text.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { badBacklog, type LeftOut, plain, type Task } from "../../catalog/lists/task.ts";

/** The open tasks that can be done, each after only others among them. */
export function openTasks(tasks: Task[]): { open: Task[]; leftOut: LeftOut[] } {
  const byName = new Map<string, Task>();
  for (const task of tasks) {
    const twin = byName.get(task.name);
    if (twin && !(twin.isDone && task.isDone))
      throw badBacklog(
        `two tasks have the name ${task.name}, in ${[...new Set([twin.file, task.file])].join(" and ")}; rename one`,
      );
    byName.set(task.name, task);
  }

  function needs({ name, after }: Task): string[] {
    const met = new Set(after);
    for (const one of met) {
      const { isDone, holds, after: further = [] } = byName.get(one) ?? {};
      for (const next of holds && !isDone ? [...holds, ...further] : []) met.add(next);
    }
    const isWork = (task?: Task): boolean => !task?.isDone && !task?.holds;
    return [...met].filter((one) => isWork(byName.get(one)) && (one !== name || after.includes(one)));
  }
  const open = new Map(
    tasks.flatMap((task) => (task.isDone || task.holds ? [] : [[task.name, { ...task, after: needs(task) }]])),
  );
  const whys = new Map<string, string>();
  for (const { name, isDone, holds } of tasks) if (holds && !isDone) whys.set(name, "it only groups other tasks");
  for (const task of inOrder([...open.values()])) {
    const lacking = task.after.find((one) => !open.has(one));
    const lacks =
      lacking && `it comes after ${lacking}, which ${byName.has(lacking) ? "is left out" : "is not in the list"}`;
    const why = task.leftOut ?? lacks;
    if (!why) continue;
    whys.set(task.name, why);
    open.delete(task.name);
  }
  return { open: [...open.values()], leftOut: [...whys].map(([name, why]) => ({ name, why })) };
}

/** Each comes behind those that it is after, and otherwise stays in its place. */
export function inOrder<T extends Pick<Task, "name" | "after">>(tasks: T[]): T[] {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const [sorted, path] = [new Set<T>(), new Set<string>()];
  // A chain may be longer than the call stack.
  const stack: [task: T, next: number][] = tasks.toReversed().map((task) => [task, 0]);
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [task, next] = top;
    if (sorted.has(task)) continue;
    if (next === 0 && path.has(task.name)) {
      const cycle = [...[...path].slice([...path].indexOf(task.name)), task.name].join(" after ");
      throw badBacklog(`the items form a cycle, ${cycle}; take one of these out of its after list`);
    }
    if (next === task.after.length) {
      path.delete(task.name);
      sorted.add(task);
      continue;
    }
    path.add(task.name);
    stack.push([task, next + 1]);
    const before = byName.get(task.after[next] as string);
    if (before) stack.push([before, 0]);
  }

  return [...sorted];
}

/** The items that `--only` names, with those before them that `isMet`. Nothing else is paid for unasked. */
export function picked<T extends Pick<Task, "name" | "after">>(
  items: T[],
  only: string,
  { isMet, whyNot }: { isMet(item: T): boolean; whyNot(name: string): string | undefined },
): T[] {
  const exact = new Map(items.map((item) => [item.name, item]));
  const loose = new Map(items.toReversed().map((item) => [plain(item.name), item]));
  const find = (name: string): T | undefined =>
    exact.get(name) ?? exact.get(name.trim()) ?? loose.get(plain(name)) ?? loose.get(plain(name).replace(/\.md$/, ""));

  const names = find(only) ? [only] : only.split(",").flatMap((part) => (find(part) ? part : part.split(/\s+/)));
  const chosen = new Set<T>();
  for (const name of names.filter((one) => one.trim())) {
    const item = find(name);
    if (!item) {
      const problem = whyNot(name) ?? `there is no such item; there are ${listed(items.map((one) => one.name))}`;
      throw badUsage(`--only names ${name}, but ${problem}`);
    }
    chosen.add(item);
  }
  if (chosen.size === 0) throw badUsage("--only needs the names of items, with commas between them");
  const all = new Set(chosen);
  for (const item of all) for (const name of isMet(item) ? [] : item.after) all.add(find(name) as T);
  const missing = [...all].filter((item) => !chosen.has(item) && !isMet(item)).map(({ name }) => name);
  if (missing.length > 0)
    throw badUsage(`what --only names comes after other open items; add them: ${missing.reverse().join(",")}`);
  return items.filter((item) => all.has(item)).map((item) => (isMet(item) ? { ...item, after: [] } : item));
}
