// What a script learns of a change.

import { type GitOptions, openCheckout, type Version } from "@workflows/git";
import type { JsonObject } from "../base/json.ts";
import { isObject } from "../base/json.ts";
import { runPaths } from "../base/paths.ts";
import { resultOf } from "../base/result.ts";
import type { BacklogItem, BranchWork, EarlierRun, Part, RunEnd } from "../base/script-api/runs.ts";
import { subjectOf } from "../base/subject.ts";
import { ownCommand } from "../catalog/find-files.ts";
import { type Change, Changes, isOpen, stampOf } from "./change.ts";
import { type RunDetails, readDetails, type SavedMaker } from "./details.ts";
import { continuedIn, type RunFacts } from "./facts.ts";
import { addFates } from "./fates.ts";
import { Commits } from "./parts.ts";
import { doubtsAbout, dropRefusal, isStackable, landRefusal } from "./refusals.ts";

export interface Found {
  run: EarlierRun;
  change: Change;
  /** Those of its current run, and those of each of its runs. */
  details: RunDetails;
  all: RunDetails[];
  /** Its own comes first, and then those of all changes that a run on it may have to mend. */
  makers: SavedMaker[];
  commits: Commits;
}

type Made = Omit<Part, keyof Version | "subject">;

/** A run as its latest revision that shipped has left it. */
export async function readEarlierRun(runsDir: string, id: string, options: GitOptions): Promise<Found> {
  const changes = new Changes(runsDir);
  const [asked, change] = [changes.factsOf(id), changes.changeOf(id)];
  const near = changes.above(change);
  await addFates(changes.all, options);
  const reader = new Reader(runsDir, options);
  const { runs, current, stack, after, members } = change;
  const made = await reader.made(change, asked);
  const all = runs.map((facts) => reader.details(facts));
  const [at, { cwd }] = [runs.indexOf(current), current.run];

  const own = await reader.partsOf(change);
  const under: Part[] = [];
  for (const one of after)
    under.push(...(await reader.partsOf(one)).map((part) => ({ ...part, isClosed: !isOpen(one) })));
  const parts = [...new Map([...under, ...own].map((part) => [part.head, part])).values()];
  const joining: Part[] = [];
  for (const one of members.filter(
    (one) => one.stack === change && isStackable(one) && !one.landed && one.fate !== "merged",
  ))
    if (!own.some((part) => part.id === one.id)) joining.push(...(await reader.partsOf(one)));
  const landedItems: Part[] = [];
  for (const one of members.filter((one) => one.stack === change && one.landed))
    landedItems.push(...(await reader.partsOf(one)).map((part) => ({ ...part, isClosed: true })));
  landedItems.sort((a, b) => a.after.length - b.after.length);
  const layers = runs[0].items ? await reader.commits.layersOf(change) : [];

  const items = members.filter((one) => one.stack === change && (isStackable(one) || one.dropped));
  const above = [...items, ...near].filter((one) => isOpen(one) || one.dropped?.with);
  const altered = [
    change,
    ...after.filter(isOpen),
    ...members.filter((one) => one.stack === change && isStackable(one)),
  ];
  const lowest = after.find(isOpen) ?? change;
  const run: EarlierRun = {
    ...{ ...made, asked: asked.run.runId, workflow: current.run.workflow, busy: change.busy, pr: change.pr },
    args: continuedIn(all[0]?.args ?? {})?.args ?? (all[0] as RunDetails).args,
    later: runs.slice(at + 1).map((facts) => reader.ended(facts)),
    isFollowed: change.follower?.isAtWork,
    ...{ parts, ...((runs[0].items || runs[0].result.items) && { joining, landedItems }) },
    isStale: joining.length > 0 || layers.some(({ head }) => !own.some((part) => part.head === head)),
    commands: {
      land: ownCommand("land", cwd),
      revise: ownCommand("revise", cwd),
      drop: ownCommand("drop", cwd),
      follow: ownCommand("follow", cwd),
    },
    dropRefusal: dropRefusal(change)?.reason,
    floor: (await reader.commits.workOf(lowest))?.base,
    above: above.map(({ name, id: runId }) => ({ name, runId })),
    stamps: Object.fromEntries(altered.map((one) => [one.id, stampOf(one)])),
  };
  const mended = [change, ...after, ...(stack ? [stack] : []), ...above].flatMap((one) => [one, ...one.members]);
  const makers = [...new Set(mended)].map((one) => reader.maker(one));
  return { run, change, details: all[at] as RunDetails, all, makers, commits: reader.commits };
}

class Reader {
  readonly commits: Commits;
  readonly #runsDir: string;
  readonly #options: GitOptions;
  /** By store, and in it by call. */
  readonly #details = new Map<string, Map<number, RunDetails>>();

  constructor(runsDir: string, options: GitOptions) {
    this.#runsDir = runsDir;
    this.#options = options;
    this.commits = new Commits(runsDir, options);
  }

  details({ run: { runId, parent } }: RunFacts): RunDetails {
    const id = parent?.runId ?? runId;
    const all = this.#details.get(id) ?? readDetails(runPaths(this.#runsDir, id));
    this.#details.set(id, all);
    return all.get(parent?.call ?? 0) as RunDetails;
  }

