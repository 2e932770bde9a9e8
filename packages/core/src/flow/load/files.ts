// Loads nothing heavy until a file is imported, so that scripts pay nothing for typed workflows.
import { basename, join, resolve } from "node:path";
import {
  type CatalogOptions,
  type FoundFile,
  filesIn,
  packageRoot,
  projectFolder,
  projectRoot,
  saveFile,
} from "../../catalog/folders.ts";
import type { Workflow } from "../../catalog/workflows.ts";
import { piTrusts } from "./pi-trust.ts";

export interface TypedFile extends FoundFile {
  /** The file's name without `.workflow.ts`. */
  stem: string;
  /** Whether it may be imported without the user naming it. */
  trusted: boolean;
}

function stemOf(path: string): string {
  return basename(path).replace(/(\.workflow)?\.ts$/i, "");
}

/** The project's files come first. */
export function typedFiles({ cwd = ".", packages = [] }: CatalogOptions): TypedFile[] {
  const root = projectRoot(cwd);
  const inFolder = (folder: string, owner?: string): TypedFile[] =>
    filesIn(join(folder, "workflows"), ".ts")
      .filter(([name]) => /\.workflow$/i.test(name))
      .map(([, path]) => ({ path, stem: stemOf(path), builtIn: !owner, trusted: !owner || piTrusts(owner) }));
  return [
    ...inFolder(projectFolder(cwd), root),
    // Pi keeps its folder where it was started, which may be below the repository's root.
    ...[...new Set([resolve(cwd), root])].flatMap((dir) => inFolder(join(dir, ".pi"), dir)),
    ...[packageRoot(), ...packages].reverse().flatMap((folder) => inFolder(folder)),
  ];
}

/** Runs the file's code. */
export async function loadTyped(found: FoundFile, { cwd = "." }: CatalogOptions): Promise<Workflow> {
  const { importWorkflow } = await import("./import-workflow.ts");
  const { misfit } = await import("../values.ts");
  const { name, description, input } = await importWorkflow(found.path, cwd);
  const fallback = input && misfit(input, {}) === undefined ? {} : undefined;
  const required = !fallback && misfit(input, undefined) !== undefined;
  const schema = input && JSON.parse(JSON.stringify(input));
  const args = {
    input: { type: "json", label: "input", required, positional: false, default: fallback, schema },
  } as const;
  return {
    main: saveFile(found, cwd),
    info: { name, kind: "typed", path: found.path, description, args, worktree: false, exit: {} },
  };
}
