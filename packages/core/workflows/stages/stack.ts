// Puts changes on top of each other, each with its checks. A landing and the rebuilding of a branch are both this.
import type { EarlierRun, Part } from "./api.ts";
import { besides, type Check, checkOf } from "./checks.ts";
import { type Placed, place, release } from "./place.ts";
import { itemOf } from "./revision.ts";
import { paragraphs } from "./text.ts";

export interface StackOptions {
  /** Replaces each part's check. */
  check?: string;
  rounds?: number;
  /** A score of 0 for what agents made of a part is no obstacle. */
  force?: boolean;
  /** A part that already sits where it belongs is not checked again. */
  trustsUnmoved?: boolean;
  /** Why a part must stay out. */
  refusalOf(part: Part): string | undefined;
}

export interface Layer extends Omit<Placed, "menders" | "hadConflict"> {
  part: Part;
  /** The commit that it was put on. */
  onto: string;
  checks: Check[];
}

/** A part that stops is left out, with those that come after it. The result is the `head` of the last layer. */
export async function stack(parts: Part[], start: string, options: StackOptions): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const part of parts) {
    const onto = layers.at(-1)?.head ?? start;
    const checks = await checksOf(part, options.check);
    const untouched = { head: onto, rounds: 0, mended: false, checked: false, warnings: [], followUps: [] };
    const needs = ({ part: { id } }: Layer): boolean => id === part.id || part.after.some(({ runId }) => runId === id);
    const missing = layers.find((one) => one.status === "stopped" && needs(one) && !(part.isAdded && one.part.isAdded));
    const isUnmoved = part.from === onto;
    let made: Omit<Layer, "part" | "onto" | "checks">;
    if (part.from === part.head || (!isUnmoved && (await git.holds({ from: part.from, head: part.head, onto }))))
      made = { ...untouched, status: "contained", reason: "the base has the change already" };
    else if (missing || options.refusalOf(part)) {
      const reason = options.refusalOf(part) ?? `it comes after ${missing?.part.subject}, which was left out`;
      made = { ...untouched, status: "stopped", reason };
    } else if (isUnmoved && options.trustsUnmoved)
      made = { ...untouched, status: "ready", head: part.head, reason: "it has not moved" };
    else {
      // A part is free to change what it comes after, so it need not pass the checks of those.
      const below = layers.filter((one) => one.status === "ready" && !needs(one)).flatMap((one) => one.checks);
      made = await placePart(part, onto, checks, below, options);
    }
    layers.push({ ...made, part, onto, checks });
  }
  return layers;
}

/** Its own comes first, if it has one. */
async function checksOf({ check, work, sharedCheck }: Part, given: string | undefined): Promise<Check[]> {
  const own = checkOf(given || (check ?? sharedCheck?.command ?? (await settings()).check), work?.dir ?? "");
  return own ? [own, ...besides(own, given ? [] : [sharedCheck])] : [];
}

async function placePart(
  part: Part,
  onto: string,
  [check, ...shared]: Check[],
  below: Check[],
  options: StackOptions,
): Promise<Placed> {
  const { from, head, maker, result, work, runId } = part;
  phase(`land ${part.subject}`);
  const change = {
    ...{ from, head, maker, check, dir: work?.dir ?? "", rounds: options.rounds, force: options.force },
    item: paragraphs(itemOf(part), ...(result?.context ?? [])),
    ...{
      memory: result?.memory,
      ownFiles: part.ownFiles,
      patches: `${runDir}/${runId.slice(-8)}`,
    },
  };
  const placed = await place(change, onto, besides(check, [...shared, ...below]));
  await release(placed);
  return placed;
}

interface Rebuilding extends Pick<StackOptions, "rounds"> {
  /** The commit to build on, in place of the one that it sits on. */
  onto?: string;
  /** The ids of the items that may join the branch of a backlog. */
  join?: string[];
  /** A change as this run has revised it, which no journal says before the run has ended. */
  revised?: Part;
}

/** Makes the branch of a change what its parts are now. Gives lines for the report. */
export async function rebuild(id: string, options: Rebuilding = {}): Promise<string[]> {
  for (;;) {
    const run = await readRun(id);
    const { work, busy, joining } = run;
    if (!work?.head || run.dropped || work.isBranchless || (!joining && !run.succeeded)) return [];
    const { branch, head: before } = work;
    if (run.state !== "finished") return [`${branch} follows when its run has ended`];
    if (busy && busy !== runId)
      return warned(`${branch} was not rebuilt, as run ${busy} is at work on it; a landing does that too`);

    const { head, from, lines } = await restacked(run, options);
    if (head === before) return lines;
    await git.settle(id, { from, head });
    const kept = await git.keep(before);
    if (!(await advanceOrHold(branch, before, head))) continue;
    const count = (await git.log({ from, to: head, max: 10_000 })).length;
    lines.push(`rebuilt ${branch}, which now has ${count} commit${count === 1 ? "" : "s"}; it was ${kept}`);
    const pushed = run.pr && (await git.repush(branch, { url: run.pr, replacing: before }));
    if (pushed && !pushed.movedTo) lines.push(...(pushed.state === "OPEN" ? [`updated ${run.pr}`] : []));
    else if (run.pr)
      lines.push(
        ...warned(`${run.pr} still has the old commits; update it with: ${run.commands.land} ${id.slice(-8)} --pr`),
      );
    return lines;
  }
}

