import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { BUILT_IN, findProfiles, findPrompts, findScripts } from "./find-files.ts";
import { type CatalogOptions, type FoundFile, filesIn, isTypeScriptScript, readTextFile, saveFile } from "./folders.ts";
import { instructionsOf } from "./frontmatter.ts";
import { ImportReader, STAGES } from "./imports.ts";

/** Without any of these words, a script cannot reach another, so its run need not save them all. */
const MAY_RUN_OTHERS = /\b(?:runs?|workflow|worktree|backlog|import|globalThis|this|eval|Function|constructor)\b|\\u/;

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
  const needed = (all: Map<string, FoundFile>): [string, FoundFile][] =>
    MAY_RUN_OTHERS.test(main.text) ? [...all] : [...all].filter(([, { path }]) => path === mainPath);
  for (const [name, at] of needed(found.scripts)) scripts[name] = reader.follow(saveFile(at, cwd), at.path);
  for (const [name, text] of given)
    scripts[name] = reader.follow({ file: `${name}.js`, text, builtIn: false }, beside(name));
  for (const [name, at] of needed(found.builtIn)) {
    if (!scripts[name]?.builtIn) scripts[BUILT_IN + name] = reader.follow(saveFile(at, cwd), at.path);
  }
  const prompts = read(findPrompts(options));
  for (const prompt of Object.values(prompts)) Object.assign(prompt, instructionsOf(prompt.text));
  const isTyped = /\.ts$/i.test(mainPath) && !isTypeScriptScript(mainPath);
  const inputs: SavedInputs = {
    // Node loads the imports of a typed workflow.
    main: isTyped ? main : reader.follow(main, mainPath),
    scripts,
    modules: reader.modules,
    prompts,
    profiles: read(findProfiles(options)),
    origin,
  };
  return origin.prompts === undefined ? inputs : withPrompts(inputs, readPromptFolder(origin.prompts));
}

/** Adds a script of other inputs under `name`, with today's stages and with whatever else it needs and `inputs` lack. */
export function withScript(inputs: SavedInputs, name: string, script: SavedFile, from: SavedInputs): SavedInputs {
  const modules = { ...inputs.modules };
  const stages = findScript(inputs, `${BUILT_IN}ship`).imports?.[STAGES] as string;
  function copy(saved: SavedFile): SavedFile {
    const imports = Object.entries(saved.imports ?? {}).map(([specifier, key]) => {
      const [file, module] = [`${key} (of ${name})`, from.modules?.[key] as SavedFile];
      if (specifier === STAGES || Object.hasOwn(modules, file))
        return [specifier, specifier === STAGES ? stages : file];
      modules[file] = module;
      modules[file] = { ...copy(module), file };
      return [specifier, file];
    });
    return { ...saved, imports: Object.fromEntries(imports) };
  }
  const lacking = Object.entries(from.scripts).filter(
    ([key, { builtIn }]) => !builtIn && !Object.hasOwn(inputs.scripts, key),
  );
  const scripts = Object.fromEntries([...lacking, [name, script] as const].map(([key, one]) => [key, copy(one)]));
  const [prompts, profiles] = [
    { ...from.prompts, ...inputs.prompts },
    { ...from.profiles, ...inputs.profiles },
  ];
  return { ...inputs, scripts: { ...inputs.scripts, ...scripts }, modules, prompts, profiles };
}

function readPromptFolder(folder: string): Record<string, string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    // Error no-prompts-folder: The folder of --prompts is missing.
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
  // A script that another run saved, and this one lacks, is taken as it is now.
  if (/@\w{8}$/.test(name)) return savedScript({ scripts } as SavedInputs, name.slice(0, -9));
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
