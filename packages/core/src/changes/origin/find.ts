// An argument of the type `run`, `runs`, `change` or `workflow` is looked up before the run exists.

import { errorCode, WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { oneLine } from "../../base/text.ts";
import { badUsage, itemArgument, resolveArguments, runIdsOf } from "../../catalog/arguments.ts";
import { findScripts, ownCommand } from "../../catalog/find-files.ts";
import { readCatalog, savedScript, withScript } from "../../catalog/inputs.ts";
import { findInCatalog, type WorkflowInfo } from "../../catalog/workflows.ts";
import { backlogArgument } from "../backlog/items.ts";
import { type Found, readEarlierRun } from "../earlier-run.ts";
import { readyRuns } from "../inbox.ts";
import { continuedOrigin } from "./continued.ts";
import { continuedBacklog } from "./continued-backlog.ts";
import { onDefaultBranch } from "./default-branch.ts";
import { followedOrigin, isFollower } from "./followed.ts";
import { type Origin, type OriginRequest, placeOf, titleOf } from "./origin.ts";
import { changeOrigin } from "./review-target.ts";

export async function findOrigin(info: WorkflowInfo, request: OriginRequest): Promise<Origin> {
  const origin = await findPlace(info, request);
  for (const [name, { type, default: preset }] of Object.entries(info.args)) {
    const reference = request.args[name] ?? (origin.args[name] ? undefined : preset);
    if (type === "workflow" && typeof reference === "string") await addWorkflow(origin, name, reference, request);
  }
  return origin;
}

async function addWorkflow(origin: Origin, key: string, reference: string, request: OriginRequest): Promise<void> {
  const refuse = (problem: string): WorkflowError => badUsage(`--${key} ${reference} ${problem}`);
  const loadTyped = (): Promise<never> => Promise.reject(refuse("is a typed workflow; give a script on the stages"));
  const { info, main } = await findInCatalog(reference, { ...request, loadTyped }).catch((error: unknown) => {
    if (errorCode(error) !== "unknown-command") throw error;
    throw refuse(`names no script; there are ${[...findScripts(request).scripts.keys()].sort().join(", ")}`);
  });
  const item = itemArgument(info, refuse);

  let inputs = origin.inputs ?? request.inputs;
  const name = savedScript(inputs, reference) ? reference : `${info.name}@by__path`;
  if (name !== reference) {
    const own = readCatalog(main, { path: info.path }, request);
    inputs = withScript(inputs, name, own.main, own);
  }
  origin.inputs = { ...inputs, children: [name] };
  origin.args[key] = { name, item };
}

async function findPlace(info: WorkflowInfo, request: OriginRequest): Promise<Origin> {
  const [name, argument] = Object.entries(info.args).find(([, { type }]) => /^(runs?|change)$/.test(type)) ?? [];
  let given = name === undefined ? undefined : request.args[name];
  // Bad usage is reported before anything is looked up.
  if (name) resolveArguments(info, request.args, request.settingsOf(request.cwd));
  if (backlogArgument(info) && request.args.continue !== undefined) return continuedBacklog(request);
  if (argument?.type === "runs" && request.args.ready === true) {
    if (given !== undefined) throw badUsage("give run ids or --ready, not both");
    given = await readyRuns(request);
    const remedy = `see what each change needs with: ${ownCommand("inbox", request.cwd)}`;
    if (given.length === 0) throw new WorkflowError("not-ready", `no change is ready to land unread; ${remedy}`);
  }
  if (name && argument?.type === "change") return changeOrigin(name, given, request);
  if (!name || !argument || given === undefined) {
    const settings = request.settingsOf(request.cwd);
    const isForDefault = info.worktree && settings.pr && request.base === undefined;
    return { settings, args: {}, place: isForDefault ? await onDefaultBranch(request) : undefined };
  }

  const found: Found[] = [];
  for (const id of runIdsOf(name, argument, given)) found.push(await readEarlierRun(request.runsDir, id, request.git));
  const distinct = [...new Map(found.map((one) => [one.run.asked, one])).values()];
  const runs = distinct.map(({ run }) => run);
  const args = { [name]: (argument.type === "run" ? runs[0] : runs) as unknown as Json };
  const secrets = distinct.flatMap(({ all }) => all.flatMap((facts) => facts.secrets));
  if (isFollower(info, request)) return { ...(await followedOrigin(info, name, distinct, request)), secrets };
  if (!info.worktree) return { settings: request.settingsOf(request.cwd), args, secrets };
  if (request.repo !== undefined)
    throw badUsage(`${info.name} works in the run's own repository, so it takes no --repo`);
  const makers = new Map(distinct.flatMap(({ makers }) => makers).map(({ name, saved }) => [name, saved]));
  const inputs = [...makers].reduce(
    (all, [name, saved]) => (saved ? withScript(all, name, saved.script, saved.inputs) : all),
    request.inputs,
  );
  const [first] = distinct as [Found];
  if (argument.type === "run")
    return {
      ...(await continuedOrigin(name, first, request)),
      secrets,
      inputs: { ...inputs, children: [first.run.maker.name] },
    };
  const base = request.base && { base: request.base };
  return {
    ...sharedOrigin(distinct, request),
    args: { ...args, ...base, ...(request.flags.pr && { pr: true }) },
    secrets,
    inputs,
  };
}

/** A worktree in the repository of several runs, with the settings of the first. */
function sharedOrigin(found: Found[], request: OriginRequest): Omit<Origin, "args"> {
  if (request.args.push && (request.args.pr || request.flags.pr)) throw badUsage("give --push or --pr, not both");
  const placed = found.flatMap(({ run: { runId, work }, details: { settings }, change }) =>
    work ? [{ runId, work, settings, cwd: change.current.run.cwd }] : [],
  );
  const [first] = placed;
  if (!first) throw new WorkflowError("no-branch", found[0]?.run.refusal?.reason as string);
  const { repository, base, baseBranch } = first.work;
  const elsewhere = placed.find(({ work }) => work.repository !== repository);
  if (elsewhere) {
    const places = `${first.runId} is in ${repository}, and ${elsewhere.runId} in ${elsewhere.work.repository}`;
    throw badUsage(`the run ${places}; give the runs of one repository at a time`);
  }
  const preparing = (["install", "setup"] as const).flatMap((name) => {
    const [command, other] = new Set(placed.flatMap(({ settings }) => settings[name] ?? []));
    const problem = `these runs have different ${name === "setup" ? "set-up" : name} commands`;
    if (other !== undefined && request.flags[name] === undefined)
      throw badUsage(`${problem}; give them one at a time, or choose one with --${name}`);
    return command === undefined ? [] : [[name, command]];
  });
  // What belongs to one item is no setting of a run that takes several.
  const { pr: _pr, issue: _issue, title: _title, check: _check, replacedCheck: _replaced, ...saved } = first.settings;
  const confine = placed.find(({ settings }) => settings.confine)?.settings.confine;
  const settings = request.settingsOf(first.cwd, {
    ...{ ...saved, follow: undefined },
    ...Object.fromEntries(preparing),
    ...(confine && { confine }),
    ...(request.args.pr === true && { pr: true }),
  });
  return {
    settings: { ...settings, dir: request.flags.dir ?? first.work.dir },
    // The config's check must not pass for one that the user gave.
    defaults: { check: "" },
    title: oneLine(found.map(titleOf).join(", "), 72),
    place: {
      ...placeOf(first.work),
      // The base may be only on the remote.
      ...{ start: base, base: request.base ?? baseBranch ?? undefined },
    },
    notices: [],
  };
}
