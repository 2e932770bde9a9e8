import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { BUILT_IN, findProfiles, findPrompts, findScripts } from "./find-files.ts";
import { type CatalogOptions, type FoundFile, filesIn, readTextFile, saveFile } from "./folders.ts";
import { instructionsOf } from "./frontmatter.ts";
import { ImportReader } from "./imports.ts";

/** `standIns` are scripts and helpers by name, as if they lay beside `main`. They replace those on disk. */
export function readCatalog(
  main: SavedFile,
  origin: SavedInputs["origin"],
  options: CatalogOptions,
  standIns: Readonly<Record<string, string>> = {},
): SavedInputs {
  const { cwd = "." } = options;
  const mainPath = resolve(cwd, origin.path);
  const beside = (name: string): string => join(dirname(mainPath), `${name}.js`);
  const given = Object.entries(standIns);
  const reader = new ImportReader(cwd, new Map(given.map(([name, text]) => [beside(name), text])));
  const read = (found: Iterable<[string, FoundFile]>): Record<string, SavedFile> =>
    Object.fromEntries([...found].map(([name, at]) => [name, saveFile(at, cwd)]));

  const found = findScripts(options);
  const scripts: Record<string, SavedFile> = {};
  for (const [name, at] of found.scripts) scripts[name] = reader.follow(saveFile(at, cwd), at.path);
  for (const [name, text] of given)
    scripts[name] = reader.follow({ file: `${name}.js`, text, builtIn: false }, beside(name));
  for (const [name, at] of found.builtIn) {
    if (!scripts[name]?.builtIn) scripts[BUILT_IN + name] = reader.follow(saveFile(at, cwd), at.path);
  }
  const prompts = read(findPrompts(options));
  for (const prompt of Object.values(prompts)) Object.assign(prompt, instructionsOf(prompt.text));
  const inputs: SavedInputs = {
    // Node loads the imports of a typed workflow.
    main: /\.ts$/i.test(mainPath) ? main : reader.follow(main, mainPath),
    scripts,
    modules: reader.modules,
    prompts,
    profiles: read(findProfiles(options)),
    origin,
  };
  return origin.prompts === undefined ? inputs : withPrompts(inputs, readPromptFolder(origin.prompts));
}

function readPromptFolder(folder: string): Record<string, string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new WorkflowError("no-prompts-folder", `there is no prompts folder ${folder}; check --prompts`);
  }
  return Object.fromEntries(filesIn(folder, ".md").map(([name, path]) => [name, readTextFile(path, path)]));
}

/** Replaces prompts by name with template texts. */
export function withPrompts(inputs: SavedInputs, templates: Json | undefined): SavedInputs {
  if (templates === undefined || templates === null) return inputs;
  if (!isObject(templates)) throw new WorkflowError("bad-call", "prompts must be an object of template texts by name");
  const prompts = { ...inputs.prompts };
  for (const [name, template] of Object.entries(templates)) {
    if (!Object.hasOwn(prompts, name)) throw unknown("prompt", name, prompts);
    if (typeof template !== "string") throw new WorkflowError("bad-call", `prompts.${name} must be a template text`);
    prompts[name] = { file: `${name}.md`, builtIn: false, ...instructionsOf(template) };
  }
  return { ...inputs, prompts };
}

/** A built-in script is saved under its prefixed name only where another has taken the plain one. */
export function savedScript({ scripts }: SavedInputs, name: string): SavedFile | undefined {
  if (Object.hasOwn(scripts, name)) return scripts[name];
  const plain = name.startsWith(BUILT_IN) ? scripts[name.slice(BUILT_IN.length)] : undefined;
  return plain?.builtIn ? plain : undefined;
}

export function findScript(inputs: SavedInputs, name: string): SavedFile {
  const script = savedScript(inputs, name);
  if (!script) throw unknown("workflow", name, inputs.scripts);
  return usable(script);
}

export function findProfile({ profiles }: SavedInputs, name: string): SavedFile {
  if (!Object.hasOwn(profiles, name)) throw unknown("profile", name, profiles);
  return usable(profiles[name] as SavedFile);
}

export function usable(file: SavedFile): SavedFile {
  if (file.problem) throw new WorkflowError(file.tooLarge ? "too-large" : "unreadable-file", file.problem);
  return file;
}

function unknown(kind: string, name: string, files: object): WorkflowError {
  const known = Object.keys(files).sort().join(", ");
  return new WorkflowError(`unknown-${kind}`, `there is no ${kind} ${name}; the ${kind}s are ${known}`);
}
