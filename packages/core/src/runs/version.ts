import { badUsage, defaultArguments, positiveInteger } from "../catalog/arguments.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { readCatalog, savedScript, withScript } from "../catalog/inputs.ts";
import type { RunHeader } from "../journal/entries.ts";
import type { Version } from "../redo/dry-run.ts";
import type { RedoOptions } from "../redo/redo.ts";
import { findWorkflow } from "./workflows.ts";

export interface VersionOptions extends RedoOptions {
  /** As for `startRun`. Only a reload uses it. */
  packages?: readonly string[];
  /** A higher limit for `ship`'s rounds. */
  rounds?: number | string;
  /** A higher limit for `campaign`'s items. */
  maxItems?: number | string;
}

/** The version that the options ask for. It is `saved` itself when they ask for no other. */
export async function nextVersion(header: RunHeader, saved: Version, options: VersionOptions): Promise<Version> {
  let version = options.reload ? await reload(header, saved, options.packages) : saved;
  for (const [name, given] of Object.entries({ rounds: options.rounds, "max-items": options.maxItems })) {
    if (given === undefined) continue;
    const limit = positiveInteger(name, given);
    const before = version.args[name];
    if (typeof before !== "number") throw badUsage(`${header.workflow} has no --${name}`);
    if (limit < before) throw badUsage(`--${name} is the new limit in all, so it cannot be under ${before}`);
    if (limit > before) version = { ...version, args: { ...version.args, [name]: limit } };
  }
  return version;
}

async function reload(
  { workflow, cwd }: RunHeader,
  { inputs, args }: Version,
  packages?: readonly string[],
): Promise<Version> {
  // By name, a script that the project has since put over a built-in one is found too.
  const byName = inputs.scripts[workflow]?.file === inputs.main.file;
  const exact = inputs.main.builtIn ? BUILT_IN + workflow : inputs.origin.path;
  const { info, main } = await findWorkflow(byName ? workflow : exact, { cwd, packages });
  let now = readCatalog(main, { ...inputs.origin, path: info.path }, { cwd, packages });
  // A script that came with the arguments is taken as the project has it now, and otherwise stays as it was saved.
  for (const [name, script] of Object.entries(inputs.scripts)) {
    if (/@\w{8}$/.test(name) && savedScript(now, name)?.file !== script.file)
      now = withScript(now, name, script, inputs);
  }
  return { inputs: { ...now, children: inputs.children }, args: { ...defaultArguments(info, {}), ...args } };
}
