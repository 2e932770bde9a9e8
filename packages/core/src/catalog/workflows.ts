import { basename, resolve } from "node:path";
import { describeError, WorkflowError } from "../errors.ts";
import type { RunHeader } from "../journal/entries.ts";
import { type CatalogOptions, type FoundFile, findFiles, type SavedFile, saveFile } from "./folders.ts";
import { usable } from "./inputs.ts";
import { loadMeta, type Meta } from "./meta.ts";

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

/** `reference` is a name, or a path if it ends in `.js` or has a `/`. */
export async function findWorkflow(reference: string, options: CatalogOptions): Promise<Workflow> {
  if (/\.js$|\//i.test(reference)) {
    const path = resolve(options.cwd ?? ".", reference);
    return loadScript(basename(path).replace(/\.js$/i, ""), { path, builtIn: false }, options);
  }
  const found = findFiles("workflows", ".js", options).get(reference);
  if (!found) throw new WorkflowError("unknown-command", `unknown command ${reference}`);
  return loadScript(reference, found, options);
}

/** What a workflow is and which arguments it takes. Nothing runs. */
export async function describeWorkflow(reference: string, options: CatalogOptions = {}): Promise<WorkflowInfo> {
  return (await findWorkflow(reference, options)).info;
}

/** Every workflow of the packages and the project, by name. A broken one has a `problem`, and hides no other. */
export async function listWorkflows(options: CatalogOptions = {}): Promise<ListedWorkflow[]> {
  const listed: ListedWorkflow[] = [];
  for (const [name, found] of findFiles("workflows", ".js", options)) {
    try {
      listed.push((await loadScript(name, found, options)).info);
    } catch (error) {
      listed.push({ name, kind: "script", path: found.path, problem: describeError(error).message });
    }
  }
  return listed.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function loadScript(name: string, found: FoundFile, { cwd }: CatalogOptions): Promise<Workflow> {
  const main = usable(saveFile(found, cwd));
  return { main, info: { name, kind: "script", path: found.path, ...(await loadMeta(name, main)) } };
}
