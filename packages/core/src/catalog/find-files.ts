import { dirname, join } from "node:path";
import { isHelper } from "@workflows/sandbox";
import { PACKAGE_ROOT } from "../base/package-root.ts";
import { claudeAgents, claudeScripts } from "./claude.ts";
import {
  type CatalogOptions,
  type FoundFile,
  filesIn,
  isTypeScriptScript,
  projectFolder,
  saveFile,
} from "./folders.ts";
import { typedFiles } from "./typed-files.ts";

/** Before a workflow's name, it means ours even where the project has one of that name. */
export const BUILT_IN = "builtin:";

const FIRST_RELEASE = ["ship", "campaign", "optimize", "create"];
/** The first release lacked these commands and workflows, so a user may have one of that name, and it wins. */
const YIELDING = ["land", "revise", "drop", "follow", "backlog", "review", "inbox", "doctor", "ui", "steer"];

/** A user may have had a workflow of this name before we did, and then theirs wins from any of their folders. */
export function yieldsName(name: string, { builtIn }: FoundFile): boolean {
  return builtIn && !FIRST_RELEASE.includes(name);
}

type Found = Map<string, FoundFile>;

/** Later files replace earlier ones of the same name. */
function filesOf(folder: string, extension: string, options: CatalogOptions): [string, FoundFile][] {
  const project = projectFolder(options.cwd);
  return [PACKAGE_ROOT, ...(options.packages ?? []), project].flatMap((root) =>
    filesIn(join(root, folder), extension).map(([name, path]): [string, FoundFile] => [
      name,
      { path, builtIn: root !== project },
    ]),
  );
}

export function findPrompts(options: CatalogOptions): Found {
  return new Map(filesOf("prompts", ".md", options));
}

export function findProfiles(options: CatalogOptions): Found {
  return new Map([...filesOf("agents", ".md", options), ...claudeAgents(options.cwd)]);
}

export interface FoundScripts {
  /** The project's replace the built-in ones, and those in `.claude/` replace only those that yield. */
  scripts: Found;
  builtIn: Found;
  /** The files beside the scripts that can only be imported. They replace nothing. */
  helpers: Found;
}

export function findScripts(options: CatalogOptions): FoundScripts {
  const found: FoundScripts = { scripts: new Map(), builtIn: new Map(), helpers: new Map() };
  const typeScript = filesOf("workflows", ".ts", options).filter(([, { path }]) => isTypeScriptScript(path));
  const own = [...typeScript, ...filesOf("workflows", ".js", options)].sort(([, a], [, b]) => +b.builtIn - +a.builtIn);
  const ours = join(PACKAGE_ROOT, "workflows");
  for (const [name, file] of [...own, ...claudeScripts(options.cwd)]) {
    const taken = found.scripts.get(name);
    if (file.foreign && taken && !yieldsName(name, taken)) continue;
    const helper = dirname(file.path) !== ours && isHelper(saveFile(file).text);
    found[helper ? "helpers" : "scripts"].set(name, file);
    if (file.builtIn && !helper) found.builtIn.set(name, file);
  }
  return found;
}

/** The word that reaches our command or workflow of this name, also where the user has one that is so named. */
export function ownName(name: string, cwd?: string): string {
  if (!YIELDING.includes(name)) return name;
  const isTheirs = findScripts({ cwd }).scripts.get(name)?.builtIn === false;
  // A typed workflow may declare another name than its file's, and no file is imported only to word some advice.
  const declares = new RegExp(`name: *["'\`]${name}["'\`]`);
  const mayBe = typedFiles({ cwd }).some((file) => file.stem === name || declares.test(saveFile(file).text));
  return isTheirs || mayBe ? BUILT_IN + name : name;
}

export function ownCommand(name: string, cwd?: string): string {
  return `workflows ${ownName(name, cwd)}`;
}
