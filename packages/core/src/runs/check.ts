import { readConfig } from "../catalog/config.ts";
import type { CatalogOptions } from "../catalog/folders.ts";
import { readCatalog } from "../catalog/inputs.ts";
import { checkClaudeGlobals } from "../catalog/scan.ts";
import type { WorkflowInfo } from "../catalog/workflows.ts";
import { kindOf } from "./kinds.ts";
import { findWorkflow } from "./workflows.ts";

/** Rejects with the first problem in a workflow, the prompts and profiles that it names, or the project's config. */
export async function checkWorkflow(reference: string, options: CatalogOptions = {}): Promise<WorkflowInfo> {
  const { info, main } = await findWorkflow(reference, options);
  const inputs = readCatalog(main, { path: info.path }, options);
  await (await kindOf(info.kind)).check(info.name, inputs);
  if (info.dialect === "claude") checkClaudeGlobals(info.name, inputs);
  readConfig(options.cwd, Object.keys(inputs.profiles));
  return info;
}
