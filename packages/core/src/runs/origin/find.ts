// An argument of the type `run`, `runs` or `change` is looked up before the run exists, and says where it starts.
import type { Json } from "../../base/json.ts";
import { oneLine } from "../../base/text.ts";
import { badUsage, resolveArguments, runIdsOf } from "../../catalog/arguments.ts";
import type { WorkflowInfo } from "../../catalog/workflows.ts";
import type { RunFacts } from "../../journal/run-facts.ts";
import { type EarlierRun, readEarlierRun } from "../../workspace/earlier-run.ts";
import { changeOrigin } from "./change.ts";
import { continuedOrigin } from "./continued.ts";
import { noBranch, type Origin, type OriginRequest, placeOf, titleOf } from "./origin.ts";

export async function findOrigin(info: WorkflowInfo, request: OriginRequest): Promise<Origin> {
  const [name, argument] = Object.entries(info.args).find(([, { type }]) => /^(runs?|change)$/.test(type)) ?? [];
  const given = name === undefined ? undefined : request.args[name];
  // Bad usage is reported before anything is looked up.
  if (name) resolveArguments(info, request.args, request.settingsOf(request.cwd));
  if (name && argument?.type === "change") return changeOrigin(name, given, request);
  if (!name || !argument || given === undefined) return { settings: request.settingsOf(request.cwd), args: {} };

  const found = [];
  for (const id of runIdsOf(name, argument, given)) found.push(await readEarlierRun(request.runsDir, id, request.git));
  const distinct = [...new Map(found.map((one) => [one.run.asked, one])).values()];
  const runs = distinct.map(({ run }) => run);
  const args = { [name]: (argument.type === "run" ? runs[0] : runs) as unknown as Json };
  const secrets = distinct.flatMap(({ all }) => all.flatMap((facts) => facts.secrets));
  if (!info.worktree) return { settings: request.settingsOf(request.cwd), args, secrets };
  if (request.repo !== undefined)
    throw badUsage(`${info.name} works in the run's own repository, so it takes no --repo`);
  const [first] = distinct as [(typeof found)[number]];
  if (argument.type === "run") return { ...(await continuedOrigin(name, first, request)), secrets };
  const base = request.base && { base: request.base };
  return { ...sharedOrigin(distinct, request), args: { ...args, ...base }, secrets };
}

/** A worktree in the repository of several runs, with the settings of the first. */
function sharedOrigin(found: { run: EarlierRun; facts: RunFacts }[], request: OriginRequest): Omit<Origin, "args"> {
  if (request.flags.pr) throw badUsage("--pr opens a pull request for one run, so give it to ship or revise");
  const placed = found.flatMap(({ run, facts }) => (run.work ? [{ ...facts, work: run.work }] : []));
  const [first] = placed;
  if (!first) throw noBranch(found[0]?.run.runId as string);
  const { repository, base, baseBranch } = first.work;
  const elsewhere = placed.find(({ work }) => work.repository !== repository);
  if (elsewhere) {
    const places = `${first.runId} is in ${repository}, and ${elsewhere.runId} in ${elsewhere.work.repository}`;
    throw badUsage(`the run ${places}; give the runs of one repository at a time`);
  }
  const setups = new Set(placed.flatMap(({ settings }) => settings.setup ?? []));
  if (setups.size > 1 && request.flags.setup === undefined) {
    throw badUsage("these runs have different set-up commands; give them one at a time, or choose one with --setup");
  }
  // What belongs to one item is no setting of a run that takes several.
  const { pr: _pr, issue: _issue, title: _title, check: _check, replacedCheck: _replaced, ...saved } = first.settings;
  const confine = placed.find(({ settings }) => settings.confine)?.settings.confine;
  const settings = request.settingsOf(first.cwd, {
    ...saved,
    ...(setups.size > 0 && { setup: [...setups][0] }),
    ...(confine && { confine }),
  });
  return {
    settings: { ...settings, dir: request.flags.dir ?? first.work.dir },
    // The config's check must not pass for one that the user gave.
    defaults: { check: "" },
    title: oneLine(found.map(titleOf).join(", "), 72),
    place: {
      ...placeOf(first.work),
      ...(request.base || baseBranch ? { base: request.base ?? (baseBranch as string) } : { start: base }),
    },
    notices: [],
  };
}
