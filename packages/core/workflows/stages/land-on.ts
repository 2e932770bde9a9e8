// Gets changes onto one branch, here and on the remote. Nothing moves to a commit whose tree was not checked.
import type { EarlierRun, Part } from "./api.ts";
import { besides, runChecks } from "./checks.ts";
import { howItFailed } from "./run-check.ts";
import { advanceOrHold, type Layer, stack } from "./stack.ts";
import { listed } from "./text.ts";

export interface LandOptions {
  /** The branch to land on. The default is the one that the run started from. */
  branch?: string;
  check?: string;
  rounds?: number;
  /** Also lands a run that did not ship, scored 0 or is not checked. */
  force?: boolean;
  /** Lands on the remote's branch first, and there all of the runs or none. */
  push?: boolean;
}

/** How one try on one branch has ended. `refusal` holds for all of its layers. */
export interface Try {
  layers: Layer[];
  refusal?: { reason: string; stoppedBy?: string };
  warnings: string[];
  pushed?: string;
}

/** A base that moves this often is busier than one check is long. */
const TRIES = 10;

/** Why a run is not even tried. */
export function refusalOf({ refusal }: Pick<Part, "refusal">, force: boolean | undefined): string | undefined {
  return refusal && !(force && refusal.unlessForced) ? refusal.reason : undefined;
}

/** Each part once, and after those of a change what others have pushed to its branch. */
export async function partsOf(runs: EarlierRun[], force: boolean | undefined): Promise<Part[]> {
  const parts = new Map<string, Part>();
  for (const run of runs.filter((one) => !refusalOf(one, force))) {
    // Force is for the changes that were named. What they come after comes along only if it could land by itself.
    const isNamed = ({ id, stack }: Part): boolean => runs.some((one) => one.id === id || one.id === stack);
    const own = run.parts.filter((part) => !force || isNamed(part) || !part.refusal);
    for (const [index, part] of own.entries()) {
      if (parts.has(part.head)) continue;
      parts.set(part.head, part);
      const owner = part.stack && runs.some(({ id }) => id === part.stack) ? part.stack : part.id;
      if (part.isClosed || own.slice(index + 1).some(({ id, stack }) => id === owner || stack === owner)) continue;
      for (const added of await git.remoteWork(owner)) {
        const [{ subject = "" } = {}] = await git.log({ to: added.head, max: 1 });
        log(`${subject} was added to the remote's branch, and lands too`);
        parts.set(added.head, { ...part, ...added, id: owner, subject, isAdded: true, landed: undefined });
      }
    }
  }
  return [...parts.values()];
}

export async function landOn(
  branch: string,
  runs: EarlierRun[],
  { push, force, ...options }: LandOptions,
): Promise<Try> {
  const stop = (reason: string, layers: Layer[] = [], stoppedBy?: string): Try => ({
    layers,
    refusal: { reason, stoppedBy },
    warnings: [],
  });
  if (!branch) return stop("the run started from no branch that still exists; name one with --base");
  if (!push && runs.some(({ work }) => work?.cloned))
    return stop("it is in a clone that only its run has, so add --push or --pr");
  const inVain = (others: string): string =>
    `nothing was pushed, since ${others}; mend or drop that, or land the rest without it`;
  const refused = push && runs.find((run) => refusalOf(run, force));
  if (refused) return stop(inVain(`run ${refused.runId} cannot land`));
  const parts = await partsOf(runs, force);
  if (push) parts.unshift(...(await landedHere(branch, runs, parts)));
  if (parts.length === 0) return { layers: [], warnings: [] };

  const paid: Layer[] = [];
  for (let tries = 1; tries <= TRIES; tries++) {
    const [local, remote] = [await git.tip(branch), await git.upstream(branch, { fetch: push })];
    if (push && !remote) return stop("there is no remote to push to; add one with git remote add, or leave out --push");
    const theirs = remote?.tip ?? local;
    const isBehind = Boolean(local && theirs && (await git.mergeBase(local, { with: theirs })) !== theirs);
    const onto = push && (isBehind || remote?.isRewound || !local) ? theirs : local;
    if (!onto) return stop(`there is no branch ${branch}; name a local one with --base`);
    if (tries === 1 && local && !push) await waitForTheWay(branch, local, parts);

    const layers = await stack(parts, onto, { ...options, force, refusalOf: (part) => refusalOf(part, force) });
    for (const layer of layers) keepWhatWasPaid(layer, paid);
    const tip = layers.at(-1)?.head ?? onto;
    const warnings =
      !push && isBehind
        ? [
            `${branch} is behind ${remote?.remote}/${branch}, whose new commits the check has not seen; with --push, it lands on top of those`,
          ]
        : [];
    if (push && remote && tip !== remote.tip) {
      const stopped = layers.find(({ status }) => status === "stopped");
      const failure = stopped ? inVain(`${stopped.part.subject} did not land`) : await uncheckedTip(layers, tip);
      if (failure) return stop(failure, layers);
      const follows = local && (await git.mergeBase(local, { with: tip })) === local;
      if (follows && local !== tip) await advanceOrHold(branch, local, tip, { dryRun: true });
      phase("push");
      const yours = remote.tip && onto !== remote.tip ? await git.log({ from: remote.tip, to: onto }) : [];
      if (yours[0]) log(`your ${branch} has commits that go along: ${listed(yours.map(({ subject }) => subject))}`);
      // A pre-push hook looks at the files.
      await git.reset(tip);
      const { refused } = await git.publish(tip, { remote: remote.remote, name: branch });
      const remedy = `open a pull request with: ${runs[0]?.commands.land} ${runs.map(({ runId }) => runId.slice(-8)).join(" ")} --pr`;
      if (refused && (await git.upstream(branch, { fetch: true }))?.tip === remote.tip)
        return stop(
          `${remote.remote} refuses a push to ${branch}, so nothing has changed; ${remedy}\n${refused}`,
          layers,
          "remote",
        );
      if (refused) {
        log(`${remote.remote}/${branch} has moved meanwhile, so this starts over`);
        continue;
      }
    }
    const pushed = tip === remote?.tip ? undefined : remote?.remote;
    if (push) return { layers, warnings: await follow(branch, tip, layers), pushed };
    if (tip === onto || (await advanceOrHold(branch, onto, tip))) return { layers, warnings };
    log(`${branch} has moved meanwhile, so this starts over`);
  }
  return stop(`${branch} moved during each of ${TRIES} tries; land it again later`);
}

