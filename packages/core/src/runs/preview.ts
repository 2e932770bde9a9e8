// `backlog --dry-run`: what a start would take, with no model and no run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createGit } from "@workflows/git";
import { runPaths, runsDirOf } from "../base/paths.ts";
import { badUsage, resolveArguments } from "../catalog/arguments.ts";
import { readConfig } from "../catalog/config.ts";
import { findProfiles } from "../catalog/find-files.ts";
import type { LeftOut } from "../catalog/lists/task.ts";
import type { Estimate } from "../changes/backlog/estimate.ts";
import { backlogArgument, wishOf } from "../changes/backlog/items.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { planWorktree, worktreeOf } from "../workspace/worktree-plan.ts";
import { withOverrides } from "./settings.ts";
import type { StartOptions } from "./start.ts";
import { findWorkflow } from "./workflows.ts";

export interface BacklogPreview {
  format: string;
  /** Each comes behind those that it is after. `files` are those that it brings. */
  items: { name: string; subject: string; after: string[]; files: string[] }[];
  finished: number;
  leftOut: LeftOut[];
  estimate?: Estimate;
  /** All but the items, as lines for a person. */
  notes: string[];
}

/** Rejects where a start would refuse the list. */
export async function previewBacklog(workflow: string, options: StartOptions = {}): Promise<BacklogPreview> {
  const { repo, base, signal } = options;
  const cwd = resolve(options.cwd ?? ".");
  const { info } = await findWorkflow(workflow, options);
  const name = backlogArgument(info);
  if (!name) throw badUsage(`${info.name} takes no backlog`);
  const settings = withOverrides(readConfig(cwd, [...findProfiles(options).keys()]), options);
  const args = resolveArguments(info, options.args ?? {}, settings);
  if (args.continue ?? args.split)
    throw badUsage("--dry-run reads a list; workflows show says what waits in an earlier run");
  const [{ take, isDue }, { noticesOf }, { inOrder }] = await Promise.all([
    import("../changes/backlog/take.ts"),
    import("../changes/backlog/describe.ts"),
    import("../changes/backlog/select.ts"),
  ]);
  // A repository on GitHub has to be cloned to tell what it has already.
  const paths = runPaths(mkdtempSync(join(tmpdir(), "workflows-")), "preview");
  try {
    const git = createGit({ signal });
    const plan = await planWorktree(git, paths, { workflow: info.name, cwd, repo, base });
    const place = { ...worktreeOf(paths, plan), cwd, repo, git, signal, runsDir: runsDirOf(options) };
    const taken = await take(wishOf(name, args, settings), place);
    const { format, finished, estimate } = taken;
    const all = taken.items.map((item, index) => ({ ...item, files: [...(taken.files[index]?.values() ?? [])] }));
    const [items, leftOut, met]: [BacklogPreview["items"], LeftOut[], Set<string>] = [[], [], new Set()];
    for (const item of inOrder(all)) {
      const { name, subject, shippedAs, earlier } = item;
      const after = item.after.filter((one) => !met.has(one));
      const lacking = after.find((one) => leftOut.some((other) => other.name === one));
      if (shippedAs || earlier?.isDone) met.add(name);
      if (isDue(item) && !lacking) items.push({ name, subject, after, files: item.files.map(({ path }) => path) });
      else
        leftOut.push({
          name,
          why: shippedAs ? "the base has it already" : (earlier?.reason ?? `it comes after ${lacking}`),
        });
    }
    leftOut.push(...taken.leftOut);
    const notes = noticesOf({ ...taken, leftOut }, settings.budget).map(({ text }) => text);
    return readSecrets().mask({ format, items, finished, leftOut, estimate, notes });
  } finally {
    rmSync(paths.runsDir, { recursive: true, force: true });
  }
}
