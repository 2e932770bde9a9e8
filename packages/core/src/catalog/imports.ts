// The files that scripts import: read from disk once, when a run starts or reloads, and from then on from the run.

import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type ImportFile, importsOf, type ScriptFile } from "@workflows/sandbox";
import { PACKAGE_ROOT } from "../base/package-root.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { saveFile } from "./folders.ts";

export const STAGES = "workflows:stages";
const FORMATTED = /^\s*(?:import|export|\}) (?:.* )?from "(.+)";$/gm;
const RELATIVE = /^\.\.?\/.*\.m?[jt]s$/is;

/** Gathers what scripts import, directly or not. A file with a problem is saved too: it matters only to its importers. */
export class ImportReader {
  readonly modules: Record<string, SavedFile> = {};
  readonly #cwd: string;
  readonly #standIns: ReadonlyMap<string, string>;
  readonly #builtIns = join(real(PACKAGE_ROOT), "workflows", sep);

  /** `standIns` are texts that take the place of files, by absolute path. */
  constructor(cwd: string = ".", standIns: ReadonlyMap<string, string> = new Map()) {
    this.#cwd = real(resolve(cwd));
    this.#standIns = new Map([...standIns].map(([path, text]) => [real(path), text]));
  }

  /** The file with its `imports`. As in Node, these start from the file that a link leads to. */
  follow(file: SavedFile, path: string): SavedFile {
    const builtIn = path.startsWith(this.#builtIns);
    const imports = (builtIn || file.builtIn ? builtInImports : importsOf)(file.text).flatMap((specifier) => {
      if (specifier === STAGES) return [[specifier, this.#read(join(this.#builtIns, "stages", "index.ts"))]];
      if (!RELATIVE.test(specifier)) return [];
      if (builtIn) return [[specifier, this.#read(join(path, "..", specifier))]];
      // TypeScript has its users write `.js` for a file that is `.ts`.
      const named = resolve(dirname(real(path)), specifier);
      const source = /ts$/i.test(path) && !existsSync(named) ? named.replace(/js$/, "ts") : named;
      return [[specifier, this.#read(real(existsSync(source) ? source : named))]];
    });
    return imports.length > 0 ? { ...file, imports: Object.fromEntries(imports) } : file;
  }

  #read(path: string): string {
    const builtIn = path.startsWith(this.#builtIns);
    const file = builtIn ? `workflows:${path.slice(this.#builtIns.length)}` : relative(this.#cwd, path);
    if (Object.hasOwn(this.modules, file)) return file;
    const text = this.#standIns.get(path);
    const saved = { ...(text === undefined ? saveFile({ path, builtIn: false }, this.#cwd) : { text }), file, builtIn };
    // Saved before its own imports are followed, since they may lead back to it.
    this.modules[file] = saved;
    this.modules[file] = this.follow(saved, path);
    return file;
  }
}

/** Most starts save all of our scripts. They are formatted alike, and parsing them would take a sixth of that start. */
export function builtInImports(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(FORMATTED), (match) => match[1] as string))];
}

function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(real(dirname(path)), relative(dirname(path), path));
}

/** A saved script as the sandbox takes it. */
export function withImports({ modules = {} }: SavedInputs, script: SavedFile): ScriptFile & { importFile: ImportFile } {
  const importFile: ImportFile = (specifier, { filename }) => {
    const { imports = {} } = filename === script.file ? script : (modules[filename] as SavedFile);
    if (!Object.hasOwn(imports, specifier)) throw new Error(adviceFor(specifier));
    const { file, text, builtIn, problem } = modules[imports[specifier] as string] as SavedFile;
    if (problem) throw new Error(problem);
    return { source: text, filename: file, library: builtIn };
  };
  return { source: script.text, filename: script.file, importFile };
}

function adviceFor(specifier: string): string {
  if (/^\.\.?\/(.*\/)?[^./]+$/.test(specifier)) return `write the whole file name, as in ${specifier}.js`;
  if (/^[\w-][\w/-]*\.m?[jt]s$/.test(specifier)) return `for a file beside this one, write ./${specifier}`;
  return `a script can import only ${STAGES} and .js or .ts files by a relative path, such as ./helpers.js; run other code with sh`;
}
