// Finds the commits of changes in Git. The branch of a backlog is read commit by commit, so a person may work on it too.
import { existsSync } from "node:fs";
import { type Checkout, createGit, type GitOptions, openCheckout, type Version } from "@workflows/git";
import { WorkflowError } from "../base/errors.ts";
import type { BranchWork } from "../base/script-api/runs.ts";
import type { Change } from "./change.ts";
import { forkPoint } from "./fork-point.ts";
import { RUN_BRANCH, readList } from "./sequel.ts";

/** Some commits on a backlog's branch, and the item that they are of. */
export interface Layer extends Version {
  member?: Change;
}

const MOST_COMMITS = 10_000;

export function branchAndUpstream(branch: string): string[] {
  return [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
}

export class Commits {
  readonly #runsDir: string;
  readonly #options: GitOptions;
  readonly #works = new Map<Change, Promise<BranchWork | undefined>>();
  readonly #layers = new Map<Change, Promise<Layer[]>>();
  readonly #bases = new Map<string, Promise<string | null>>();
  #versions?: ReturnType<Checkout["allVersions"]>;

  constructor(runsDir: string, options: GitOptions) {
    this.#runsDir = runsDir;
    this.#options = options;
  }

  workOf(change: Change): Promise<BranchWork | undefined> {
    return once(this.#works, change, () => this.#findWork(change));
  }

  /** Oldest first. Commits that are no item's make one layer for as long as they follow each other. */
  layersOf(stack: Change): Promise<Layer[]> {
    return once(this.#layers, stack, async () => {
      const work = await this.workOf(stack);
      if (!work?.head) return [];
      const checkout = this.#checkout(work);
      const commits = await checkout.log({ from: work.base, to: work.head, max: MOST_COMMITS });
      const versions = await this.versions(work);
      const places = new Map(commits.map(({ commit }, index) => [commit, index]));
      const family = (head?: string): string | undefined =>
        versions.find((one) => head && one.head.startsWith(head))?.of;
      const members = stack.members.filter((one) => one.stack === stack);
      const layers: Layer[] = [];
      for (let index = 0; index < commits.length; index++) {
        const { commit: head, parent, body } = commits[index] as (typeof commits)[number];
        const version = versions.find((one) => one.head === head && (places.has(one.from) || one.from === work.base));
        // The id of a part of a split item starts with that of its last part.
        const ids = [...body.matchAll(/Backlog-Item: (\S+)/g)].map(([, id]) => id);
        const member =
          members.find(({ runs: [{ item }] }) => item?.id && ids.includes(item.id)) ??
          members.find(({ runs }) =>
            runs.some(
              ({ item, result }) =>
                item?.head === head || (version && family(item?.head ?? result.head) === version.of),
            ),
          );
        const from = version?.from ?? parent;
        if (version) index = (places.get(from) ?? commits.length) - 1;
        const [last] = layers;
        if (last && last.member === member && last.from === head) last.from = from;
        else layers.unshift({ from, head, member });
      }
      return layers;
    });
  }

  versions(work: BranchWork): ReturnType<Checkout["allVersions"]> {
    this.#versions ??= this.#checkout(work).allVersions();
    return this.#versions;
  }

  #checkout({ repository }: Pick<BranchWork, "repository">): Checkout {
    return openCheckout({ path: repository }, this.#options);
  }

  async #findWork(change: Change): Promise<BranchWork | undefined> {
    const { id, runs, lower, stack, after } = change;
    const [{ work: own }] = runs;
    if (!own) return undefined;
    const { repository, cloned, branch, start } = own;
    if (!existsSync(repository))
      throw new WorkflowError("repository-missing", `the repository of run ${id}, ${repository}, is gone; put it back`);
    const checkout = this.#checkout(own);
    const baseBranch = await this.#baseBranch(change);
    const head = (await checkout.findBranch(branch))?.tip;
    const landed = change.landed ?? change.undone;
    const known = { repository, cloned, branch, baseBranch };
    if (!head) {
      const layer = stack && (await this.layersOf(stack)).findLast(({ member }) => member === change);
      const { from = start, head = null } = layer ?? landed ?? change.dropped ?? {};
      return { ...known, head, base: from, isBranchless: head !== null };
    }
    // It may have been put on newer commits, by us or by hand.
    const under = [...(lower ? [lower] : []), ...after.filter((one) => !one.stack)].flatMap(({ runs, landed }) => [
      `refs/heads/${runs[0].work?.branch}`,
      ...(landed ? [landed.head] : []),
    ]);
    const ours = [start, ...readList(this.#runsDir, id, "bases"), ...runs.flatMap(({ work }) => work?.start ?? [])];
    const theirs = [...under, ...(landed ? [landed.head] : []), ...(baseBranch ? branchAndUpstream(baseBranch) : [])];
    const base = await forkPoint(checkout, head, [...new Set([...ours, ...theirs])]);
    // One base has all of it, and another may still want it.
    return { ...known, head, base: (base === head ? await forkPoint(checkout, head, ours) : base) ?? start };
  }

  /** A change that started from another's branch is meant for that one's base, and a child for that of its caller. */
  #baseBranch(change: Change): Promise<string | null> {
    if (change.lower) return this.#baseBranch(change.lower);
    const { repository, cloned, base } = change.runs[0].work as NonNullable<Change["current"]["work"]>;
    return once(this.#bases, `${repository} ${base}`, async () => {
      const given = base ?? (await createGit(this.#options).findBase(repository, undefined, { cloned })).name;
      const remote = given.replace(/^(refs\/remotes\/)?(origin|upstream)\//, "");
      const checkout = this.#checkout({ repository });
      for (const name of [given.replace(/^refs\/heads\//, ""), remote]) {
        if (await checkout.findBranch(name).catch(() => undefined)) return name;
      }
      const isRemote = await checkout.resolve(`refs/remotes/origin/${remote}`).catch(() => undefined);
      return isRemote && !RUN_BRANCH.test(remote) ? remote : null;
    });
  }
}

function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}
