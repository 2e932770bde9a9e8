import { statSync } from "node:fs";
import { WorkflowError } from "../base/errors.ts";
import { isObject, type Json } from "../base/json.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { type CatalogOptions, filesIn, findFiles, readTextFile, saveFile } from "./folders.ts";
import { instructionsOf } from "./frontmatter.ts";

export function readCatalog(main: SavedFile, origin: SavedInputs["origin"], options: CatalogOptions): SavedInputs {
  const read = (folder: string, extension: string): Record<string, SavedFile> =>
    Object.fromEntries(
      [...findFiles(folder, extension, options)].map(([name, at]) => [name, saveFile(at, options.cwd)]),
    );
  const prompts = read("prompts", ".md");
  for (const prompt of Object.values(prompts)) prompt.text = instructionsOf(prompt.text);
  const inputs = { main, scripts: read("workflows", ".js"), prompts, profiles: read("agents", ".md"), origin };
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
    prompts[name] = { file: `${name}.md`, builtIn: false, text: instructionsOf(template) };
  }
  return { ...inputs, prompts };
}

export function findScript({ scripts }: SavedInputs, name: string): SavedFile {
  return find("workflow", name, scripts);
}

export function findProfile({ profiles }: SavedInputs, name: string): SavedFile {
  return find("profile", name, profiles);
}

export function usable(file: SavedFile): SavedFile {
  if (file.problem) throw new WorkflowError("unreadable-file", file.problem);
  return file;
}

function find(kind: string, name: string, files: Record<string, SavedFile>): SavedFile {
  if (!Object.hasOwn(files, name)) throw unknown(kind, name, files);
  return usable(files[name] as SavedFile);
}

function unknown(kind: string, name: string, files: object): WorkflowError {
  const known = Object.keys(files).sort().join(", ");
  return new WorkflowError(`unknown-${kind}`, `there is no ${kind} ${name}; the ${kind}s are ${known}`);
}
