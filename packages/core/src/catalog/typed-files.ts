import { basename, join, resolve } from "node:path";
import { PACKAGE_ROOT } from "../base/package-root.ts";
import { type CatalogOptions, type FoundFile, filesIn, projectFolder, projectRoot } from "./folders.ts";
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
    ...[PACKAGE_ROOT, ...packages].reverse().flatMap((folder) => inFolder(folder)),
  ];
}
