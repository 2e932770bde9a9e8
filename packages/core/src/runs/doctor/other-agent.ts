import { resolve } from "node:path";
import { errorCode } from "../../base/errors.ts";
import { readConfig } from "../../catalog/config.ts";
import { findProfiles } from "../../catalog/find-files.ts";
import { type CatalogOptions, saveFile } from "../../catalog/folders.ts";
import type { SavedInputs } from "../../journal/saved-inputs.ts";
import { Models } from "../../sessions/models.ts";

/**
 * A config's `models` for the built-in profiles that have no credentials, if Claude Code or Codex is logged in, and whether
 * a budget can hold them. It sends no model request.
 */
export async function proposeModels(
  options: CatalogOptions = {},
): Promise<{ models: Record<string, string>; priced: boolean } | undefined> {
  const { createAgents, hasProgram } = await import("../../backends/agents.ts");
  if (!hasProgram()) return undefined;
  const cwd = resolve(options.cwd ?? ".");
  const files = [...findProfiles(options)].map(([name, at]) => [name, saveFile(at, cwd)] as const);
  const inputs = { profiles: Object.fromEntries(files) } as SavedInputs;
  const warn = (): void => {};
  const models = new Models(readConfig(cwd, Object.keys(inputs.profiles)), () => createAgents({ cwd, warn }), warn);
  try {
    const lacking: string[] = [];
    for (const [name] of files.filter(([, { builtIn }]) => builtIn)) {
      if ((await models.check(inputs, [name]).catch(errorCode)) === "no-credentials") lacking.push(name);
    }
    const agents = await models.load();
    const [model] = lacking.length > 0 ? ((await agents.otherAgents?.()) ?? []) : [];
    if (!model) return undefined;
    const status = await agents.lookUp(model);
    return { models: Object.fromEntries(lacking.map((name) => [name, model])), priced: status.usable && status.priced };
  } finally {
    await models.close();
  }
}
