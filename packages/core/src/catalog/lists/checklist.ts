// Any Markdown file with boxes. Each box that is in no other is a task, with all that is indented below it.
import { subjectOf } from "../../base/subject.ts";
import { type Box, emptyBoxes, isTicked, LIST_BYTES, outlineOf, tickBoxes, withInner } from "./boxes.ts";
import { type Format, itemText, type Task } from "./task.ts";

const TITLE_CHARS = 100;
const NAME_WORDS = 5;

export const checklist: Format = {
  read(path, files) {
    const { boxes, headings, others } = outlineOf(files.read(path, LIST_BYTES));
    const names = new Map<string, number>();
    let section = -1;
    const tasks = boxes.flatMap((box): Task[] => {
      while ((headings[section + 1]?.at ?? Infinity) < box.span[0]) section++;
      if (!box.line) others.push({ name: `line ${box.span[0] + 1}`, why: "a box without a text" });
      if (!box.line) return [];
      // A file's title says nothing of one task.
      const heading = headings[section]?.level === 1 && section === 0 ? undefined : headings[section]?.text;
      const task = taskOf(box, path, heading && `The list has this under "${heading}".`);
      const words = task.subject?.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,20}/gu) ?? ["item"];
      const name = words.slice(0, NAME_WORDS).join("-");
      names.set(name, (names.get(name) ?? 0) + 1);
      for (const { span } of task.isDone ? withInner(box.inner).filter(({ mark }) => mark === "") : [])
        others.push({ name: `line ${span[0] + 1}`, why: "an open box inside one that is ticked" });
      return [{ ...task, name: names.get(name) === 1 ? name : `${name}.${names.get(name)}` }];
    });
    return { tasks, others };
  },
  tick: (text, marks) => tickBoxes(text, marks, "x"),
  lines: emptyBoxes,
};

export function taskOf(box: Box, file: string, context?: string): Task {
  const { line, rest, mark, key } = box;
  const subject = titleIn(line);
  const whole = subject === line ? "" : line;
  return {
    ...{ name: "", subject, text: itemText(subject, ["", whole], ["", rest], ["", context]), key: `${line}\n${rest}` },
    ...{ after: [], isDone: isTicked(box), file, marks: [key] },
    leftOut: mark && !isTicked(box) ? `its box has [${mark}], which is neither empty nor ticked` : undefined,
  };
}

/** A box may hold a whole paragraph. */
function titleIn(line: string): string {
  const title = subjectOf(line.replace(/(\*\*|__)(.+?)\1/g, "$2").replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")) || line;
  if (title.length <= TITLE_CHARS) return title;
  const start = [...title].slice(0, TITLE_CHARS).join("");
  return /^.{15,}?(?=[.:;!?] |。)/u.exec(start)?.[0] ?? `${start.replace(/\s+\S*$/, "")}…`;
}
