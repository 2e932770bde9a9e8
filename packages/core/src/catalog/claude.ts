// What the catalog knows of Claude Code: where its files are, its `meta`, and its names for agents and models.
import { readdirSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { declaredName, type FileScan } from "@workflows/sandbox";
import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { type FoundFile, filesIn, projectRoot, saveFile } from "./folders.ts";
import { splitFrontmatter } from "./frontmatter.ts";

/** Claude Code's agent files are profiles under names with this prefix, so they replace none of ours. */
const CLAUDE_AGENT = ".claude/";

const STANDARD_TYPES = ["general-purpose", "explore", "plan"];

const ALIASES = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", "claude-sonnet-5-5"],
  ["opus", "claude-opus-5-5"],
  ["fable", "claude-fable-5-2"],
]);

/** Each of Pi's standard tools, and the tools of Claude Code that do its job. */
const TOOLS = {
  read: /\bRead\b/i,
  grep: /\bGrep\b/i,
  find: /\bGlob\b/i,
  ls: /\b(Glob|LS)\b/i,
  write: /\bWrite\b/i,
  edit: /\b(Multi)?Edit\b/i,
  bash: /\bBash\b/i,
};

type Named = [name: string, file: FoundFile];

/** The globals of our own scripts that this dialect lacks. */
export const OWN_GLOBALS: readonly string[] =
  "sh ok exec run session input prompts git sleep hold warn record settings subjectOf toolCalls corrections runId runDir worktree".split(
    " ",
  );

export const DIALECT_ADVICE: string =
  "meta.name marks a Claude Code script, which lacks that global; to use it, remove name from meta";

/** A script goes by its file name and then by its `meta.name`, unless a typed workflow has that name. Nearest first. */
export function claudeScripts(cwd?: string): Named[] {
  const named = claudeFolders(cwd, "workflows").flatMap((folder) => {
    const files = filesAt(folder, ".js");
    return [...files, ...files.map(([stem, file]): Named => [declaredName(saveFile(file).text) ?? stem, file])];
  });
  if (named.length === 0) return [];
  const typed = [".workflows", ".pi"].flatMap((folder) => filesAt(join(projectRoot(cwd), folder, "workflows"), ".ts"));
  return named.filter(([name]) => /^[^/\n]+$/.test(name) && !typed.some(([stem]) => stem === `${name}.workflow`));
}

/** A later one replaces an earlier one of its name, so the nearest come last. */
export function claudeAgents(cwd?: string): Named[] {
  const folders = claudeFolders(cwd, "agents").flatMap(withSubfolders).reverse();
  return folders
    .flatMap((folder) => filesAt(folder, ".md"))
    .map(([stem, file]) => {
      const name = /^name:[ \t]*["']?([\w-]+)/m.exec(splitFrontmatter(saveFile(file).text).frontmatter ?? "")?.[1];
      return [CLAUDE_AGENT + (name ?? stem), file];
    });
}

/** From the working folder up to the project's root. */
function claudeFolders(cwd: string = ".", kind: string): string[] {
  const root = projectRoot(cwd);
  const dirs = [resolve(cwd)];
  for (let dir = resolve(cwd); dir !== root; dir = dirname(dir)) dirs.push(dirname(dir));
  return dirs.map((dir) => join(dir, ".claude", kind));
}

/** Shallow ones first. A link to a folder is followed, unless it leads to one that was seen. */
function withSubfolders(top: string): string[] {
  const found = new Map<string, string>();
  const pending = [top];
  for (const folder of pending) {
    try {
      if (found.has(realpathSync(folder))) continue;
      const entries = readdirSync(folder, { withFileTypes: true });
      found.set(realpathSync(folder), folder);
      const inner = entries.filter((entry) => !entry.isFile() && !/^\.|^node_modules$/.test(entry.name));
      pending.push(...inner.map(({ name }) => join(folder, name)).sort());
    } catch {
      // It is no folder, or none that can be read.
    }
  }
  return [...found.values()];
}

/** Every run looks into these folders, so one that cannot be read must not stop it. */
function filesAt(folder: string, extension: string): Named[] {
  try {
    return filesIn(folder, extension).map(([name, path]) => [name, { path, builtIn: false, foreign: true }]);
  } catch {
    return [];
  }
}

export function isClaudeScript({ text }: SavedFile): boolean {
  return /\bname\b/.test(text) && declaredName(text) !== undefined;
}

/** The arguments of a child run. A Claude Code script takes any value, and no key of it means anything to us. */
export function childArguments(script: SavedFile, value: Json | undefined): Json {
  if (!isClaudeScript(script)) return value ?? {};
  return value === undefined ? {} : { args: value };
}

/** What looks like the other dialect's API is the author's own code. The stages are always in our dialect. */
export function inDialectOf(script: SavedFile, scans: FileScan[]): FileScan[] {
  const claude = isClaudeScript(script);
  return scans.map((scan) =>
    claude && !scan.file.library ? { ...scan, prompts: [], profiles: [] } : { ...scan, agentTypes: [] },
  );
}

/** The project's own profile comes first, then the agent that the script was written for, then a built-in profile. */
export function profileOfAgentType({ profiles }: SavedInputs, type: string): string {
  const has = (name: string): boolean => Object.hasOwn(profiles, name);
  const ours = [type, type.toLowerCase()].find(has);
  if (ours !== undefined && !profiles[ours]?.builtIn) return ours;
  if (has(CLAUDE_AGENT + type)) return CLAUDE_AGENT + type;
  if (ours !== undefined) return ours;
  if (STANDARD_TYPES.includes(type.toLowerCase())) return "default";
  // Error unknown-profile: No profile has that name.
  throw new WorkflowError("unknown-profile", `there is no agent type ${type}; add .workflows/agents/${type}.md`);
}

/** The model that a file in `.claude/agents/` names. */
export function modelOfAgent({ foreign, text }: SavedFile): string | undefined {
  return foreign && /^model:[ \t]*["']?([^\s"']+)/m.exec(splitFrontmatter(text).frontmatter ?? "")?.[1];
}

/** The standard tools that Claude Code would keep from an agent of this type. */
export function deniedTools(
  type: string | undefined,
  profile: string,
  { foreign, text }: SavedFile,
): string[] | undefined {
  if (!foreign) return profile === "default" && /^(explore|plan)$/i.test(type ?? "") ? ["write", "edit"] : undefined;
  const { frontmatter = "" } = splitFrontmatter(text);
  const [allowed, denied = ""] = ["tools", "disallowedTools"].map((key) =>
    new RegExp(`^${key}:(.*(?:\\n[ \\t-].*)*)`, "m").exec(frontmatter)?.[1]?.trim(),
  );
  const limited = allowed && !/^["']?\*["']?$/.test(allowed);
  return Object.entries(TOOLS).flatMap(([tool, names]) =>
    names.test(denied) || (limited && !names.test(allowed)) ? tool : [],
  );
}

/** The Pi model for an alias or a bare id. `undefined` stands for the profile's own. */
export function anthropicModel(name: string): string | undefined {
  const id = name.toLowerCase().replace(/\[1m\]$/, "");
  return id === "inherit" || id === "default" ? undefined : `anthropic/${ALIASES.get(id) ?? id}`;
}
