import { ScriptError } from "../base/failures.ts";
import type { ImportFile, ScriptFile } from "../base/types.ts";
import { locate, type Parsed, parseModule, parseScript } from "../syntax/parse.ts";
import { type Binding, type Bindings, readBindings } from "./bindings.ts";

/** A variable of a file, or its namespace when `variable` is `null`. */
export interface Origin {
  from: LinkedFile;
  variable: string | null;
}

/** A file whose imports and exports all lead to the variables that they stand for. */
export interface LinkedFile extends Parsed {
  file: ScriptFile;
  imports: Map<string, Origin>;
  exports: Map<string, Origin>;
}

/** The files of the last script that imported any. A run links its script twice, and each of its children does again. */
let recent = new Map<string, Parsed & { source: string }>();

/** The files that a script imports, in the order in which they run, and last the script. */
export function link(script: ScriptFile, importFile: ImportFile = refuseImport): LinkedFile[] {
  const linked = new Map<string, LinkedFile>();
  const importers: string[] = [];

  function visit(file: ScriptFile): LinkedFile {
    const { source, filename } = file;
    const parsed = importers.length === 0 ? parseScript(source, filename) : parseImported(file);
    const refuse = (at: number, message: string, cause?: unknown): never => {
      // Error bad-import: An import is missing, cyclic or not allowed.
      throw new ScriptError({ code: "bad-import", message, location: locate(parsed.text, at, filename) }, { cause });
    };
    const bindings = readBindings(parsed.program);
    const needed = new Map<string, LinkedFile>();
    importers.push(filename);
    for (const { specifier, at } of bindings.needs) {
      let next: ScriptFile;
      try {
        next = importFile(specifier, file);
      } catch (cause) {
        return refuse(at, `cannot import ${specifier}: ${cause instanceof Error ? cause.message : cause}`, cause);
      }
      if (importers.includes(next.filename)) {
        const cycle = [...importers.slice(importers.indexOf(next.filename)), next.filename].join(" → ");
        refuse(at, `the imports form a cycle, ${cycle}; move what these files share into a file of its own`);
      }
      needed.set(specifier, linked.get(next.filename) ?? visit(next));
    }
    importers.pop();
    const result = bind({ ...parsed, file, imports: new Map(), exports: new Map() }, bindings, needed, refuse);
    linked.set(filename, result);
    return result;
  }

  const own = visit(script);
  const imported = [...linked.values()].filter((one) => one !== own);
  if (imported.length > 0) {
    recent = new Map(
      imported.map(({ file, text, program }) => [file.filename, { source: file.source, text, program }]),
    );
  }
  return [...linked.values()];
}

function parseImported({ source, filename }: ScriptFile): Parsed {
  const known = recent.get(filename);
  return known?.source === source ? { text: known.text, program: known.program } : parseModule(source, filename);
}

function bind(
  self: LinkedFile,
  { imports, exports, reexports, stars }: Bindings,
  needed: Map<string, LinkedFile>,
  refuse: (at: number, message: string) => never,
): LinkedFile {
  function originOf({ specifier, name, at }: Binding): Origin {
    const from = needed.get(specifier) as LinkedFile;
    if (name === null) return { from, variable: null };
    const known = [...from.exports.keys()].sort().join(", ") || "nothing";
    const wanted = name === "default" ? "default export" : `export ${name}`;
    return from.exports.get(name) ?? refuse(at, `${specifier} has no ${wanted}; it exports ${known}`);
  }

  for (const binding of imports) self.imports.set(binding.as, originOf(binding));
  // As in JavaScript, a name that two `export *` give different meanings is not exported.
  const ambiguous = new Set(["default"]);
  for (const [name, origin] of stars.flatMap((specifier) => [...(needed.get(specifier) as LinkedFile).exports])) {
    const other = self.exports.get(name) ?? origin;
    if (other.from !== origin.from || other.variable !== origin.variable) ambiguous.add(name);
    self.exports.set(name, origin);
  }
  for (const name of ambiguous) self.exports.delete(name);
  for (const [name, variable] of exports)
    self.exports.set(name, self.imports.get(variable) ?? { from: self, variable });
  for (const binding of reexports) self.exports.set(binding.as, originOf(binding));
  return self;
}

function refuseImport(): never {
  throw new Error("this script has no files to import; use its globals, and run other code through a call");
}
