// What every format of a backlog is read into.
import { statSync } from "node:fs";
import { WorkflowError } from "../../base/errors.ts";
import { LIMITS, megabytes } from "../../base/limits.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { readTextFile } from "../folders.ts";

export interface Task
  extends Pick<BacklogItem, "name" | "text" | "after" | "check" | "rounds" | "dir" | "quick" | "issue"> {
  /** The default is the title of its text. */
  subject?: string;
  /** What identifies it, if that is not all of its text. */
  key?: string;
  isDone?: boolean;
  /** Why it is no item although it is open. Those that come after it are left out too. */
  leftOut?: string;
  /** It only groups these tasks, so what comes after it comes after them. */
  holds?: string[];
  /** The file that it is written in, and what its format needs to tick it off there. */
  file?: string;
  marks?: string[];
}

export interface LeftOut {
  name: string;
  why: string;
}

export interface Listing {
  /** In the order in which they should start. */
  tasks: Task[];
  /** What the source has besides its tasks. */
  others?: LeftOut[];
  warnings?: string[];
}

export interface Format {
  read(path: string, files: Files): Listing;
  /** The text of a file, with a task marked as finished. It stays as it is if it lacks that task. */
  tick(text: string, marks: string[]): string;
  /** For a file with many tasks, which is then parsed once for them all. */
  lines?(text: string): LineFinder;
}

/** The lines that a tick would change, in order and from 0. */
export type LineFinder = (marks: string[]) => number[];

export function badBacklog(message: string): WorkflowError {
  // Error bad-backlog: A backlog is empty, cyclic or malformed.
  return new WorkflowError("bad-backlog", message);
}

/** Reads the files of one backlog, up to the limit for them all. */
export class Files {
  #bytes = 0;

  /** Call it with all the files before reading any, so that too much is refused at once. */
  expect(paths: string[]): void {
    for (const path of paths) this.#bytes += statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (this.#bytes <= LIMITS.backlogBytes) return;
    const problem = `the files of the backlog are over the limit of ${megabytes(LIMITS.backlogBytes)} together`;
    throw new WorkflowError("too-large", `${problem}; move some out, or link to the long parts as files`);
  }

  read(path: string, limit: number = LIMITS.backlogBytes): string {
    this.expect([path]);
    return textOf(path, limit);
  }
}

export function textOf(path: string, limit?: number): string {
  const text = readTextFile(path, path, limit);
  if (text.includes("\0")) throw badBacklog(`${path}: it has NUL bytes; save it as UTF-8 text`);
  return text;
}

/** A title, and below it the parts that have any text, each under its heading if it has one. */
export function itemText(title: string, ...parts: [heading: string, text: unknown][]): string {
  const sections = parts.flatMap(([heading, given]) => {
    const text = (Array.isArray(given) ? given.map((one) => `- ${one}`).join("\n") : String(given ?? "")).trim();
    return text ? [heading && `## ${heading}`, text.replace(/\r\n?/g, "\n").replaceAll("\0", "")] : [];
  });
  return [`# ${title}`, ...sections].filter(Boolean).join("\n\n");
}

/** As people compare names. */
export function plain(name: string): string {
  return name.trim().normalize().toLowerCase();
}
