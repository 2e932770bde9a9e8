// Ralph's prd.json. Its stories are written to be done one on top of the other.
import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import { badBacklog, type Format, itemText } from "./task.ts";

/** In a string, a quote has a backslash before it. */
const PASSES = /((?<!\\)"passes"\s*:\s*)("[^"]*"|\w+)/g;

export const ralph: Format = {
  read(path, files) {
    const prd = parseJson(files.read(path), path);
    const stories = storiesIn(prd);
    if (!stories) throw badBacklog(`${path} has no list "userStories" of objects, so it is not Ralph's prd.json`);
    const ordered = stories.toSorted((a, b) => priorityOf(a) - priorityOf(b));
    const names = namesOf(stories);
    const nameOf = (story: JsonObject): string => names.get(story) as string;
    let after: string[] = [];
    const tasks = ordered.map((story) => {
      const { title, description, acceptanceCriteria, notes, passes } = story;
      if (typeof title !== "string" || !title.trim())
        throw badBacklog(`${path}: ${nameOf(story)} has no title; give it one`);
      const task = {
        ...{ name: nameOf(story), isDone: String(passes).toLowerCase() === "true", file: path, marks: [nameOf(story)] },
        text: itemText(title.trim(), ["", description], ["Acceptance criteria", acceptanceCriteria], ["Notes", notes]),
        after,
      };
      if (!task.isDone) after = [task.name];
      return task;
    });
    return { tasks };
  },
  tick(text, [id = ""]) {
    const found = openPasses(text).get(id);
    return found ? `${text.slice(0, found.index)}${found[1]}true${text.slice(found.index + found[0].length)}` : text;
  },
  lines(text) {
    const lines = new Map<string, number[]>();
    let [line, counted] = [0, 0];
    for (const [name, { index }] of openPasses(text)) {
      line += text.slice(counted, index).split("\n").length - 1;
      counted = index;
      lines.set(name, [line]);
    }
    return ([id = ""]) => lines.get(id) ?? [];
  },
};

function namesOf(stories: JsonObject[]): Map<JsonObject, string> {
  return new Map(stories.map((story, index) => [story, String(story.id ?? `story-${index + 1}`)]));
}

/** Where the text says of each open story that it does not pass. */
function openPasses(text: string): Map<string, RegExpExecArray> {
  const all = namesOf(storiesIn(parseJson(text.replace(/^\uFEFF/, ""), "prd.json")) ?? []);
  const [stories, found] = [[...all].filter(([story]) => "passes" in story), [...text.matchAll(PASSES)]];
  // With the key in other places too, its position would not tell the story.
  if (found.length !== stories.length) return new Map();
  return new Map(found.flatMap((one, index) => (one[2] === "true" ? [] : [[stories[index]?.[1] as string, one]])));
}

function storiesIn(prd: Json): JsonObject[] | undefined {
  const stories = isObject(prd) ? prd.userStories : undefined;
  return Array.isArray(stories) && stories.every(isObject) ? (stories as JsonObject[]) : undefined;
}

/** The lowest comes first, and an entry without one last. */
export function priorityOf({ priority }: JsonObject): number {
  return Number(/-?\d+(\.\d+)?/.exec(String(priority))?.[0] ?? Number.MAX_SAFE_INTEGER);
}

export function parseJson(text: string, where: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw badBacklog(
      `${where}: ${reason}; write plain JSON, with straight double quotes and no comments or trailing commas`,
    );
  }
}
