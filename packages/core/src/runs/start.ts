import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { createStore, type Lock, type Store } from "@workflows/store";
import type { SettingOptions } from "../base/options/table.ts";
import { makeRunDir, type RunsOptions, runPaths, runsDirOf } from "../base/paths.ts";
import { newRunId } from "../base/run-id.ts";
import { badUsage, type GivenArguments, resolveArguments, titleOf } from "../catalog/arguments.ts";
import { readConfig } from "../catalog/config.ts";
import type { CatalogOptions } from "../catalog/folders.ts";
import { readCatalog } from "../catalog/inputs.ts";
import { takesOption } from "../catalog/meta.ts";
import { backlogArgument, takeBacklog } from "../changes/backlog/items.ts";
import { stampsIn } from "../changes/facts.ts";
import { findOrigin } from "../changes/origin/find.ts";
import { takeIssue } from "../changes/publish/issue.ts";
import { noteBranch } from "../changes/sequel.ts";
import type { RunEvent } from "../engine/events.ts";
import type { RunOutcome } from "../inspect/outcome.ts";
import type { RunHeader } from "../journal/entries.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import { type Notice, startNotices } from "../workspace/start-notice.ts";
import { planWorktree, worktreeOf } from "../workspace/worktree-plan.ts";
import { Attempt, type AttemptOptions } from "./attempt.ts";
import { firstEntries } from "./first-entries.ts";
import { lockRun } from "./open.ts";
import { requireLimit, withOverrides } from "./settings.ts";
import { findWorkflow } from "./workflows.ts";

export interface StartOptions extends CatalogOptions, RunsOptions, SettingOptions, AttemptOptions {
  /** The values of the workflow's arguments. A text argument is the text itself, never a file name. */
  args?: GivenArguments;
  /** For a workflow with a worktree: a repository's path, or its name on GitHub. The default is the one at `cwd`. */
  repo?: string;
  /** The branch, tag or commit that the worktree starts from. */
  base?: string;
  /** A folder whose templates replace the prompts of the same name. */
  prompts?: string;
}

const WORKTREE_OPTIONS = ["repo", "base", "branch", "dir", "install", "setup"] as const;

export function startRun(workflow: string, options: StartOptions = {}): Promise<RunOutcome> {
  return withNewRun(workflow, options, ({ attempt, store }) => attempt.run(store));
}

export function createRun(workflow: string, options: StartOptions = {}): Promise<{ runId: string }> {
  return withNewRun(workflow, options, async ({ runId, announce }) => {
    announce();
    return { runId };
  });
}

interface NewRun {
  runId: string;
  attempt: Attempt;
  store: Store;
  /** Says where the run starts. An attempt does that by itself, after it has said that the run exists. */
  announce(): void;
}

async function withNewRun<T>(
  reference: string,
  options: StartOptions,
  action: (run: NewRun) => Promise<T>,
): Promise<T> {
  const cwd = resolve(options.cwd ?? ".");
  const { info, main } = await findWorkflow(reference, options);
  const { repo, base, branch, prompts } = options;
  const unusable = WORKTREE_OPTIONS.find((name) => options[name] && !takesOption(info, name));
  if (unusable) throw badUsage(`--${unusable} is only for a workflow with a worktree`);
  if (backlogArgument(info) && options.args?.["dry-run"])
    throw badUsage("a dry run starts nothing; call previewBacklog");
  const source = { path: info.path, prompts: prompts === undefined ? undefined : resolve(cwd, prompts) };
  const catalog = readCatalog(main, source, options);
  const paths = runPaths(runsDirOf(options), newRunId());
  const issue = await takeIssue(info, options);
  const origin = await findOrigin(info, {
    ...{
      cwd,
      repo,
      base,
      runsDir: paths.runsDir,
      args: issue.args,
      inputs: catalog,
      packages: options.packages,
      git: { signal: options.signal },
    },
    settingsOf: (folder, saved) =>
      withOverrides({ ...readConfig(folder, Object.keys(catalog.profiles)), ...saved }, options),
    flags: withOverrides({}, options),
  });
  const { inputs = catalog } = origin;
  const settings = { ...origin.settings, ...issue.settings };
  const args = { ...resolveArguments(info, issue.args, settings, origin.defaults), ...origin.args };
  if (options.unattended || "runsElsewhere" in options) requireLimit(info, args, settings);

  const { name: workflow, kind } = info;
  const title = origin.title ?? titleOf(info, args) ?? workflow;
  const header: RunHeader = { runId: paths.runId, workflow, kind, title, cwd };
  const notices: Notice[] = [];
  const announce = (): void => {
    for (const { type, text } of notices) options.onEvent?.(type === "log" ? { type, text } : { type, message: text });
  };
  const onEvent = (event: RunEvent): void => {
    options.onEvent?.(event);
    if (event.type === "run-started") announce();
  };
  const attempt = new Attempt(paths, header, { ...options, onEvent });
  let lock: Lock | undefined;
  let store: Store | undefined;
  try {
    const git = attempt.git();
    const dir = settings.dir === undefined ? undefined : { path: settings.dir, typed: options.dir !== undefined };
    const wish = { workflow, cwd, repo, base, branch, dir, ...origin.place };
    const plan = info.worktree ? await planWorktree(git, paths, wish) : undefined;
    const located: Draft[] = [];
    if (plan) {
      args.start = plan.start;
      notices.push(...(origin.notices ?? (await startNotices(git, worktreeOf(paths, plan), plan.checkout === null))));
      const backlog = backlogArgument(info);
      if (backlog) {
        if (args.separate && branch !== undefined) {
          throw badUsage("with --separate, each item has a branch of its own; leave out --branch");
        }
        const place = {
          ...worktreeOf(paths, plan),
          runsDir: paths.runsDir,
          cwd,
          repo,
          git,
          notices,
          runDir: paths.dir,
          signal: options.signal,
        };
        header.title = (await takeBacklog(backlog, args, settings, place)) ?? header.title;
      }
      const detail = notices.map((notice) => ({ ...notice, phase: null }));
      located.push({ type: "worktree", data: plan }, { type: "notes", data: {}, detail });
    }
    await attempt.launch({ inputs, args, settings, checkout: plan?.checkout });
    attempt.throwIfInterrupted();
    makeRunDir(paths);
    lock = lockRun(paths);
    origin.created?.(paths.runId);
    if (plan && !stampsIn(args)) noteBranch(paths.runsDir, paths.runId, worktreeOf(paths, plan));
    const first = firstEntries({ header, inputs, args, settings, secrets: origin.secrets });
    store = createStore(paths.store, [...first, ...located.map(toEntry)]);
    return await action({ runId: paths.runId, attempt, store, announce });
  } catch (error) {
    attempt.throwIfInterrupted();
    throw error;
  } finally {
    await attempt.close();
    store?.close();
    lock?.release();
    await attempt.notified();
    if (!store && existsSync(paths.dir)) rmSync(paths.dir, { recursive: true });
  }
}
