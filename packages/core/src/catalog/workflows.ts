import { basename, dirname, relative, resolve } from "node:path";
import { describeError, WorkflowError } from "../base/errors.ts";
import { PACKAGE_ROOT } from "../base/package-root.ts";
import type { RunHeader } from "../journal/entries.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";
import { BUILT_IN, findScripts, yieldsName } from "./find-files.ts";
import { type CatalogOptions, type FoundFile, isTypeScriptScript, saveFile } from "./folders.ts";
import { usable } from "./inputs.ts";
import { loadMeta, type Meta } from "./meta.ts";
import { type TypedFile, typedFiles } from "./typed-files.ts";

export interface WorkflowInfo extends Meta {
  name: string;
  kind: RunHeader["kind"];
  path: string;
}

export interface Workflow {
  info: WorkflowInfo;
  main: SavedFile;
}

export type ListedWorkflow = WorkflowInfo | (Pick<WorkflowInfo, "name" | "kind" | "path"> & { problem: string });

export interface Search extends CatalogOptions {
  /** Runs the code of a typed workflow's file. */
  loadTyped(found: FoundFile, options: CatalogOptions): Promise<Workflow>;
}

export async function findInCatalog(reference: string, options: Search): Promise<Workflow> {
  if (reference.startsWith(BUILT_IN)) return findBuiltIn(reference.slice(BUILT_IN.length), options);
  if (!/\.[jt]s$|\//i.test(reference)) return findByName(reference, options);
  const found = { path: resolve(options.cwd ?? ".", reference), builtIn: false };
  if (/\.ts$/i.test(reference) && !isTypeScriptScript(found.path)) return options.loadTyped(found, options);
  return loadScript(basename(found.path).replace(/\.[jt]s$/i, ""), found, options);
}

export async function listCatalog(options: Search): Promise<ListedWorkflow[]> {
  const typed = await Promise.all(typedFiles(options).map((file) => listTyped(file, options)));
  const scripts: ListedWorkflow[] = [];
  for (const [name, found] of findScripts(options).scripts) {
    try {
      scripts.push((await loadScript(name, found, options)).info);
    } catch (error) {
      scripts.push({ name, kind: "script", path: found.path, problem: describeError(error).message });
    }
  }

  const listed: ListedWorkflow[] = [];
  const all = [...scripts, ...typed];
  for (const one of all) {
    const { name, kind, path } = one;
    const shared = !("problem" in one) && all.some((other) => other !== one && other.name === name);
    const runs = shared ? await pathOf(name, options) : path;
    const file = relative(options.cwd ?? ".", path);
    if (runs === path) listed.push(one);
    else if (!isBuiltIn(path, options)) {
      listed.push({
        name,
        kind,
        path,
        problem: `${file}: another workflow is named ${name}; rename it, or run it by path`,
      });
    }
  }
  return listed.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Which of several namesakes would run. A listing names no file, so it must not import one that is not trusted. */
async function pathOf(name: string, options: Search): Promise<string> {
  const script = findScripts(options).scripts.get(name);
  const named = typedFiles(options).find(({ stem }) => stem === name);
  if (named && !named.trusted && (!script || script.builtIn)) return named.path;
  return findByName(name, options).then(({ info }) => info.path, String);
}

function isBuiltIn(path: string, { packages = [] }: CatalogOptions): boolean {
  return [PACKAGE_ROOT, ...packages].some((root) => dirname(path) === resolve(root, "workflows"));
}

/** A file that may not be imported goes by its file name. */
async function listTyped(file: TypedFile, options: Search): Promise<ListedWorkflow> {
  const known = { name: file.stem, kind: "typed", path: file.path } as const;
  if (!file.trusted) return { ...known, args: {}, worktree: false, exit: {} };
  try {
    return (await options.loadTyped(file, options)).info;
  } catch (error) {
    return { ...known, problem: describeError(error).message };
  }
}

/** A file of that name comes first, the project's before a built-in one. Only then are other files imported. */
async function findByName(name: string, options: Search): Promise<Workflow> {
  const { scripts, helpers } = findScripts(options);
  const script = scripts.get(name);
  if (script && !script.builtIn && !script.foreign) return loadScript(name, script, options);
  const files = typedFiles(options);
  const named = files.find(({ stem }) => stem === name);
  const own = named && (await options.loadTyped(named, options));
  if (own && (own.info.name === name || !named.trusted)) return own;
  if (script && !script.foreign && !yieldsName(name, script)) return loadScript(name, script, options);

  // Only a file of the user's can take the name of a built-in script.
  const candidates = script?.builtIn ? files.filter(({ builtIn }) => !builtIn) : files;
  const listed = await Promise.all(candidates.map((file) => listTyped(file, options)));
  const [file, other] = candidates.filter((_, index) => listed[index]?.name === name);
  if (file && other && file.builtIn === other.builtIn) {
    const paths = [file, other].map(({ path }) => relative(options.cwd ?? ".", path)).join(" and ");
    // Error ambiguous-workflow: Two workflows have the same name.
    throw new WorkflowError("ambiguous-workflow", `${paths} are both named ${name}; rename one, or run it by path`);
  }
  if (file) return options.loadTyped(file, options);
  if (own) return own;
  // Loading a helper fails, and says why it is no workflow.
  const last = script ?? helpers.get(name);
  if (last) return loadScript(name, last, options);
  const hints = listed.flatMap((one) => ("problem" in one ? [`a workflow did not load: ${one.problem}`] : []));
  if (files.some(({ trusted }) => !trusted)) {
    hints.push("Pi does not trust this project, so its typed workflows go by their file names");
  }
  // Error unknown-command: No command or workflow has that name.
  throw new WorkflowError("unknown-command", [`unknown command ${name}`, ...hints].join("\n"));
}

async function findBuiltIn(name: string, options: Search): Promise<Workflow> {
  const { builtIn } = findScripts(options);
  const typed = typedFiles(options).filter((file) => file.builtIn);
  const script = builtIn.get(name);
  if (script) return loadScript(name, script, options);
  const file = typed.find(({ stem }) => stem === name);
  if (file) return options.loadTyped(file, options);
  const known = [...builtIn.keys(), ...typed.map(({ stem }) => stem)].sort().join(", ");
  throw new WorkflowError("unknown-command", `unknown command ${BUILT_IN}${name}\nthe built-in workflows are ${known}`);
}

async function loadScript(name: string, found: FoundFile, { cwd }: CatalogOptions): Promise<Workflow> {
  const main = usable(saveFile(found, cwd));
  return { main, info: { name, kind: "script", path: found.path, ...(await loadMeta(name, main)) } };
}