/** The items of these backlogs that have landed on the local branch, which the remote may still lack. */
async function landedHere(branch: string, runs: EarlierRun[], others: Part[]): Promise<Part[]> {
  const [onto, found] = [await git.tip(branch), [] as Part[]];
  for (const part of runs.flatMap(({ landedItems = [] }) => landedItems)) {
    const isNew = ![...others, ...found].some(({ id }) => id === part.id);
    if (onto && isNew && (await git.holds({ from: part.from, head: part.head, onto }))) found.push(part);
  }
  return found;
}

/** A later try finds what agents have made in an earlier one among the versions, and knows nothing of their rounds. */
function keepWhatWasPaid(layer: Layer, paid: Layer[]): void {
  const before = paid.findLast(({ part }) => part === layer.part);
  layer.rounds += before?.rounds ?? 0;
  layer.warnings = [...new Set([...(before?.warnings ?? []), ...layer.warnings])];
  layer.followUps = [...(before?.followUps ?? []), ...layer.followUps];
  paid.push(layer);
}

/** Finds uncommitted work on the files of the changes before a check or an agent is paid for. */
async function waitForTheWay(branch: string, tip: string, parts: Part[]): Promise<void> {
  let files = tip;
  for (const { from, head, landed, isClosed } of parts) {
    const paths = landed || isClosed ? [] : (await git.changes({ from, to: head })).map(({ path }) => path);
    if (paths.length > 0) files = await git.overlay({ onto: files, from: head, paths });
  }
  if (files !== tip) await advanceOrHold(branch, tip, files, { dryRun: true });
}

/** When the local branch has every change already, no check has seen the commit that is about to be pushed. */
async function uncheckedTip(layers: Layer[], tip: string): Promise<string | undefined> {
  if (layers.some(({ status }) => status === "ready")) return undefined;
  for (const check of besides(
    undefined,
    layers.flatMap(({ checks }) => checks),
  )) {
    const result = await runChecks([check], tip);
    if (result.code !== 0)
      return `nothing was pushed, since on ${tip.slice(0, 7)} the check ${howItFailed(result)}; mend that commit first`;
  }
  return undefined;
}

/** Moves the local branch to what was pushed, unless it has commits of the user's that the remote lacks. */
async function follow(branch: string, tip: string, layers: Layer[]): Promise<string[]> {
  for (;;) {
    const local = await git.tip(branch);
    if (!local || local === tip || (await git.mergeBase(local, { with: tip })) === tip) return [];
    const copies: string[] = [];
    for (const { part } of layers)
      copies.push(...(await git.versions({ from: part.from, head: part.head })).map(({ head }) => head));
    const own = (await git.missing({ head: tip, other: local })).filter((commit) => !copies.includes(commit));
    if (own.length > 0)
      return [
        `your ${branch} stays as it is, since it has commits that were not pushed; catch up with: git pull --rebase`,
      ];
    if ((await git.mergeBase(local, { with: tip })) !== local) await git.keep(local);
    const advanced = await git.advance({ branch, from: local, to: tip });
    if (advanced.moved) return [];
    if (advanced.refused) return [`it is pushed, but ${advanced.refused}; put that away, and then: git pull --rebase`];
  }
}
