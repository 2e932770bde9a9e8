// An item's branch starts from the work that it comes after, and a landing takes only the item's own commits.
import { createGit, type GitOptions } from "@workflows/git";
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { RUN_BRANCH } from "../base/run-id.ts";
import { type RunFacts, readRunFacts } from "../journal/run-facts.ts";
import { sequelOf } from "../journal/sequel.ts";

/** An item that another comes after, and the run and branch that have its work. */
export interface Foundation {
  name: string;
  runId: string;
  branch: string;
}

/** Of the item that the child `runId` of a backlog shipped. Each comes before those that build on it. */
export function foundationsOf(backlog: { runId: string; result: Json }, runId: string): Foundation[] {
  const result = isObject(backlog.result) ? backlog.result : {};
  const items = Array.isArray(result.items) ? result.items.filter(isObject) : [];
  const found = new Map<string, Foundation>();
  const seen = new Set<JsonObject>();
  function visit(after: Json | undefined): void {
    for (const item of Array.isArray(after) ? items.filter(({ name = null }) => after.includes(name)) : []) {
      if (seen.has(item)) continue;
      seen.add(item);
      visit(item.after);
      // One that the base had already has neither.
      const { runId, branch } = item.status === "landed" ? { runId: backlog.runId, branch: result.branch } : item;
      if (typeof runId !== "string" || typeof branch !== "string") continue;
      found.set(runId, { name: String(item.name), runId, branch });
    }
  }
  visit(items.find((item) => item.runId === runId)?.after);
  return [...found.values()];
}

/** Those that have neither landed nor been merged. */
export async function openFoundations(
  runsDir: string,
  { runId, caller, plan }: RunFacts,
  options: GitOptions,
): Promise<Foundation[]> {
  if (!caller || !plan?.checkout) return [];
  const all = foundationsOf(readRunFacts(runsDir, caller.runId), runId);
  const unlanded = all.filter((one) => !sequelOf(runsDir, one.runId).landed);
  if (unlanded.length === 0) return [];
  const branches = unlanded.map(({ branch }) => ({ branch, start: "" }));
  const fates = await createGit(options).branchFates(plan.checkout, branches, RUN_BRANCH);
  return unlanded.filter((_, index) => fates[index] === "open");
}
