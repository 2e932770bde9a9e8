import { type CatalogOptions, type FoundFile, saveFile } from "../../catalog/folders.ts";
import type { Workflow } from "../../catalog/workflows.ts";

/** Runs the file's code. */
export async function loadTyped(found: FoundFile, { cwd = "." }: CatalogOptions): Promise<Workflow> {
  const { importWorkflow } = await import("./import-workflow.ts");
  const { misfit } = await import("../values.ts");
  const { name, description, input } = await importWorkflow(found.path, cwd);
  const fallback = input && misfit(input, {}) === undefined ? {} : undefined;
  const required = !fallback && misfit(input, undefined) !== undefined;
  const schema = input && JSON.parse(JSON.stringify(input));
  const args = {
    input: { type: "json", label: "input", required, positional: false, default: fallback, schema },
  } as const;
  return {
    main: saveFile(found, cwd),
    info: { name, kind: "typed", path: found.path, description, args, worktree: false, exit: {} },
  };
}
