// The one way in which changes reach a base.
import type { EarlierRun, Part } from "./api.ts";
import type { ShipResult } from "./endings.ts";
import { type LandOptions, landOn, refusalOf, type Try } from "./land-on.ts";
import { type Layer, rebuild } from "./stack.ts";

export interface Landed
  extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps" | "checked"> {
  status: "landed" | "stopped";
  runId: string;
  subject: string;
  branch?: string;
  head?: string;
}

export interface Landings {
  runs: Landed[];
  /** A line for each change and for each item of a backlog. */
  report: string[];
}

/** Integrates a run's branch, moves its base forward to the result, and frees its worktree and branch. */
export async function land(run: EarlierRun, options: LandOptions = {}): Promise<Landed> {
  return (await landAll([run], options)).runs[0] as Landed;
}

/** Lands runs in this order, each with what it comes after, and a backlog item by item. */
export async function landAll(runs: EarlierRun[], options: LandOptions = {}): Promise<Landings> {
  const [ends, report] = [new Map<EarlierRun, Landed>(), [] as string[]];
  for (const [branch, group] of Map.groupBy(runs, ({ work }) => options.branch ?? work?.baseBranch ?? "")) {
    const ended = await landOn(branch, group, options);
    const stays = ended.refusal ? [] : await noteLanded(branch, group, ended.layers, report, options);
    for (const text of stays) warn(text);
    for (const layer of ended.layers) report.push(...(await recorded(layer, branch, ended)));
    for (const run of group)
      ends.set(run, await endOf(run, branch, { ...ended, warnings: [...ended.warnings, ...stays] }, options));
    if (ended.pushed) report.push(`pushed ${branch} to ${ended.pushed}`);
  }
  const unlisted = [...ends.values()].filter(
    ({ status, subject }) => status === "stopped" && !report.includes(`stopped ${subject}`),
  );
  const [own, rebuilt] = [
    report.filter((line) => !line.startsWith("rebuilt ")),
    report.filter((line) => line.startsWith("rebuilt ")),
  ];
  return {
    runs: runs.map((run) => ends.get(run) as Landed),
    report: [...own, ...unlisted.map(({ subject }) => `stopped ${subject}`), ...rebuilt],
  };
}

/** Frees what has landed, and puts the rest of each backlog on top of it. Gives what had to stay. */
async function noteLanded(
  branch: string,
  runs: EarlierRun[],
  layers: Layer[],
  report: string[],
  { rounds }: LandOptions,
): Promise<string[]> {
  const stays: string[] = [];
  const tip = layers.at(-1)?.head as string;
  const isIn = ({ status }: Layer): boolean => status !== "stopped";
  const note = async (
    id: string,
    { work, landed }: Pick<Part, "work" | "landed">,
    commit: string,
    isNew: boolean,
  ): Promise<void> => {
    const known = !isNew && landed?.branch === branch ? landed.commit : commit;
    if (work?.head)
      stays.push(...(await git.landed(id, { onto: branch, commit: known, from: work.base, head: work.head })));
  };
  const stacks = new Set([
    ...runs.flatMap(({ id, joining }) => (joining ? id : [])),
    ...layers.flatMap(({ part }) => part.stack ?? []),
  ]);
  for (const [id, own] of Map.groupBy(layers, ({ part }) => part.id)) {
    const [{ part }, last] = [own[0] as Layer, own.at(-1) as Layer];
    const isNew = own.some(({ status }) => status === "ready");
    if (!stacks.has(id) && own.every(isIn) && (isNew || !part.isClosed)) await note(id, part, last.head, isNew);
  }
  for (const id of layers.some(isIn) ? stacks : []) {
    const run = await readRun(id);
    const isLeft = (part: Part): boolean =>
      (part.id === id || part.stack === id) &&
      !part.landed &&
      !layers.some((one) => isIn(one) && one.part.head === part.head);
    if (run.parts.some(isLeft)) report.push(...(await rebuild(id, { onto: tip, rounds })));
    // A campaign with items left may go on.
    else if (run.state === "finished" && !run.result?.queue?.length)
      await note(
        id,
        run,
        tip,
        layers.some(({ status }) => status === "ready"),
      );
  }
  return stays;
}

