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
    const nameOf = (story: JsonObject): string => String(story.id ?? `story-${stories.indexOf(story) + 1}`);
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
  tick(text, [id]) {
    const stories =
      storiesIn(parseJson(text.replace(/^\uFEFF/, ""), "prd.json"))?.filter((one) => "passes" in one) ?? [];
    const wanted = stories.findIndex((story) => String(story.id) === id);
    let count = 0;
    // With the key in other places too, its position would not tell the story.
    if (text.match(PASSES)?.length !== stories.length) return text;
    return text.replace(PASSES, (found, key: string) => (count++ === wanted ? `${key}true` : found));
  },
};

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
