// Pi's grep and find need ripgrep and fd, and download them when they are missing. A run installs nothing, so where
// either is missing or too old, Git searches in its place.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { Shell } from "../../base/shell.ts";
import {
  createFindToolDefinition,
  createGrepToolDefinition,
  defineTool,
  getAgentDir,
  truncateHead,
  truncateLine,
} from "./sdk.ts";

const probed = new Map<string, boolean>();

export function searchTools(cwd: string, shell: Pick<Shell, "run">): ToolDefinition[] {
  async function gitGrep(flags: string[], { path = ".", glob, limit, signal }: Search): Promise<SearchResult> {
    const target = resolve(cwd, path.replace(/^@/, "").replace(/^~(?=\/|$)/, homedir));
    const isFolder = statSync(target).isDirectory();
    const files = isFolder ? pathspecs(glob) : [`:(literal)${basename(target)}`];
    const settings = ["core.quotePath=false", "grep.column=false", "grep.fullName=false", "grep.lineNumber=false"];
    const git = ["git", ...settings.flatMap((setting) => ["-c", setting]), "grep", "--no-color", "--no-index"];
    const argv = [...git, ...(isFolder ? ["--exclude-standard"] : []), ...flags, "--", ...files];
    const { code, stdout, stderr } = await shell.run(argv, { cwd: isFolder ? target : dirname(target), signal });
    if (code > 1) throw new Error(stderr.trim());
    const lines = stdout.split("\n").filter(Boolean);
    const shown = lines.slice(0, Math.max(1, limit)).map((line) => truncateLine(line).text);
    const { content, outputLines } = truncateHead(shown.join("\n"));
    const rest = lines.length > outputLines ? `\n\n[${lines.length - outputLines} more lines. Narrow the search.]` : "";
    return { content: [{ type: "text", text: content ? content + rest : "No matches found" }], details: undefined };
  }

  const grep = createGrepToolDefinition(cwd);
  grep.execute = (_id, { pattern, literal, ignoreCase, context = 0, limit = 100, ...where }, signal) => {
    const flags = ["-nI", literal ? "-F" : "-P", `-C${Math.trunc(context)}`, ...(ignoreCase ? ["-i"] : [])];
    return gitGrep([...flags, "-e", pattern], { ...where, limit, signal });
  };
  const find = createFindToolDefinition(cwd);
  // Every file lacks a match for this pattern, so every file is listed.
  find.execute = (_id, { pattern, path, limit = 1000 }, signal) =>
    gitGrep(["-L", "-E", "-e", "a^"], { path, glob: pattern, limit, signal });

  return [
    ...(works("rg", [], []) ? [] : [defineTool(grep)]),
    ...(works("fd", ["fdfind"], ["--no-require-git"]) ? [] : [defineTool(find)]),
  ];
}

interface Search {
  path?: string;
  glob?: string;
  limit: number;
  signal?: AbortSignal;
}

interface SearchResult {
  content: { type: "text"; text: string }[];
  details: undefined;
}

/** Git's globs lack the `{a,b}` and the leading `!` that models are used to. */
function pathspecs(glob: string | undefined): string[] {
  if (!glob) return [];
  const [choice, options] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (choice && options !== undefined) {
    return options.split(",").flatMap((option) => pathspecs(glob.replace(choice, () => option)));
  }
  return [`:(glob${glob.startsWith("!") ? ",exclude" : ""})**/${glob.replace(/^!?(\.\/)?/, "")}`];
}

/** Tries the same places as Pi, in its order. */
function works(name: string, aliases: string[], flags: string[]): boolean {
  const programs = [join(getAgentDir(), "bin", name), name, ...aliases];
  const key = `${programs[0]}\0${process.env.PATH}`;
  if (!probed.has(key)) {
    const attempts = programs.map((program) => spawnSync(program, [...flags, "--help"], { stdio: "ignore" }));
    probed.set(key, attempts.find(({ error }) => !error)?.status === 0);
  }
  return probed.get(key) === true;
}
