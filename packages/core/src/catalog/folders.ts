import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, join, relative, resolve } from "node:path";
import { declaredName } from "@workflows/sandbox";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";
import { splitFrontmatter } from "./frontmatter.ts";

export interface CatalogOptions {
  /** Decides the project, and where relative paths start. The default is the process's directory. */
  cwd?: string;
  /** Further folders with built-in `workflows/`, `prompts/` and `agents/`. */
  packages?: readonly string[];
}

export interface FoundFile {
  path: string;
  builtIn: boolean;
  /** It is in `.claude/`, and gives way to any workflow of ours. */
  foreign?: true;
}

/** Claude Code's agent files are profiles under names with this prefix, so they replace none of ours. */
export const CLAUDE_AGENT = ".claude/";

export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve("@workflows/core/package.json"));
}

/** The root of the Git repository that holds `cwd`, or else `cwd`. */
export function projectRoot(cwd: string = "."): string {
  for (let dir = resolve(cwd); ; dir = dirname(dir)) {
    if (existsSync(join(dir, ".git"))) return dir;
    if (dir === dirname(dir)) return resolve(cwd);
  }
}

export function projectFolder(cwd?: string): string {
  return join(projectRoot(cwd), ".workflows");
}

/** The files of one kind by name. The project's replace the built-in ones, and those in `.claude/` replace nothing. */
export function findFiles(folder: string, extension: string, options: CatalogOptions): Map<string, FoundFile> {
  const project = projectFolder(options.cwd);
  const found = new Map<string, FoundFile>();
  for (const root of [packageRoot(), ...(options.packages ?? []), project]) {
    for (const [name, path] of filesIn(join(root, folder), extension))
      found.set(name, { path, builtIn: root !== project });
  }
  if (folder === "workflows" && extension === ".js") addClaudeScripts(found, dirname(project));
  for (const [stem, path] of folder === "agents"
    ? foreignFiles(join(dirname(project), ".claude", folder), extension)
    : []) {
    const name = /^name:[ \t]*["']?([\w-]+)/m.exec(
      splitFrontmatter(saveFile({ path, builtIn: false }).text).frontmatter ?? "",
    )?.[1];
    found.set(CLAUDE_AGENT + (name ?? stem), { path, builtIn: false, foreign: true });
  }
  return found;
}

/** A script goes by its file name and by its `meta.name`, wherever that name is free. */
function addClaudeScripts(found: Map<string, FoundFile>, root: string): void {
  const files = foreignFiles(join(root, ".claude", "workflows"), ".js");
  if (files.length === 0) return;
  const typed = [".workflows", ".pi"].flatMap((folder) => foreignFiles(join(root, folder, "workflows"), ".ts"));
  const declared = files.map(
    ([stem, path]) => [declaredName(saveFile({ path, builtIn: false }).text) ?? stem, path] as const,
  );
  for (const [name, path] of [...files, ...declared]) {
    const taken = found.has(name) || typed.some(([stem]) => stem === `${name}.workflow`);
    if (!taken && /^[^/\n]+$/.test(name)) found.set(name, { path, builtIn: false, foreign: true });
  }
}

/** Every run looks into these folders, so one that cannot be read must not stop it. */
function foreignFiles(folder: string, extension: string): [name: string, path: string][] {
  try {
    return filesIn(folder, extension);
  } catch {
    return [];
  }
}

export function filesIn(folder: string, extension: string): [name: string, path: string][] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder)
    .filter((file) => extname(file).toLowerCase() === extension && !file.startsWith("."))
    .sort()
    .map((file) => [file.slice(0, -extension.length), join(folder, file)]);
}

/** `what` names the file in errors. */
export function readTextFile(path: string, what: string, limit: number = LIMITS.textBytes): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= limit) bytes = readFileSync(path);
  } catch (cause) {
    const reasons: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };
    const reason = reasons[errorCode(cause) ?? ""] ?? describeError(cause).message;
    throw new WorkflowError("unreadable-file", `cannot read ${what}: ${reason}; check the path`, { cause });
  }
  if (bytes) return decodeText(bytes, what);
  throw tooLarge(what, limit);
}

export function saveFile({ path, builtIn, foreign }: FoundFile, cwd: string = "."): SavedFile {
  const file = relative(builtIn ? dirname(dirname(path)) : cwd, path);
  try {
    const limit = /\.js$/i.test(path) ? LIMITS.scriptBytes : LIMITS.textBytes;
    return { file, builtIn, foreign, text: readTextFile(path, file, limit) };
  } catch (error) {
    return { file, builtIn, text: "", problem: describeError(error).message };
  }
}
