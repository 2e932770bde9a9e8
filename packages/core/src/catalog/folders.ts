import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { findRootSync } from "@workflows/git";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";
import { stripTypes } from "./strip-types.ts";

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

/** By the folder that was asked about, and those above it that have a `.git`. */
const roots = new Map<string, string | undefined>();

/** The top of the Git repository that holds `cwd`. Anybody can put a `.git` into `/tmp`, so this takes Git's word. */
export function repositoryRoot(cwd: string = "."): string | undefined {
  const folders = [resolve(cwd)];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  const marked = folders.filter((folder) => existsSync(join(folder, ".git")));
  const key = [folders[0], ...marked].join("\0");
  if (marked.length > 0 && !roots.has(key)) {
    const top = findRootSync(folders.find(existsSync) as string);
    // The path stays as the user wrote it, with any link in it.
    roots.set(
      key,
      marked.find((folder) => realpathSync(folder) === top),
    );
  }
  return roots.get(key);
}

/** The top of the Git repository that holds `cwd`, or else `cwd`. */
export function projectRoot(cwd: string = "."): string {
  return repositoryRoot(cwd) ?? resolve(cwd);
}

export function projectFolder(cwd?: string): string {
  return join(projectRoot(cwd), ".workflows");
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
    // Error unreadable-file: A file is missing or unreadable.
    throw new WorkflowError("unreadable-file", `cannot read ${what}: ${reason}; check the path`, { cause });
  }
  if (bytes) return decodeText(bytes, what);
  throw tooLarge(what, limit);
}

/** Any other `.ts` file is a typed workflow or is there to be imported, and so has an export that is not `meta`. */
export function isTypeScriptScript(path: string): boolean {
  if (!/(?<!\.(workflow|d|test|spec))\.ts$/i.test(path)) return false;
  const { text } = saveFile({ path, builtIn: false, raw: true });
  return (
    /^\s*export\s+const\s+meta\b/m.test(text) || (text !== "" && !/^\s*export\s(?!type\b|interface\b)/m.test(text))
  );
}

export function saveFile({ path, builtIn, foreign, raw }: FoundFile & { raw?: boolean }, cwd: string = "."): SavedFile {
  const file = relative(builtIn ? dirname(dirname(path)) : cwd, path);
  try {
    const text = readTextFile(path, file, /\.m?[jt]s$/i.test(path) ? LIMITS.scriptBytes : LIMITS.textBytes);
    return {
      file,
      builtIn,
      foreign,
      text: !raw && /(?<!\.workflow)\.m?ts$/i.test(path) ? stripTypes(text, file) : text,
    };
  } catch (error) {
    const { code, message } = describeError(error);
    return { file, builtIn, text: "", problem: message, ...(code === "too-large" && { tooLarge: true }) };
  }
}
