import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { memoryStore, type Store } from "@workflows/store";
import { type Replies, scriptedModel } from "../backends/scripted/scripted-model.ts";
import type { Clock } from "../base/clock.ts";
import type { Json, JsonObject } from "../base/json.ts";
import type { Model } from "../base/model.ts";
import type { SettingOptions } from "../base/options/table.ts";
import { newRunId } from "../base/run-id.ts";
import type { Shell } from "../base/shell.ts";
import { GitStandIn } from "../calls/git/call.ts";
import { type GivenArguments, resolveArguments, titleOf } from "../catalog/arguments.ts";
import type { CatalogOptions } from "../catalog/folders.ts";
import { instructionsOf } from "../catalog/frontmatter.ts";
import { STAGES } from "../catalog/imports.ts";
import { readCatalog } from "../catalog/inputs.ts";
import { loadMeta } from "../catalog/meta.ts";
import { implementsWork, scanMain } from "../catalog/scan.ts";
import type { RunEvent } from "../engine/events.ts";
import { execute, type Program } from "../engine/execute.ts";
import { type EnterWorkspace, plainWorkspace } from "../engine/workspace.ts";
import { outcomeOf, type RunEnding } from "../inspect/outcome.ts";
import { callTree, type ShownCall } from "../inspect/show.ts";
import type { Question, RunHeader } from "../journal/entries.ts";
import { History } from "../journal/history.ts";
import type { SavedFile } from "../journal/saved-inputs.ts";
import { readEnding, readHeader, readSettings } from "../journal/saved-run.ts";
import { readTotals, type Spend } from "../journal/totals.ts";
import { type AnswerOptions, answerEntry } from "../runs/answer.ts";
import { firstEntries } from "../runs/first-entries.ts";
import { withOverrides } from "../runs/settings.ts";
import { findWorkflow } from "../runs/workflows.ts";
import { scriptProgram } from "../script/program.ts";
import { Models } from "../sessions/models.ts";
import { withCleanUp } from "../workspace/scratch.ts";
import { DiskWorkspaces } from "../workspace/workspaces.ts";
import { withDefaults } from "./roles.ts";
import { makeScratch, type Scratch, withRealGit } from "./scratch.ts";
import { type Commands, scriptedShell } from "./scripted-shell.ts";
import { testClock } from "./test-clock.ts";

export interface StartedCall {
  id: number;
  kind: string;
  label: string;
  phase: string | null;
}

export interface TestAttemptOptions extends SettingOptions {
  replies?: Replies;
  commands?: Commands;
  /** What the methods of `git` give, by name: a value, or a function of the call's options. */
  git?: Readonly<Record<string, Json | ((options: JsonObject) => Json | Promise<Json>)>>;
  /** Interrupts the run as a call starts: the nth of this attempt, from 1, or the first that the function accepts. */
  stopAt?: number | ((call: StartedCall) => boolean);
  signal?: AbortSignal;
}

export interface TestScriptOptions extends TestAttemptOptions, CatalogOptions {
  args?: GivenArguments;
  /** For a workflow on the stages: what its scratch repository has at the start. */
  files?: Readonly<Record<string, string>>;
  /** Files by name, over those of the package and the project. */
  scripts?: Readonly<Record<string, string>>;
  prompts?: Readonly<Record<string, string>>;
  profiles?: Readonly<Record<string, string>>;
}

/** How one attempt ended. It does not change when the run is resumed. */
export interface TestedScript extends Spend {
  runId: string;
  status: RunEnding["status"];
  result?: Json;
  report?: string[];
  exitCode?: number;
  error?: string;
  code?: string;
  location?: string;
  question?: Question;
  questions?: Question[];
  /** Of a workflow on the stages: the folder that has its files. */
  directory?: string;
  /** The calls that ran in this attempt, as `<kind> <label>`. A call that got its saved result is not among them. */
  ran: string[];
  /** The phase, log and warning lines of this attempt. */
  lines: string[];
  /** All of the run's calls, as `showRun` gives them. */
  calls: ShownCall[];
  /** Without new `replies`, `commands` or `git`, the earlier ones go on where they stood. */
  resume(options?: TestAttemptOptions & AnswerOptions): Promise<TestedScript>;
}

const RUNS_DIR = "/runs";
const START_COMMIT = "0".repeat(40);

/**
 * Runs a script on the real engine, with scripted replies and commands. One on the stages gets a scratch repository,
 * unless `git` is scripted too. Any other writes no file and starts no process.
 * `script` is a name, a path, a file URL, or `{ source }`.
 */
