// What a backlog tells the agents of an item, besides its text. None of it goes into the commit.
import type { BacklogItem } from "./api.ts";
import { paragraphs } from "./text.ts";
import type { Work } from "./work.ts";

/** Where a backlog puts it. No script can declare an argument of this name. */
export const ABOUT = "workflows:item";

export interface About extends Pick<BacklogItem, "attachments" | "history" | "tick" | "partOf"> {
  /** The titles of the other items. */
  others?: string[];
  /** Its planner may end it, since the backlog knows how to go on from there. */
  mayEnd?: boolean;
  /** No judge is worth its cost. */
  isUnscored?: boolean;
}

function pathOf(copy: string): string {
  return `${runDir.replace(/[^/]+$/, "")}${copy}`;
}

/** As a section of a prompt. */
export function background({ about }: Work, withOthers = true): string | undefined {
  const { attachments = [], history, tick, partOf, others = [] } = about;
  const files = attachments.map(({ path, text, copy = "", isImage }) =>
    text === undefined
      ? `The item points to ${path}, ${isImage ? "which comes with this message as an image. There is a copy" : "which you can read"} at ${pathOf(copy)}`
      : `The item points to ${path}, which its author has not committed like this:\n\n<file>\n${text.trimEnd()}\n</file>`,
  );
  const rest = `Others do these items, so neither do them nor name them as follow-ups:\n${others.map((one) => `- ${one}`).join("\n")}`;
  const all = paragraphs(
    partOf &&
      `The item is one part of this larger one, whose other parts are items of their own:\n\n<whole>\n${partOf}\n</whole>`,
    ...files,
    files.length > 0 && "Those files are there to be read. Add one to the repository only if the item asks for that.",
    history,
    tick && `The workflow itself ticks the item off in ${tick.file}, as a part of the change.`,
    withOthers && others.length > 0 && rest,
  );
  return all || undefined;
}

/** For the first turn of a session. */
export function images({ about: { attachments = [] } }: Pick<Work, "about">): { images?: string[] } {
  const all = attachments.flatMap(({ copy, isImage }) => (copy && isImage ? pathOf(copy) : []));
  return all.length > 0 ? { images: all } : {};
}
