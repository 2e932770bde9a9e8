// Which patches a page shows, and what it may say that they are.
import type { ShownRun } from "@workflows/core";
import { dataOf, listOf, pick, textOf, wordsOf } from "./format.ts";
import { type Patch, patchFromGit, savedPatch } from "./patches.ts";
import type { Report } from "./read-report.ts";
import type { Round } from "./ship-facts.ts";
import { repositoryOf, type Ship } from "./ships.ts";

export interface Change {
  /** What the patch is of. */
  caption: string;
  /** Differs whenever the patch does. */
  version: string;
  load(): Promise<Patch | undefined>;
}

interface Source {
  file?: string;
  from?: string;
  to?: string;
}

function change(run: ShownRun, repository: string, caption: string, { file = "", from = "", to = "" }: Source): Change {
  return { caption, version: to, load: async () => savedPatch(run, file) ?? patchFromGit(repository, from, to) };
}

export function roundChanges(run: ShownRun, { repository }: Ship, round: Round): { whole: Change; fix?: Change } {
  const fix = round.fixFile ? { file: round.fixFile, to: round.to } : undefined;
  return {
    whole: change(run, repository, `The whole change after round ${round.number}`, round),
    fix: fix && change(run, repository, "Since the last review", fix),
  };
}

/** The commit that a ship made, or else as far as it got. A hook may have changed the commit after the last round. */
export function shipChange(run: ShownRun, ship: Ship): Change | undefined {
  const { result, records, repository, rounds } = ship;
  const committed = dataOf(records, "commit");
  const last = committed.at(-1);
  const head = wordsOf(pick(last, "head"));
  if (head) {
    const source = { file: committed.length === 1 ? wordsOf(pick(last, "file")) : undefined, to: head };
    const caption = `${committed.length === 1 ? "Commit" : `${committed.length} commits, up to`} ${head.slice(0, 7)}`;
    return change(run, repository, caption, { ...source, from: textOf(pick(committed[0], "base")) });
  }
  const round = rounds.findLast(({ to }) => to);
  if (!round || pick(result, "status") === "blocked") return undefined;
  const shipped = pick(result, "status") === "shipped" && wordsOf(pick(result, "head"));
  if (shipped) return change(run, repository, `Commit ${shipped}`, { from: round.from, to: shipped });
  if (!round.reply && dataOf(records, "findings").length > 0)
    return change(run, repository, "The change under review", round);
  const fate = result === undefined ? ", so far" : pick(result, "status") === "stopped" ? ", which did not ship" : "";
  return change(run, repository, `The work of round ${round.number}${fate}`, round);
}

/** What the run as a whole has changed. The first is the one to comment on. */
export function runChanges({ run, ship, standing, brief }: Report): Change[] {
  const repository = repositoryOf(run);
  const saved = (caption: string, file: string, to: string): Change => change(run, repository, caption, { file, to });
  const landed = dataOf(run.records, "landing").flatMap((data) => {
    const [file, head] = [wordsOf(pick(data, "file")), textOf(pick(data, "head"))];
    return file ? saved(`${textOf(pick(data, "subject"))}, landed as ${head.slice(0, 7)}`, file, head) : [];
  });
  if (landed.length > 0) return landed;

  // A person or a later run may have moved the branch.
  const { span } = /^(ready|read-first)$/.test(standing.state) && !standing.later?.replaces ? (brief ?? {}) : {};
  const made = wordsOf(pick(run.result, "head"));
  if (span && made && !span.head.startsWith(made))
    return [
      change(run, repository, `What would land now, up to ${span.head.slice(0, 7)}`, {
        from: span.from,
        to: span.head,
      }),
    ];

  const own = ship && shipChange(run, ship);
  const revised = dataOf(run.records, "revised").map((data) =>
    saved("Since the earlier commit", textOf(pick(data, "file")), textOf(pick(data, "to"))),
  );
  if (own) return [revised.length > 0 ? { ...own, caption: `${own.caption}, the whole change` } : own, ...revised];

  const heads = listOf(pick(run.result, "items")).map((item) => pick(item, "result", "head"));
  // A backlog that has not finished has no result, and its branch has what landed so far.
  const soFar = dataOf(run.records, "item").findLast((data) => pick(data, "status") === "landed");
  const head = wordsOf(pick(run.result, "head") ?? heads.findLast(Boolean) ?? pick(soFar, "head"));
  // The commits of a queued run are on its workers, and each item has its own patch.
  if (ship || !head || !run.worktree || run.queue) return [];
  const which = run.state === "finished" ? "All commits" : "The commits so far";
  return [change(run, repository, `${which}, up to ${head.slice(0, 7)}`, { from: run.worktree.start, to: head })];
}