export async function testScript(
  script: string | URL | { source: string },
  options: TestScriptOptions = {},
): Promise<TestedScript> {
  const { name, path, main } = await loadMain(script, options);
  const inputs = readCatalog(main, { path }, options, options.scripts);
  Object.assign(inputs.prompts, givenFiles(options.prompts, ".md", instructionsOf));
  Object.assign(inputs.profiles, givenFiles(options.profiles, ".md"));
  const meta = await loadMeta(name, main);
  scanMain(name, inputs);

  const args = resolveArguments(meta, options.args ?? {}, {});
  const title = titleOf(meta, args) ?? name;
  const header: RunHeader = {
    runId: newRunId(),
    workflow: name,
    kind: "script",
    title,
    cwd: resolve(options.cwd ?? "."),
  };
  const isOnStages = STAGES in (inputs.main.imports ?? {}) || implementsWork(inputs.main, inputs);
  const scratch = !options.git && isOnStages ? await makeScratch(header, meta.worktree, options.files) : undefined;
  if (meta.worktree) args.start = scratch?.plan?.start ?? START_COMMIT;
  const cwd = scratch?.repository ?? header.cwd;
  const store = memoryStore(firstEntries({ header: { ...header, cwd }, inputs, args, settings: {} }));
  if (meta.worktree) store.append([{ type: "worktree", data: scratch?.plan }]);
  const check = args.check ?? options.check;
  const passes = scratch && typeof check === "string" ? { [check]: "" } : {};
  const commands = typeof options.commands === "function" ? options.commands : { ...passes, ...options.commands };
  return attempt(
    store,
    { ...options, commands },
    {
      model: scriptedModel(scratch ? withDefaults() : {}),
      shell: scriptedShell({}),
      ...{ clock: testClock({ skipsWaits: true }), scratch },
    },
  );
}

async function loadMain(
  script: string | URL | { source: string },
  options: CatalogOptions,
): Promise<{ name: string; path: string; main: SavedFile }> {
  if (typeof script === "object" && "source" in script) {
    return { name: "script", path: "script.js", main: { file: "script.js", text: script.source, builtIn: false } };
  }
  const { info, main } = await findWorkflow(script instanceof URL ? fileURLToPath(script) : script, options);
  return { name: info.name, path: info.path, main };
}

function givenFiles(
  texts: Readonly<Record<string, string>> | undefined,
  extension: string,
  read: (text: string) => { text: string } = (text) => ({ text }),
): Record<string, SavedFile> {
  const files = Object.entries(texts ?? {}).map(([name, text]) => [
    name,
    { file: name + extension, ...read(text), builtIn: false },
  ]);
  return Object.fromEntries(files);
}

const enterWorkspace: EnterWorkspace = async ({ journal, call, runId, workflow, outer, wanted }) => {
  if (!wanted && !journal.store.last({ types: ["worktree"], call })) return outer;
  const path = join(RUNS_DIR, runId, "worktree");
  const worktree = { repository: outer.cwd, path, branch: `${workflow}/${runId}`, start: START_COMMIT };
  return { ...plainWorkspace(path), worktree };
};

function withGit(answers: TestAttemptOptions["git"] = {}): Program {
  return (scope) => {
    scope.execution.service(GitStandIn).answer = (method, given) => {
      if (!Object.hasOwn(answers, method)) throw new Error(`no scripted reply for git.${method}; add it to git`);
      const answer = answers[method];
      return typeof answer === "function" ? answer(given) : answer;
    };
    return scriptProgram(scope);
  };
}

async function attempt(
  store: Store,
  options: TestAttemptOptions & AnswerOptions,
  before: { model: Model; shell: Shell; clock: Clock; git?: TestAttemptOptions["git"]; scratch?: Scratch },
): Promise<TestedScript> {
  const { replies, commands, stopAt, git = before.git } = options;
  const { scratch, clock } = before;
  const model = replies ? scriptedModel(scratch ? withDefaults(replies) : replies) : before.model;
  const shell = commands ? scriptedShell(commands) : before.shell;
  const settings = withOverrides(readSettings(store), options);
  const answer = answerEntry(store, options);
  store.append([{ type: "settings", data: settings }, ...(answer ? [answer] : [])]);

  const ran: string[] = [];
  const lines: string[] = [];
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, ...(options.signal ? [options.signal] : [])]);
  const warn = (message: string): void => void lines.push(`warning: ${message}`);
  function onEvent(event: RunEvent): void {
    if (event.type === "phase") lines.push(event.title);
    if (event.type === "log") lines.push(event.text);
    if (event.type === "warning") warn(event.message);
    if (event.type !== "call-started" || signal.aborted) return;
    if (typeof stopAt === "function" ? stopAt(event) : stopAt === ran.length + 1) controller.abort();
    else ran.push(`${event.kind} ${event.label}`);
  }

  const models = new Models(settings, async () => model, warn);
  const header = readHeader(store);
  const real = scratch && withRealGit(shell, header.runId);
  const disk = real && new DiskWorkspaces(scratch.runsDir, real);
  const place = { runsDir: scratch?.runsDir ?? RUNS_DIR, enterWorkspace: disk?.enter ?? enterWorkspace };
  const host = { store, ...place, shell: real ?? shell, models, clock, signal, onEvent };
  const saved = readEnding(store);
  const program = scratch ? withCleanUp(scriptProgram) : withGit(git);
  const ending = saved?.status === "finished" ? saved : (await execute(host, program)).ending;
  await real?.close();
  return {
    ...outcomeOf(header, ending, readTotals(store)),
    ...(scratch && { directory: scratch.directory }),
    ran,
    lines,
    calls: callTree(new History(store), true),
    resume: (next = {}) => attempt(store, next, { ...before, model, shell, git }),
  };
}
