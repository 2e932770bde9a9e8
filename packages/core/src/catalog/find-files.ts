import { join } from "node:path";
import { isHelper } from "@workflows/sandbox";
import { claudeAgents, claudeScripts } from "./claude.ts";
import { type CatalogOptions, type FoundFile, filesIn, packageRoot, projectFolder, saveFile } from "./folders.ts";

/** Before a workflow's name, it means ours even where the project has one of that name. */
export const BUILT_IN = "builtin:";

type Found = Map<string, FoundFile>;

/** Later files replace earlier ones of the same name. */
function filesOf(folder: string, extension: string, options: CatalogOptions): [string, FoundFile][] {
  const project = projectFolder(options.cwd);
  return [packageRoot(), ...(options.packages ?? []), project].flatMap((root) =>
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
  /** The project's replace the built-in ones, and those in `.claude/` replace nothing. */
  scripts: Found;
  builtIn: Found;
  /** The files beside the scripts that can only be imported. They replace nothing either. */
  helpers: Found;
}

export function findScripts(options: CatalogOptions): FoundScripts {
  const found: FoundScripts = { scripts: new Map(), builtIn: new Map(), helpers: new Map() };
  for (const [name, file] of [...filesOf("workflows", ".js", options), ...claudeScripts(options.cwd)]) {
    if (file.foreign && found.scripts.has(name)) continue;
    const helper = isHelper(saveFile(file).text);
    found[helper ? "helpers" : "scripts"].set(name, file);
    if (file.builtIn && !helper) found.builtIn.set(name, file);
  }
  return found;
}
