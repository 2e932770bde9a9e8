import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createGit, Transfer } from "@workflows/git";
import { memoryStore } from "@workflows/store";
import { errorCode, WorkflowError } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { type RunPaths, runPaths } from "../../base/paths.ts";
import { backlogArgument } from "../../changes/backlog/items.ts";
import type { WorktreePlan } from "../../journal/entries.ts";
import { readRun } from "../../journal/open.ts";
import type { SavedEntry } from "../../journal/read.ts";
import { readArgs, readSettings, readWorktreePlan } from "../../journal/saved-run.ts";
import { createRun, type StartOptions } from "../../runs/start.ts";
import { findWorkflow } from "../../runs/workflows.ts";
import { planWorktree } from "../../workspace/worktree-plan.ts";
import { cutJournal, type DiskChanges, encode, writeCheckpoint } from "../replica/checkpoints.ts";
import { RunFiles } from "../replica/run-files.ts";
import type { Database } from "./database.ts";
import { sendJob } from "./rows.ts";
import { type Enqueued, sharesOf, spread } from "./spread.ts";
import { workersModel } from "./workers-model.ts";

export type EnqueueOptions = Omit<StartOptions, "runsDir">;

/** Checks and saves a run as a local start does, and makes that its first checkpoint. Nothing stays on this machine. */
export async function enqueue(
  database: Database,
  workflow: string,
  options: EnqueueOptions,
  hidden: JsonObject = {},
): Promise<Enqueued> {
  const { info } = await findWorkflow(workflow, options);
  if (info.kind === "typed") {
    const problem = `${info.name} is a typed workflow, and a worker has neither its file nor the packages that it imports`;
    // Error cannot-queue: A worker could not run this.
    throw new WorkflowError("cannot-queue", `${problem}; run it without --queue, or write it as a script`);
  }
  if (Object.values(info.args).some(({ type }) => /^(runs?|change)$/.test(type))) {
    const problem = `${info.name} works on branches of this machine, which a worker cannot reach`;
    throw new WorkflowError("cannot-queue", `${problem}; run it with --detach in place of --queue`);
  }
  const cwd = resolve(options.cwd ?? ".");
  const warn = (message: string): void => options.onEvent?.({ type: "warning", message });
  const runsDir = mkdtempSync(join(tmpdir(), "workflows-"));
  try {
    // The worker pushes with its own login, and checks that before it spends anything.
    const scriptedModel = options.scriptedModel ?? workersModel(cwd, warn);
    const checked = { ...options, pr: false, runsElsewhere: true, runsDir, scriptedModel };
    const { runId } = await createRun(workflow, checked);
    const paths = runPaths(runsDir, runId);
    const args = readRun(paths, readArgs);
    const separate = backlogArgument(info) && args.separate;
    const shares = separate ? sharesOf(args, readRun(paths, readSettings), options) : [];
    if (shares.length > 0)
      return await spread(shares, (share) =>
        enqueue(database, String(options.args?.workflow ?? "ship"), share.options, share.hidden),
      );

    const saved = readRun(paths, (store) => store.read({ details: true }) as SavedEntry[]);
    const planned = readRun(paths, readWorktreePlan);
    const plan = planned ?? (await planForScript(paths, info.name, cwd, warn));
    const url = await cloneUrl(plan.checkout ?? paths.clone, plan.start, options.signal);
    if (plan.checkout && existsSync(join(plan.checkout, ".worktreeinclude"))) {
      warn("the files that .worktreeinclude names stay on this machine; have the set-up command make them on a worker");
    }

    const withPr = (entry: SavedEntry): SavedEntry =>
      entry.type === "settings" ? { ...entry, data: { ...entry.data, pr: options.pr } } : entry;
    const entries = saved.filter(({ type }) => type !== "worktree").map(withPr);
    const given = entries.find(({ type }) => type === "args") as SavedEntry;
    given.detail = JSON.stringify({ ...args, ...hidden });
    const store = memoryStore([...entries, { type: "worktree", data: { ...plan, checkout: null } }]);
    const cut = cutJournal(store, 0);
    store.close();
    const repositories = { [join(runId, basename(paths.clone))]: { url, bases: [plan.start], refs: {} } };
    const files = await new RunFiles(runsDir).changes([paths], () => {});
    const first = await encode(1, cut, { files, repositories, worktrees: {} } satisfies DiskChanges);
    await database.transaction(async (transaction) => {
      await transaction.query("insert into workflows.runs (id, summary, children) values ($1, $2, '{}')", [
        runId,
        cut.summary,
      ]);
      await writeCheckpoint(transaction.query, { runId, epoch: 0 }, first);
      await sendJob(database, transaction, runId);
    });
    // A backlog whose items the base has already still runs, and its result says so.
    return separate ? { runId, items: [] } : { runId };
  } finally {
    rmSync(runsDir, { recursive: true, force: true });
  }
}

/** A script without a worktree would run in the user's directory, so on a worker it gets one of the same commit. */
async function planForScript(
  paths: RunPaths,
  workflow: string,
  cwd: string,
  warn: (message: string) => void,
): Promise<WorktreePlan> {
  const git = createGit();
  // The branch is named after the script, and Git has no room for `main/<id>` beside `main`.
  const wish = { workflow: `queued-${workflow}`, cwd, base: "HEAD" };
  const { base: _, ...plan } = await planWorktree(git, paths, wish).catch((cause) => {
    if (errorCode(cause) !== "no-repository") throw cause;
    const message = `a queued run needs a repository that workers can clone, and ${cwd} is in none; run this in one`;
    throw new WorkflowError("no-repository", message, { cause });
  });
  const checkout = plan.checkout as string;
  if (realpathSync(cwd) !== checkout) warn("on a worker, the script runs at the top of the repository");
  if (await git.hasUncommittedWork(checkout)) warn("the worker gets HEAD, without your uncommitted changes");
  return plan;
}

async function cloneUrl(repository: string, start: string, signal?: AbortSignal): Promise<string> {
  const transfer = new Transfer({ signal });
  const url = await transfer.remoteUrl(repository);
  if (!url) {
    const problem = `a queued run needs a repository that workers can clone, and ${repository} has no remote called origin`;
    throw new WorkflowError("no-remote", `${problem}; add it with git remote add, and push`);
  }
  if (await transfer.remoteHas(repository, url, start)) return url;
  const message = `the base commit ${start.slice(0, 12)} is not in ${url}, so workers cannot get it; push it first`;
  // Error base-not-pushed: Workers cannot get the base commit.
  throw new WorkflowError("base-not-pushed", message);
}
