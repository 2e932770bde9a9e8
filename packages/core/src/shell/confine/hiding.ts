// What the agents of a sealed child run may not read, at either level of confinement.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { GitLayout } from "@workflows/git";
import type { Work } from "../../base/confinement.ts";
import { type RunPaths, runsDirOf } from "../../base/paths.ts";
import { contains } from "../../base/real-path.ts";
import { present } from "./file-rules.ts";
import { Loan } from "./loans.ts";

/** By real path, each folder before what is in it. The nearest rule above a path counts. */
export type Hiding = [path: string, hidden: boolean][];

const PRIVATE_GIT = /^(agents-)?[0-9a-f]{12}$/;

export function isHidden(hiding: Hiding, path: string): boolean {
  return hiding.findLast(([folder]) => contains(folder, path))?.[1] ?? false;
}

/** Other runs are hidden too, since one that starts from a later commit has the answer. */
export function hidingFor(paths: RunPaths, { hidden, ownRuns }: Work, layout: GitLayout | undefined): Hiding {
  if (!hidden) return [];
  const { runsDir, dir, store, worktree, clone, confinement } = paths;
  const own = layout ? [true, false].map((strict) => Loan.folderFor(paths, layout, strict)) : [];
  const names = existsSync(confinement) ? readdirSync(confinement).filter((name) => PRIVATE_GIT.test(name)) : [];
  const others = present(names.map((name) => join(confinement, name))).filter((path) => !own.includes(path));
  const ofCaller = [store, `${store}-wal`, worktree, clone, join(dir, "checkouts")];
  // The project's tools are often installed inside its checkout.
  const tools = [process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX].flatMap((path) => path || []);
  const rules = new Map([
    ...present([dir, ...ownRuns().map((id) => join(runsDir, id)), ...tools]).map((path) => [path, false] as const),
    ...present([...hidden, runsDir, runsDirOf({}), ...ofCaller, ...others]).map((path) => [path, true] as const),
  ]);
  const hiding: Hiding = [];
  for (const [path, hides] of [...rules].sort(([a], [b]) => a.length - b.length))
    if (isHidden(hiding, path) !== hides) hiding.push([path, hides]);
  return hiding;
}
