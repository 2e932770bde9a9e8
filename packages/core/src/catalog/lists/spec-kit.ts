// spec-kit's tasks.md. Its tasks are often one file each, and its tests are to fail until a later task, so a phase is the item.
import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { WorkflowError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { projectRoot } from "../folders.ts";
import { type Box, emptyBoxes, isTicked, LIST_BYTES, type Outline, outlineOf, tickBoxes } from "./boxes.ts";
import { taskOf } from "./checklist.ts";
import { type Format, itemText, type Listing, type Task } from "./task.ts";

const TASK = /^[*_`]*(T\d+[a-z]?)[*_`]*:?\s+((?:\[(?:P|US\d+)\]\s*)*)/i;
const PHASE = /^\W*Phase\s+([\w.]*\w)\s*[:.–—-]?\s*(.*)/iu;

interface Phase {
  name: string;
  title: string;
  text: string;
  boxes: Box[];
}

export function isSpecKit({ boxes, headings }: Outline): boolean {
  return headings.some(({ text }) => PHASE.test(text)) && boxes.some(({ line }) => TASK.test(line));
}

export const specKit: Format = reading((phases, file, context) => {
  let after: string[] = [];
  return phases.map(({ name, title, text, boxes }) => {
    const task = {
      ...{ name, subject: title, file, marks: boxes.map(({ key }) => key), isDone: boxes.every(isTicked), after },
      text: itemText(title, ["", "Do the tasks below whose boxes are empty."], ["", text], ["", context]),
    };
    if (!task.isDone) after = [name];
    return task;
  });
});

/** In a phase, a task with `[P]` runs beside its neighbours that have one too. Any other waits for all before it. */
export const specKitTasks: Format = reading((phases, file, context) => {
  // Each task may come after all of the others before it.
  const open = phases.flatMap(({ boxes }) => boxes).filter((box) => !isTicked(box)).length;
  if (open > LIMITS.backlogItems) {
    const problem = `${open} open tasks are over the limit of ${LIMITS.backlogItems}`;
    throw new WorkflowError("too-large", `${problem}; leave out --format, so that each phase is one item`);
  }
  const tasks: Task[] = [];
  let [before, beside]: [string[], string[]] = [[], []];
  for (const { title, boxes } of phases) {
    for (const [index, box] of boxes.entries()) {
      const [start = "", id = `line-${box.span[0] + 1}`, tags = ""] = TASK.exec(box.line) ?? [];
      const isParallel = /\[P\]/i.test(tags);
      const joins = isParallel && index > 0 && /\[P\]/i.test(TASK.exec(boxes[index - 1]?.line ?? "")?.[2] ?? "");
      if (!joins && beside.length > 0) [before, beside] = [beside, []];
      const named: string[] = /depends on ([^)]*)/i.exec(box.line)?.[1]?.match(/T\d+/gi) ?? [];
      const after = isTicked(box) ? [] : [...new Set([...before, ...beside.filter((one) => named.includes(one))])];
      const own = { ...box, line: box.line.slice(start.length) };
      tasks.push({ ...taskOf(own, file, `This is ${id} of the phase "${title}". ${context}`), name: id, after });
      if (!isTicked(box)) beside.push(id);
    }
  }
  return tasks;
});

function reading(tasksOf: (phases: Phase[], file: string, context: string) => Task[]): Format {
  return {
    read(path, files): Listing {
      const { lines, boxes, headings } = outlineOf(files.read(path, LIST_BYTES));
      const left = new Set(boxes);
      const byLine = new Map(boxes.map((box) => [box.span[0], box]));
      const phases = headings.flatMap(({ text, level, at }, index): Phase[] => {
        const [, number, name] = PHASE.exec(text) ?? [];
        if (!number) return [];
        let next = index + 1;
        while ((headings[next]?.level ?? 0) > level) next++;
        const end = headings[next]?.at ?? lines.length;
        const below = lines.slice(at + 1, end);
        const own = below.flatMap((_, offset) => byLine.get(at + 1 + offset) ?? []).filter((box) => left.has(box));

        if (!own.some(({ line }) => TASK.test(line))) return [];
        for (const box of own) left.delete(box);
        const title = name?.replace(/\s*\(Priority:.*|\s*\p{Extended_Pictographic}.*/iu, "") || text;
        const body = below.join("\n");
        return [{ name: `phase-${number.toLowerCase()}`, title, boxes: own, text: body.replace(/\n-{3,}\s*$/, "") }];
      });
      const others = [...left].flatMap((box) =>
        isTicked(box) ? [] : { name: `line ${box.span[0] + 1}`, why: "a box outside the phases" },
      );
      return { tasks: tasksOf(phases, path, contextOf(path)), others };
    },
    tick: (text, marks) => tickBoxes(text, marks, "X"),
    lines: emptyBoxes,
  };
}

function contextOf(path: string): string {
  const folder = dirname(path);
  const top = projectRoot(folder);
  const documents = readdirSync(folder).filter((name) => /\.md$/i.test(name) && name !== basename(path));
  const named = documents.sort().map((name) => `\`${relative(top, join(folder, name))}\``);
  return named.length > 0 ? `The feature is described in ${named.join(", ")}.` : "";
}
