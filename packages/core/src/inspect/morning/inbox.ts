import { type BranchFate, createGit } from "@workflows/git";
import { type RunsOptions, runsDirOf } from "../../base/paths.ts";
import { projectRoot } from "../../catalog/folders.ts";
import { sequelOf } from "../../journal/sequel.ts";
import type { RunList, RunSummary } from "../list.ts";
import { inRepository, newestFirst } from "../select.ts";
import { type Ended, readEndings } from "./endings.ts";
import { LANDS, type Need, needOf } from "./needs.ts";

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
  all.push(...(options.queued ?? []).map((run) => ({ run })));
  const summaries = all.map(({ run }) => run);
  const isHere = options.cwd === undefined ? () => true : await inRepository(options.cwd, summaries);
  const here = all.filter(({ run }) => isHere(run)).sort((a, b) => newestFirst(a.run, b.run));

  const fates = await fatesOf(here);
  const isOver = outdated(here, fates, runsDir);
  const entries = here.flatMap((ended) => {
    const need = needOf(ended, fates.get(ended));
    return need && !isOver(ended) ? { ...ended.run, ...need } : [];
  });
  const runs = here.map(({ run }) => run).filter(({ parent }) => !parent);
  return {
    entries: entries.sort((a, b) => ORDER.indexOf(a.needs) - ORDER.indexOf(b.needs)),
    running: runs.filter(({ state }) => state === "running"),
    runs,
    unreadable,
  };
}

/** Gives the test of whether a later run has dealt with one. `all` has the newest first. */
function outdated(all: readonly Ended[], fates: Map<Ended, BranchFate>, runsDir: string): (ended: Ended) => boolean {
  const byId = new Map(all.map((ended) => [ended.run.runId, ended]));
  // The run that last tried an item, or to land a run.
  const lastTries = new Map<string, string>();
  for (const { run, itemIds = [], refused = [] } of all.toReversed()) {
    if (!run.parent) for (const id of [...itemIds, ...refused]) lastTries.set(`${run.repository} ${id}`, run.runId);
  }

  function isOver({ run, itemIds = [], refused }: Ended): boolean {
    if (run.state === "running" || run.state === "waiting") return false;
    const lastTry = (id: string | undefined): string | undefined => lastTries.get(`${run.repository} ${id}`);
    if (refused)
      return refused.every((id) => lastTry(id) !== run.runId || !byId.has(id) || isOver(byId.get(id) as Ended));
    if (run.parent && lastTry(itemIds[0]) !== run.parent.runId) return true;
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
    const work = ended.work ?? pulledWork(ended.run);
    return work ? { ended, ...work } : [];
  });
  for (const [repository, group] of Map.groupBy(works, (work) => work.repository)) {
    const branches = group.map(({ branch, start }) => ({ branch, start }));
    try {
      const asked = JSON.stringify([branches, await git.listRefs(repository, "refs/")]);
      const before = answers.get(repository);
      const found = before?.asked === asked ? before.fates : await git.branchFates(repository, branches, RUN_BRANCH);
      answers.set(repository, { asked, fates: found });
      for (const [index, { ended }] of group.entries()) {
        // The branch of a queued run is missing until it is pulled.
        if (!ended.run.queue || found[index] === "merged") fates.set(ended, found[index] as BranchFate);
      }
    } catch {
      // A repository that Git cannot read must not hide its work, or that of the others.
      for (const { ended } of group) fates.set(ended, "open");
    }
  }
  return fates;
}

function pulledWork({ queue, state, status, branch, cwd }: RunSummary): Ended["work"] {
  const made = queue && state === "finished" && LANDS.includes(status);
  return made && branch ? { repository: projectRoot(cwd), branch, start: "" } : undefined;
}
