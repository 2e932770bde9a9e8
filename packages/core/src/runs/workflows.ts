import type { CatalogOptions } from "../catalog/folders.ts";
import {
  findInCatalog,
  type ListedWorkflow,
  listCatalog,
  type Workflow,
  type WorkflowInfo,
} from "../catalog/workflows.ts";
import { loadTyped } from "../flow/load/files.ts";

/** `reference` is a name, or a path if it ends in `.js` or `.ts` or has a `/`. */
export function findWorkflow(reference: string, options: CatalogOptions): Promise<Workflow> {
  return findInCatalog(reference, { ...options, loadTyped });
}

/** What a workflow is and which arguments it takes. No step runs, but a typed workflow's file is imported. */
export async function describeWorkflow(reference: string, options: CatalogOptions = {}): Promise<WorkflowInfo> {
  return (await findWorkflow(reference, options)).info;
}

/** Every workflow of the packages and the project, by name. A broken one has a `problem`, and hides no other. */
export function listWorkflows(options: CatalogOptions = {}): Promise<ListedWorkflow[]> {
  return listCatalog({ ...options, loadTyped });
}
