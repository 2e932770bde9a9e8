import { type Dirent, existsSync, lstatSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { checkGardenName, FLOWER_NAME, GARDEN_NAME } from "../base/names.ts";
import { writeAtomically } from "./json-file.ts";

/**
 * The paths under `.workflower/`. They always come from the project folder and checked names, never from the paths
 * saved in a file, so neither an edit nor a moved project can point a write or a removal elsewhere.
 */
export class Layout {
  readonly #cwd: string;

  constructor(cwd: string) {
    this.#cwd = resolve(cwd);
  }

  get config(): string {
    return join(this.#cwd, ".workflower", "config.json");
  }

  get sessions(): string {
    return this.#folder("tmp", "workflows", "active");
  }

  session(sessionId: string): string {
    return join(this.sessions, `${encodeURIComponent(sessionId)}.json`);
  }

  garden(name: string): string {
    checkGardenName(name);
    return this.#folder("workflows", name);
  }

  flower(gardenName: string, flowerName: string): string {
    return notALink(join(this.garden(gardenName), flowerName));
  }

  gardenNames(): string[] {
    return folderNames(this.#folder("workflows"), GARDEN_NAME);
  }

  flowerNames(gardenName: string): string[] {
    return folderNames(this.garden(gardenName), FLOWER_NAME);
  }

  writeJson(path: string, value: unknown): void {
    const ignore = join(this.#folder(), ".gitignore");
    if (!existsSync(ignore)) writeAtomically(ignore, "*\n");
    writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
  }

  #folder(...names: string[]): string {
    return [".workflower", ...names].reduce((parent, name) => notALink(join(parent, name)), this.#cwd);
  }
}

function notALink(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  // Error symbolic-link: A folder of the garden is a link.
  throw new GuidedError(
    "symbolic-link",
    `${path} is a symbolic link, and guided workflows neither write nor delete through one. Put a real folder there.`,
  );
}

export function entries(folder: string): Dirent[] {
  return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
}

function folderNames(folder: string, pattern: RegExp): string[] {
  return entries(folder)
    .filter((entry) => entry.isDirectory() && pattern.test(entry.name))
    .map(({ name }) => name)
    .sort();
}
