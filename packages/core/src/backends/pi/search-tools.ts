// Pi's grep and find need ripgrep and fd, and download them when they are missing. A run installs nothing, so where
// either is missing or too old, Git searches in its place. So it does in a confined run, since Pi would start them
// outside the confinement.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { searchCommand } from "@workflows/git";
import type { FileGuard } from "../../base/confinement.ts";
import type { Shell } from "../../base/shell.ts";
import {
  createFindToolDefinition,
  createGrepToolDefinition,
  createLsToolDefinition,
  defineTool,
  getAgentDir,
  truncateHead,
  truncateLine,
} from "./sdk.ts";

const probed = new Map<string, boolean>();

export function searchTools(cwd: string, shell: Pick<Shell, "run">, guard?: FileGuard): ToolDefinition[] {
  async function gitGrep({ wanted, path = ".", glob, limit, signal }: Search): Promise<SearchResult> {
    const target = resolve(cwd, path.replace(/^@/, "").replace(/^~(?=\/|$)/, homedir));
    guard?.readable(target);
    const isFolder = statSync(target).isDirectory();
    const argv = searchCommand({ lines: wanted, glob, file: isFolder ? undefined : basename(target) });
    const { code, stdout, stderr } = await shell.run(argv, { cwd: isFolder ? target : dirname(target), signal });
    if (code > 1) throw new Error(stderr.trim());
    const lines = stdout.split("\n").filter(Boolean);
    const shown = lines.slice(0, Math.max(1, limit)).map((line) => truncateLine(line).text);
    const { content, outputLines } = truncateHead(shown.join("\n"));
    const rest = lines.length > outputLines ? `\n\n[${lines.length - outputLines} more lines. Narrow the search.]` : "";
    return { content: [{ type: "text", text: content ? content + rest : "No matches found" }], details: undefined };
  }

  const grep = createGrepToolDefinition(cwd);
  grep.execute = (_id, { pattern, literal, ignoreCase, context = 0, limit = 100, ...where }, signal) =>
    gitGrep({ ...where, wanted: { pattern, literal, ignoreCase, context }, limit, signal });
  const find = createFindToolDefinition(cwd);
  find.execute = (_id, { pattern, path, limit = 1000 }, signal) => gitGrep({ path, glob: pattern, limit, signal });

  if (guard?.strict || guard?.hides) {
    const operations = {
      exists: (path: string) => existsSync(guard.readable(path)),
      stat: (path: string) => stat(path),
      readdir: (path: string) => readdir(guard.readable(path)),
    };
    return [defineTool(grep), defineTool(find), defineTool(createLsToolDefinition(cwd, { operations }))];
  }
  return [
    ...(works("rg", [], []) ? [] : [defineTool(grep)]),
    ...(works("fd", ["fdfind"], ["--no-require-git"]) ? [] : [defineTool(find)]),
  ];
}

interface Search {
  /** Without it, the files are listed. */
  wanted?: Parameters<typeof searchCommand>[0]["lines"];
  path?: string;
  glob?: string;
  limit: number;
  signal?: AbortSignal;
}

interface SearchResult {
  content: { type: "text"; text: string }[];
  details: undefined;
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