  ended(facts: RunFacts): RunEnd {
    const [{ runId, state }, { result }] = [facts.run, this.details(facts)];
    return { runId, state, status: resultOf(result).status ?? null, result: result as RunEnd["result"] };
  }

  /** A revision outlives the run that it revises. */
  maker({ runs: [first] }: Change): SavedMaker {
    const details = this.details(first);
    const inherited = continuedIn(details.args);
    return inherited?.maker ?? details.maker(itemOf(first, inherited?.args ?? details.args, details));
  }

  async made(change: Change, asked: RunFacts = change.current): Promise<Made> {
    const { id, runs, current, dropped, stack } = change;
    const [first, details] = [this.details(runs[0]), this.details(current)];
    const inherited = continuedIn(first.args);
    const { args, settings, result, plan } = details;
    const { saved, ...maker } = this.maker(change);
    const work = await this.commits.workOf(change);
    const check = resultOf(result).check ?? (typeof args.check === "string" ? args.check : settings.check);
    return {
      ...{ ...this.ended(current), id, succeeded: current.succeeded, maker },
      item: inherited?.item ?? itemOf(runs[0], inherited?.args ?? first.args, first),
      ...{ landed: change.landed ?? change.undone, dropped, left: details.left?.head, stack: stack?.id },
      ...{ check: settings.replacedCheck ?? check, doubts: doubtsAbout(change), refusal: landRefusal(change, asked) },
      after: change.after.map(({ name, id: runId }) => ({ name, runId })),
      ownFiles: work?.head ? await this.#ownFiles(details, work).catch(() => undefined) : undefined,
      issue: first.settings.issue ?? this.#issueOf(runs[0]),
      work: work && { ...work, dir: plan?.dir },
    };
  }

  /** Its own commits. Those of a backlog are the ones on its branch, with each item as it is now. */
  async partsOf(change: Change): Promise<Part[]> {
    const made = await this.made(change);
    const { work, item } = made;
    if (!work?.head) return [];
    const subject = subjectOf(item) || change.name;
    if (!change.runs[0].items)
      return [{ ...made, ...(await this.#shared(change)), subject, from: work.base, head: work.head }];

    const parts: Part[] = [];
    const versions = await this.commits.versions(work);
    const family = (head: string): string => versions.find((one) => one.head === head)?.of ?? head;
    for (const { member, ...layer } of await this.commits.layersOf(change)) {
      const added = {
        ...made,
        ...layer,
        subject: `further commits on ${work.branch}`,
        isAdded: true,
        refusal: undefined,
      };
      const [part] = member ? (member.dropped ? [] : await this.partsOf(member)) : [{ ...added, doubts: [] }];
      const isSame = part && (part.work?.isBranchless || family(part.head) === family(layer.head));
      if (part) parts.push(isSame ? { ...part, ...layer } : part);
    }
    return parts;
  }

  /** An earlier release did not record them, and there they are what came after the last round. */
  async #ownFiles(
    { committed, left }: RunDetails,
    { repository, head, isBranchless }: BranchWork,
  ): Promise<string[] | undefined> {
    const checkout = openCheckout({ path: repository }, this.#options);
    const paths = async (from = "", to = ""): Promise<string[]> =>
      (await checkout.changes({ from, to })).map(({ path }) => path);
    if (!committed || committed.ownFiles?.length === 0) return undefined;
    const { base, round = base, head: made, ownFiles } = committed;
    const others = [
      ...(ownFiles ? [] : await paths(base, round)),
      ...(left && !isBranchless ? await paths(left.head, head ?? "") : []),
    ];
    return (ownFiles ?? (await paths(round, made))).filter((path) => !others.includes(path));
  }

  #issueOf({ run, item }: RunFacts): Part["issue"] {
    const items = item && this.#details.get(run.parent?.runId ?? "")?.get(0)?.args.items;
    return (items as BacklogItem[] | undefined)?.find(({ name }) => name === item?.name)?.issue;
  }

  async #shared({ stack }: Change): Promise<Pick<Part, "sharedCheck">> {
    const { args, settings, plan } = stack ? this.details(stack.runs[0]) : ({} as Partial<RunDetails>);
    const command = settings?.replacedCheck ?? args?.check;
    return typeof command === "string" && command.trim()
      ? { sharedCheck: { command: command.trim(), dir: plan?.dir ?? "" } }
      : {};
  }
}

function itemOf({ run, items }: RunFacts, args: JsonObject, { result, planned }: RunDetails): string {
  const given = [args.item, args.goal, planned, resultOf(result).subject].find(
    (text) => typeof text === "string" && text.trim(),
  );
  if (given) return given as string;
  const landed = (items ?? []).flatMap(({ status, name }) => (status === "landed" ? [name] : []));
  const texts = [args.items]
    .flat()
    .flatMap((one) => (isObject(one) && landed.includes(one.name as string) ? `<item>\n${one.text}\n</item>` : []));
  return [texts.length > 0 ? run.title : `The work of ${run.workflow} in run ${run.runId}`, ...texts].join("\n\n");
}
