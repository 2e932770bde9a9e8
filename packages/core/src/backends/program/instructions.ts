import fs, { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { findRootSync } from "@workflows/git";
import { LIMITS } from "../../base/limits.ts";
import type { ConversationOptions } from "../../base/model.ts";
import { contains, destination } from "../../base/real-path.ts";
import { NAMESPACE } from "./program.ts";

const FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/**/*.md"];
const IMPORT = /(?<=^|\s)@([^\s`]*[^\s`.,;:!?)])/gm;

const TOOLS =
  `You run inside a workflow, and nobody can answer a question. Read files, change them and run commands only with the ` +
  `${NAMESPACE} tools, which you call directly. They take the place of every built-in tool that other instructions ` +
  `name. Before you change files in a subfolder, read its AGENTS.md or CLAUDE.md if it has one.`;

/** What a program is told besides its own prompt. The folder comes last, so that runs share a cache of the rest. */
export function instructionsFor(options: ConversationOptions): string {
  const { cwd, profile } = options;
  return [
    TOOLS,
    ...projectFiles(options).map(
      ([path, text]) => `<project_instructions path="${path}">\n${text}\n</project_instructions>`,
    ),
    `<role>\n${profile.instructions}\n</role>`,
    `The working folder is ${cwd}, on ${process.platform}. Commands start there, and so do relative paths.`,
  ].join("\n\n");
}

/** The program runs elsewhere, so it finds none of these itself. Those of the top folder come first. */
function projectFiles({ cwd, worktree, guard }: ConversationOptions): [path: string, text: string][] {
  const here = destination(cwd);
  const top = destination(worktree ?? findRootSync(cwd) ?? cwd);
  const found = new Map<string, [string, string]>();

  function add(path: string): void {
    let real: string;
    let text: string;
    try {
      real = realpathSync(path);
      const stats = statSync(real);
      // An agent can make one a link to a file that it may not read, or import such a file.
      if (found.has(real) || !contains(top, real) || !stats.isFile() || stats.size > LIMITS.scriptBytes) return;
      text = new TextDecoder().decode(readFileSync(guard?.readable(real) ?? real));
    } catch {
      return;
    }
    found.set(real, [relative(here, path), text.trim()]);
    const prose = text.replace(/```[\s\S]*?```/g, "");
    for (const [, name = ""] of prose.matchAll(IMPORT)) add(resolve(dirname(path), name));
  }

  const folders = [here];
  for (let folder = here; folder !== top && contains(top, folder); ) {
    folder = dirname(folder);
    folders.unshift(folder);
  }
  for (const folder of folders) {
    for (const name of FILES.flatMap((pattern) => fs.globSync(pattern, { cwd: folder }).sort()))
      add(join(folder, name));
  }
  return [...found.values()];
}
