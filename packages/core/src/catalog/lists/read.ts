// Tells which kind of list a path is, and refuses to guess where it could be two.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, extname, join, relative, resolve } from "node:path";
import { shellCommand } from "@workflows/git";
import { badUsage } from "../arguments.ts";
import { splitFrontmatter } from "../frontmatter.ts";
import { backlogMd, isBacklogMd } from "./backlog-md.ts";
import { beads } from "./beads.ts";
import { LIST_BYTES, outlineOf } from "./boxes.ts";
import { checklist } from "./checklist.ts";
import { filesOf, folder } from "./folder.ts";
import { ralph } from "./ralph.ts";
import { isSpecKit, specKit, specKitTasks } from "./spec-kit.ts";
import { badBacklog, Files, type Format, type LineFinder, type Listing, plain, textOf } from "./task.ts";

const FORMATS = {
  ...{ folder, checklist, "spec-kit": specKit, "spec-kit-tasks": specKitTasks },
  ...{ "backlog.md": backlogMd, ralph, beads },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
type Source = { format: FormatName; path: string };

const CRITERIA = /\b(acceptance|criteria|definition of done|done when|requirements|checklist|steps)\b/i;
const LIST_NAME = /^(to-?dos?|tasks|backlog|roadmap)\.md$/i;

export function readBacklog(given: string, cwd: string, wanted?: string): Listing & Source {
  const path = resolve(cwd, given);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw badBacklog(`there is no file or folder ${path}; check the path`);
  const format = wanted === undefined ? undefined : (plain(wanted) as FormatName);
  if (format && !Object.hasOwn(FORMATS, format))
    throw badUsage(`--format must be one of ${Object.keys(FORMATS).join(", ")}`);
  if (format === "folder" && !stats.isDirectory()) throw badUsage(`${given} is no folder; leave out --format`);
  const source = stats.isDirectory()
    ? inFolder(path, cwd, format)
    : { format: format ?? formatOfFile(path, given), path };
  return { ...source, ...FORMATS[source.format].read(source.path, new Files()) };
}

function formatOfFile(path: string, given: string): FormatName {
  const extension = extname(path).toLowerCase();
  if (extension === ".json") return "ralph";
  if (extension === ".jsonl") return "beads";
  const text = textOf(path, LIST_BYTES);
  const { frontmatter = "" } = splitFrontmatter(text);
  if (/^id\s*:/im.test(frontmatter) && isBacklogMd(join(path, ".."))) return "backlog.md";
  const outline = outlineOf(text);
  if (isSpecKit(outline)) return "spec-kit";
  const { boxes, headings, lines, others } = outline;
  const asOne = `ship it as one item with: ${shellCommand("workflows", "ship", given)}`;
  if (boxes.length === 0) {
    const slip = others.find(({ why }) => why.startsWith("write"))?.name;
    throw badBacklog(
      `${given} has no box${slip ? `, although ${slip} comes near` : ""}; start each task with - [ ], or ${asOne}`,
    );
  }
  // A heading or a label stands right above the first box, and there is a text before that.
  const first = boxes[0]?.span[0] ?? 0;
  const above = lines.slice(0, first).filter((line) => line.trim());
  const isOneList = !headings.some(({ at }) => at > first && at < (boxes.at(-1)?.span[0] ?? 0));
  if (
    (above.length > 1 && isOneList && CRITERIA.test(above.at(-1) ?? "")) ||
    /^(after|check|rounds)\s*:/im.test(frontmatter)
  ) {
    const problem = `${given} could be a list of ${boxes.length} items, or one item with its criteria`;
    throw badBacklog(`${problem}; take each box as an item with --format checklist, or ${asOne}`);
  }
  return "checklist";
}

function inFolder(path: string, cwd: string, format?: FormatName): Source {
  if (format === "folder") return { format, path };
  const { paths: items } = filesOf(path);
  const isSmall = (file: string): boolean =>
    (statSync(file, { throwIfNoEntry: false })?.size ?? Infinity) <= LIST_BYTES;
  const lists = items.flatMap((file): Source[] => {
    const outline = LIST_NAME.test(basename(file)) && isSmall(file) ? outlineOf(textOf(file)) : undefined;
    if (!outline || outline.boxes.length < 2) return [];
    return [{ format: isSpecKit(outline) ? "spec-kit" : "checklist", path: file }];
  });
  const features = readdirSync(path).map((name) => join(path, name, "tasks.md"));
  const at = (format: FormatName, names: string[], has: (path: string) => boolean): Source[] =>
    names.map((name) => ({ format, path: resolve(path, name) })).filter((one) => has(one.path));
  const all = [
    ...lists,
    ...at("spec-kit", items.length === 0 ? features : [], existsSync),
    ...at("ralph", ["prd.json"], existsSync),
    ...at("beads", ["issues.jsonl", ".beads/issues.jsonl"], existsSync),
    ...at("backlog.md", [".", "tasks", "backlog/tasks", ".backlog/tasks"], isBacklogMd),
  ];
  const found = all.filter((one) => !format || format.startsWith(one.format));
  const [first, second] = found;
  if (!first && format) throw badUsage(`${path} has no list of the format ${format}; give the file itself`);
  if (!first) return { format: "folder", path };
  // The files beside a tool's own list are that tool's documents.
  const isBeside = first.path === path || (join(first.path, "..") === path && first.format !== "checklist");
  if (!second && (format || isBeside || items.every((file) => file === first.path)))
    return { ...first, ...(format && { format }) };
  const named = found.map((one) => `${relative(cwd, one.path) || "."} (${one.format})`).join(", ");
  const orFolder = items.length > 0 ? ", or take each .md file as an item with --format folder" : "";
  throw badBacklog(
    `${path} could be read in more than one way, since it has ${named}; give the list that you mean${orFolder}`,
  );
}

/** A list that an agent has spoiled stays as it is, for the reviewer to see. */
export function ticked(text: string, { format, marks }: { format: string; marks: string[] }): string {
  try {
    return FORMATS[format as FormatName].tick(text, marks);
  } catch {
    return text;
  }
}

export function tickedLines(text: string, format: FormatName): LineFinder {
  const compare: LineFinder = (marks) => {
    const before = text.split("\n");
    return ticked(text, { format, marks })
      .split("\n")
      .flatMap((line, index) => (line === before[index] ? [] : index));
  };
  try {
    return (FORMATS[format] as Format).lines?.(text) ?? compare;
  } catch {
    return () => [];
  }
}
