// A change is what a person decides on. It is derived, from its runs' journals and from Git.
import { existsSync } from "node:fs";
import type { BranchFate } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import { runPaths } from "../base/paths.ts";
import type { Drop, Landing } from "../base/script-api/runs.ts";
import { findRunOrChild } from "../journal/find.ts";
import { factsAt } from "./all-facts.ts";
import type { RunFacts } from "./facts.ts";
import { followerOf } from "./follower.ts";
import { holderOf } from "./lock.ts";
import { ownerOf, readList, readNote, sequelOf } from "./sequel.ts";

export interface Change {
  /** That of its first run. */
  id: string;
  /** An item's name, or else the title. */
  name: string;
  /** The first run and its revisions, oldest first. */
  runs: [RunFacts, ...RunFacts[]];
  /** The latest of them that shipped, or else the first. */
  current: RunFacts;
  /** The changes that it builds on, each before those that build on it. */
  after: Change[];
  /** The change whose branch it started from. */
  lower?: Change;
  /** Of an item: the run that started it. */
  caller?: Change;
  /** Of an item in a merge queue: the backlog, whose branch gets it. */
  stack?: Change;
  /** Of a backlog: its items that have started, also in an earlier backlog that it continues. */
  members: Change[];
  /** A later backlog has taken up its items. */
  isContinued?: boolean;
  /** Its base has it now, as far as `addFates` could tell. Otherwise that landing is `undone`. */
  landed?: Landing;
  undone?: Landing;
  dropped?: Drop;
  pr?: string;
  follower?: ReturnType<typeof followerOf>;
  /** The run that holds its lock. */
  busy?: string;
  /** What has become of its commits. Those of a queued run have no fate until they are pulled. */
  fate?: BranchFate;
  /** An item has none while its backlog's branch has its only commit. */
  hasBranch?: boolean;
  /** Its branch has a commit that no run has made. */
  isEdited?: boolean;
  /** A remote has its base. */
  isShared?: boolean;
  /** The runs whose worktrees are still on the disk. */
  onDisk: string[];
}

export function isOpen({ landed, dropped, fate }: Change): boolean {
  return !landed && !dropped && fate === "open";
}

/** It differs whenever a run that began before can no longer go on with the change. */
export function stampOf({ current, dropped, landed, undone }: Change): string {
  return [current.run.runId, dropped ? "dropped" : "", (landed ?? undone)?.commit].join();
}

/** Reads changes, and each journal once. */
export class Changes {
  readonly runsDir: string;
  readonly #facts: Map<string, RunFacts>;
  readonly #changes = new Map<string, Change>();

  constructor(runsDir: string, known: readonly RunFacts[] = []) {
    this.runsDir = runsDir;
    this.#facts = new Map(known.map((facts) => [facts.run.runId, facts]));
  }

  /** A child without a worktree of its own has no facts but those of its caller. */
  factsOf(id: string): RunFacts {
    const known = this.#facts.get(id);
    if (known) return known;
    const { paths, child } = findRunOrChild(id, { runsDir: this.runsDir });
    const all = factsAt(paths);
    for (const facts of all) if (!this.#facts.has(facts.run.runId)) this.#facts.set(facts.run.runId, facts);
    const found = all.find(({ run }) => run.parent?.call === child);
    if (found) return this.#facts.get(found.run.runId) as RunFacts;
    const remedy = `give the run that started it, ${paths.runId}`;
    throw new WorkflowError("no-branch", `run ${id} has no branch of its own; ${remedy}`);
  }

  /** Any of a change's runs finds it. Call `addFates` before you go by its `fate`. */
  changeOf(id: string): Change {
    const { runsDir } = this;
    const { first, revisions } = sequelOf(runsDir, this.factsOf(id).run.runId);
    const known = this.#changes.get(first);
    if (known) return known;
    const runs = [first, ...revisions].flatMap((one) => this.#ifKept(() => this.factsOf(one))) as Change["runs"];
    const current = runs.findLast(({ run }, index) => index === 0 || run.status === "shipped") as RunFacts;
    const [{ run, item, items = [], work }] = runs;
    const change: Change = {
      ...{ id: first, name: item?.name ?? run.title, runs, current, after: [], members: [] },
      ...{ landed: readNote(runsDir, first, "landed"), dropped: readNote(runsDir, first, "dropped") },
      ...{ pr: readNote(runsDir, first, "pr") ?? current.result.pr, busy: holderOf(runsDir, first) },
      follower: followerOf(runsDir, first),
      isContinued: items.length > 0 && this.laterOnes(first, "continued").length > 0,
      onDisk: runs.map(({ run }) => run.runId).filter((one) => existsSync(runPaths(runsDir, one).worktree)),
    };
    this.#changes.set(first, change);

    const others = (ids: (string | undefined)[]): Change[] =>
      ids.flatMap((one) => (one ? this.#ifKept(() => this.changeOf(one)) : []));
    const [caller] = others([item && run.parent?.runId]);
    const [owner] = others([work?.base && !run.parent ? ownerOf(runsDir, work.repository, work.base) : undefined]);
    change.lower =
      caller?.lower ?? (owner !== change && owner?.runs[0].work?.branch === work?.base ? owner : undefined);
    change.caller = caller;
    change.stack = item?.isStacked ? caller : undefined;
    // An item names those that it needs of an earlier backlog.
    const under = [
      ...(change.lower && !(item && change.lower.runs[0].items) ? [change.lower] : []),
      ...others(item?.after ?? []),
    ];
    change.after = [...new Set(under.flatMap((one) => [...one.after, one]))];
    change.members = others(items.map(({ runId }) => runId));
    return change;
  }

  /** The runs of one of a run's lists that are still there. */
  laterOnes(id: string, list: "uppers" | "continued"): string[] {
    return readList(this.runsDir, id, list).filter((one) => existsSync(runPaths(this.runsDir, one).store));
  }

  /** The changes that build on one, each after those that it builds on. */
  above(change: Change): Change[] {
    const near = new Set([change, ...this.#ifKept(() => this.changeOf(change.runs[0].run.parent?.runId ?? change.id))]);
    for (const { id, members } of near) {
      const later = [...this.laterOnes(id, "uppers"), ...this.laterOnes(id, "continued")];
      for (const one of [...members, ...later.flatMap((one) => this.#ifKept(() => this.changeOf(one)))]) near.add(one);
    }
    return [...near].filter(({ after }) => after.includes(change)).sort((a, b) => a.after.length - b.after.length);
  }

  /** Those that have been read. */
  get all(): Change[] {
    return [...this.#changes.values()];
  }

  #ifKept<T>(read: () => T): T[] {
    try {
      return [read()];
    } catch {
      return []; // It was deleted, or cannot be read, which a listing says.
    }
  }
}