/** The new commits for a change's branch. An item that no longer fits on a backlog's gets its own branch back. */
export async function restacked(
  run: EarlierRun,
  { onto = run.floor as string, join = [], rounds, revised }: Rebuilding,
): Promise<{ from: string; head: string; lines: string[]; layers: Layer[] }> {
  const on = run.parts
    .filter(({ isClosed }) => !isClosed)
    .map((part) => (part.id === revised?.id && !part.isAdded ? revised : part));
  const joining: Part[] = [];
  for (const part of run.joining?.filter(({ id }) => id !== revised?.id) ?? []) {
    // An item whose change another has made is on the branch without a commit.
    const { from, head } = part;
    if (join.includes(part.id) || (await git.holds({ from, head, onto: run.work?.head as string }))) joining.push(part);
  }
  if (revised?.stack === run.id && !on.includes(revised)) joining.push(revised);
  const parts = [...on];
  for (const part of joining.sort((a, b) => a.after.length - b.after.length)) {
    const next = parts.findIndex(({ after }) => after.some(({ runId }) => runId === part.id));
    parts.splice(next < 0 ? parts.length : next, 0, part);
  }
  const isOwn = ({ id, stack }: Part): boolean => id === run.id || stack === run.id;
  const absent = run.joining?.flatMap(({ id }) => (parts.some((part) => part.id === id) ? [] : id)) ?? [];
  const lacks = ({ after }: Part): string | undefined => after.find(({ runId }) => absent.includes(runId))?.name;
  const refusalOf = (part: Part): string | undefined =>
    part.stack === run.id
      ? (part.doubts.find(({ blocks }) => blocks)?.text ?? (lacks(part) && `it comes after ${lacks(part)}`))
      : undefined;
  const layers = await stack(parts, onto, { rounds, force: !run.joining, trustsUnmoved: true, refusalOf });

  const lines: string[] = [];
  for (const { part, reason } of layers.filter(({ status }) => status === "stopped")) {
    const why = reason.split("\n", 1)[0];
    if (part.stack !== run.id) {
      const { base: from, head, branch } = run.work as NonNullable<EarlierRun["work"]>;
      return {
        from,
        head: head as string,
        layers,
        lines: warned(
          `${branch}${run.pr ? `, and so ${run.pr},` : ""} stays as it was, since ${part.subject} does not fit: ${why}`,
        ),
      };
    }
    await git.settle(part.id, { from: part.from, head: part.head });
    lines.push(...warned(`${part.subject} is not on ${run.work?.branch}, but on ${part.work?.branch}: ${why}`));
  }
  const head = layers.at(-1)?.head ?? onto;
  return { from: layers.find(({ part }) => isOwn(part))?.onto ?? head, head, lines, layers };
}

/** Rebuilds the branches that have a copy of these changes, or should have one. */
export async function rebuildAround(
  runs: EarlierRun[],
  options: Pick<Rebuilding, "rounds" | "revised">,
): Promise<string[]> {
  const stacks = [...new Set(runs.flatMap(({ stack }) => stack ?? []))];
  const join = runs.flatMap(({ id, above }) => [id, ...above.map(({ runId }) => runId)]);
  const uppers = runs.flatMap(({ above }) => above);
  for (const id of stacks) uppers.push(...(await readRun(id)).above);
  const lines: string[] = [];
  for (const id of stacks) lines.push(...(await rebuild(id, { ...options, join })));
  for (const id of new Set(uppers.map(({ runId }) => runId))) {
    if (!(await readRun(id)).stack) lines.push(...(await rebuild(id, options)));
  }
  return lines;
}

/** False if the branch is no longer at `from`. The run waits for a resume while the user's own work is in the way. */
export async function advanceOrHold(
  branch: string,
  from: string,
  to: string,
  more?: { dryRun?: boolean; saved?: string },
): Promise<boolean> {
  for (;;) {
    const advanced = await git.advance({ branch, from, to, ...more });
    if (advanced.moved || !advanced.refused) return advanced.moved;
    await hold(`${advanced.refused}; finish, commit or stash that, then resume`, { code: "dirty-checkout" });
  }
}

function warned(text: string): string[] {
  warn(text);
  return [];
}