async function recorded(
  { part, status: own, onto, head, reason }: Layer,
  branch: string,
  { refusal }: Try,
): Promise<string[]> {
  const { runId, subject, isClosed, landed } = part;
  if (isClosed && own === "contained") return [];
  const status = own === "stopped" || refusal ? "stopped" : "landed";
  const file =
    own === "ready" && !refusal
      ? await git.diff({ from: onto, to: head, file: `${runId.slice(-8)}/${head.slice(0, 8)}.patch` })
      : undefined;
  record("landing", {
    runId,
    subject,
    branch,
    status,
    head,
    file,
    reason: own === "stopped" ? reason : (refusal?.reason ?? reason),
  });
  if (status === "stopped") return [`stopped ${subject}`];
  const [commit, when] =
    own === "contained" && landed?.branch === branch ? [landed.commit, " (by an earlier landing)"] : [head, ""];
  return [`landed ${subject} on ${branch}, ${commit.slice(0, 7)}${when}`];
}

/** The items of a backlog that a rebuilding has taken off its branch. */
async function leftBehind({ joining = [], commands }: EarlierRun, layers: Layer[]): Promise<string[]> {
  const [onto, texts] = [layers.at(-1)?.head, [] as string[]];
  for (const { id, subject, from, head } of joining) {
    const isIn = layers.some(({ part }) => part.id === id) || (onto && (await git.holds({ from, head, onto })));
    if (!isIn) texts.push(`${subject} is not on the backlog's branch; land it with: ${commands.land} ${id.slice(-8)}`);
  }
  return texts;
}

async function endOf(run: EarlierRun, branch: string, ended: Try, { force }: LandOptions): Promise<Landed> {
  const ids = run.parts.map(({ id }) => id);
  const layers = ended.layers.filter(({ part }) => part.id === run.id || ids.includes(part.id));
  const own = layers.filter(({ part }) => part.id === run.id || part.stack === run.id);
  const named = ({ part }: Layer, text: string): string => (layers.length > 1 ? `${part.subject}: ${text}` : text);
  const stopped = layers.filter(({ status }) => status === "stopped");
  const placed = layers.filter(({ status }) => status === "ready");
  const remedy = ({ part, rounds }: Layer): string =>
    rounds > 0
      ? `\nallow more with --rounds, or say what to do with: ${run.commands.revise} ${part.runId.slice(-8)} "<request>"`
      : "";
  const refusal =
    refusalOf(run, force) ??
    (stopped.map((one) => named(one, one.reason + remedy(one))).join("\n") || ended.refusal?.reason);

  const unchecked = !refusal && placed.some(({ checked }) => !checked);
  const fresh = [
    ...(refusal ? [] : run.doubts.flatMap(({ kind, text }) => (kind === "revision" ? text : []))),
    ...(refusal ? [] : await leftBehind(run, ended.layers)),
    ...(unchecked ? ["the run has no check, so nothing has tested the result; give one with --check"] : []),
  ];
  for (const text of fresh) warn(text);
  if (refusal) log(`not landed: ${refusal.split("\n", 1)[0]}`);
  const last = own.at(-1);
  const head = last?.status === "contained" && run.landed?.branch === branch ? run.landed.commit : last?.head;
  return {
    ...{ runId: run.runId, subject: await subjectOf(run.item), branch: branch || undefined },
    ...(refusal
      ? { status: "stopped", stoppedBy: stopped[0]?.stoppedBy ?? ended.refusal?.stoppedBy }
      : { status: "landed", head }),
    ...(!refusal && placed.length > 0 && { checked: !unchecked }),
    reason: refusal ?? (own.map((one) => named(one, one.reason)).join("\n") || "it has no commits that the base lacks"),
    rounds: layers.reduce((sum, { rounds }) => sum + rounds, 0),
    warnings: [...new Set([...fresh, ...layers.flatMap(({ warnings }) => warnings), ...ended.warnings])],
    followUps: layers.flatMap(({ followUps }) => followUps),
  };
}
