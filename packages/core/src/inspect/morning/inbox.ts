import { type BranchFate, createGit } from "@workflows/git";
import { type RunsOptions, runsDirOf } from "../../base/paths.ts";
import { projectRoot } from "../../catalog/folders.ts";
import { sequelOf } from "../../journal/sequel.ts";
import type { RunList, RunSummary } from "../list.ts";
import { inRepository, newestFirst } from "../select.ts";
import type { Ended } from "./ended.ts";
import { readEndings } from "./endings.ts";
import { LANDS, landingAfter, type Need, needOf, unstartedNeed } from "./needs.ts";

export interface InboxOptions extends RunsOptions {
  /** Only the runs of the repository that holds this folder. Without it, those of every repository. */
  cwd?: string;
  /** The runs of a queue, as its `list` gives them. */
  queued?: readonly RunSummary[];
}

export interface InboxEntry extends RunSummary, Need {}

export interface Inbox extends Pick<RunList, "unreadable"> {
  /** Questions first, then what is ready, has warnings, has stopped and has failed. Among these, the newest first. */
  entries: InboxEntry[];
  running: RunSummary[];
  /** Every run, newest first. */
  runs: RunSummary[];
}

const ORDER: readonly Need["needs"][] = ["question", "ready", "warnings", "stopped", "failed"];
/** A run that starts from another's branch has not merged it. */
const RUN_BRANCH = /\/\d{8}T\d{6}-[0-9a-f]{8}$/;

/** What needs the user. A finished run is read only once in a process, so this can be called again and again. */
export async function readInbox(options: InboxOptions = {}): Promise<Inbox> {
  const runsDir = runsDirOf(options);
  const { all, unreadable } = readEndings(runsDir);
  all.push(...(options.queued ?? []).map((run) => ({ run, ...run.queue?.end })));
  const summaries = all.map(({ run }) => run);
  const isHere = options.cwd === undefined ? () => true : await inRepository(options.cwd, summaries);
  const here = all.filter(({ run }) => isHere(run)).sort((a, b) => newestFirst(a.run, b.run));

  const fates = await fatesOf(here);
  const byId = new Map(here.map((ended) => [ended.run.runId, ended]));
  const isOver = outdated(byId, fates, runsDir);
  function stillOpen(one: { name: string; runId: string }): (Need & typeof one)[] {
    const ended = byId.get(one.runId);
    const need = ended && !sequelOf(runsDir, one.runId).landed && needOf(ended, fates.get(ended));
    return need ? [{ ...need, ...one }] : [];
  }
  const latest = new Map(here.toReversed().map(({ run }) => [`${placeOf(run)} ${run.workflow}`, run]));
  const entries = here.flatMap((ended) => {
    const { run } = ended;
    const need = needOf(ended, fates.get(ended));
    if (need && !isOver(ended)) {
      const { after = [] } = byId.get(sequelOf(runsDir, run.runId).first) ?? {};
      return { ...run, ...landingAfter(need, after.flatMap(stillOpen)) };
    }
    const rest = unstartedNeed(ended);
    return rest && latest.get(`${placeOf(run)} ${run.workflow}`) === run ? { ...run, ...rest } : [];
  });
  const runs = here.map(({ run }) => run).filter(({ parent }) => !parent);
  return {
    entries: entries.sort((a, b) => ORDER.indexOf(a.needs) - ORDER.indexOf(b.needs)),
    running: runs.filter(({ state }) => state === "running"),
    runs,
    unreadable,
  };
}

/** A queued run has no worktree of the checkout from which it was sent. */
function placeOf({ repository, queue, cwd }: RunSummary): string | undefined {
  return queue ? projectRoot(cwd) : repository;
}

/** Gives the test of whether a later run has dealt with one. `byId` has the newest first. */
function outdated(byId: Map<string, Ended>, fates: Map<Ended, BranchFate>, runsDir: string): (ended: Ended) => boolean {
  // The run that last tried an item, or to land a run.
  const lastTries = new Map<string, string>();
  for (const { run, itemId, itemIds = itemId ? [itemId] : [], refused = [] } of [...byId.values()].reverse()) {
    if (!run.parent) for (const id of [...itemIds, ...refused]) lastTries.set(`${placeOf(run)} ${id}`, run.runId);
  }

  function isOver({ run, itemId, refused }: Ended): boolean {
    if (run.state === "running" || run.state === "waiting") return false;
    const lastTry = (id: string): string | undefined => lastTries.get(`${placeOf(run)} ${id}`);
    // A run that has ended anew since is no longer the one that was refused.
    const isPast = (one?: Ended): boolean => !one || (one.run.endedAt ?? "") > run.startedAt || isOver(one);
    if (refused) return refused.every((id) => lastTry(id) !== run.runId || isPast(byId.get(id)));
    if (itemId && lastTry(itemId) !== (run.parent ?? run).runId) return true;
    const { first, revisions, landed } = sequelOf(runsDir, run.runId);
    const fate = run.state === "finished" && fates.get(byId.get(first) as Ended);
    if (landed || fate === "merged" || fate === "gone") return true;
    const later = revisions.slice(revisions.indexOf(run.runId) + 1).flatMap((id) => byId.get(id)?.run ?? []);
    // A revision that did not ship has left the branch as it was, so what was ready still is.
    return later.some(({ status }) => status === "shipped" || (run.status !== "shipped" && status !== "unchanged"));
  }
  return isOver;
}

/** By repository: what was asked of Git last, and its answer. */
const answers = new Map<string, { asked: string; fates: BranchFate[] }>();

async function fatesOf(all: readonly Ended[]): Promise<Map<Ended, BranchFate>> {
  const git = createGit();
  const fates = new Map<Ended, BranchFate>();
  const works = all.flatMap((ended) => {
    const work = ended.work ?? pulledWork(ended);
    return work ? { ended, ...work } : [];
  });
  for (const [repository, group] of Map.groupBy(works, (work) => work.repository)) {
    const branches = group.map(({ ended: { run, head }, branch, start }) => ({
      branch,
      start,
      head: run.queue && head,
    }));
    try {
      const refs = await git.listRefs(repository, "refs/");
      const asked = JSON.stringify([branches, refs]);
      const before = answers.get(repository);
      const found = before?.asked === asked ? before.fates : await git.branchFates(repository, branches, RUN_BRANCH);
      answers.set(repository, { asked, fates: found });
      for (const [index, { ended, branch }] of group.entries()) {
        // The branch of a queued run is missing until it is pulled.
        const fate = found[index] as BranchFate;
        const awaitsPull = fate === "gone" || (fate === "open" && !refs[`refs/heads/${branch}`]);
        if (!(ended.run.queue && awaitsPull)) fates.set(ended, fate);
      }
    } catch {
      // A repository that Git cannot read must not hide its work, or that of the others.
      for (const { ended } of group) if (!ended.run.queue) fates.set(ended, "open");
    }
  }
  return fates;
}

function pulledWork({ run: { queue, state, status, branch, cwd }, start = "" }: Ended): Ended["work"] {
  const made = queue && state === "finished" && LANDS.includes(status);
  return made && branch ? { repository: projectRoot(cwd), branch, start } : undefined;
}
