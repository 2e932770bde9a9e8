// A follower's revisions and replays are runs of their own, so each holds the change's lock only while it works, and
// counts as the change's revision. They share the follower's limits.
import { existsSync } from "node:fs";
import type { Store } from "@workflows/store";
import { MINUTE_MS } from "../base/clock.ts";
import { describeError, type SavedError, WorkflowError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { optionsFrom } from "../base/options/table.ts";
import { runPaths } from "../base/paths.ts";
import type { RanOn } from "../base/script-api/git.ts";
import type { RunOn } from "../calls/earlier-run.ts";
import { BUILT_IN } from "../catalog/find-files.ts";
import { Changes } from "../changes/change.ts";
import { noteFollower, refuseFollowed } from "../changes/follower.ts";
import { holderOf } from "../changes/lock.ts";
import { readNote, writeNote } from "../changes/sequel.ts";
import type { RunEvent } from "../engine/events.ts";
import type { Scope } from "../engine/scope.ts";
import { Stop } from "../engine/stop.ts";
import type { RunOutcome } from "../inspect/outcome.ts";
import { readRun } from "../journal/open.ts";
import { readEntries } from "../journal/read.ts";
import { readEnding, readHeader } from "../journal/saved-run.ts";
import { overBudget, overRequests } from "../sessions/budget.ts";
import { resumeRun } from "./resume.ts";
import { type StartOptions, startRun } from "./start.ts";

/** Somebody else is at work on the change, or GitHub wants a pause. */
const WAITS = /^(change-busy|run-running|gh-limited)$/;
/** These may be the network's, or have passed a moment ago, and a resume pays for nothing twice. */
const MAY_PASS = /^(run-unfinished|command-failed|git-failed|gh-failed|git-timeout|cannot-push)$/;
const TRIES = 3;
/** Every other pull request would meet these too. */
const STOPS_ALL = /^(provider-.*|no-credentials|unknown-model|unpriced-model|gh-logged-out)$/;
const OWN = ["budget", "maxRequests", "deadline", "notify", "pr", "follow"];

export function runOnWith(host: Pick<StartOptions, "packages" | "scriptedModel" | "clock">): RunOn {
  const { packages, scriptedModel, clock } = host;
  return async ({ id, workflow, base, everyMs }, { scope, call, signal }): Promise<RanOn> => {
    if (workflow !== "revise" && workflow !== "land")
      throw new WorkflowError("bad-call", "the workflow of git.runOn must be revise or land");
    const { execution } = scope;
    const { runsDir, store } = execution.host;
    if (holderOf(runsDir, id) === scope.runId) {
      const remedy = "call follow from a script without a worktree, which imports it by name from workflows:stages";
      throw new WorkflowError("bad-call", `this run holds the change ${id}, so no revision can; ${remedy}`);
    }
    refuseFollowed(runsDir, id, scope.runId);
    const ledger = new Ledger(scope, call.id);
    function onEvent(event: RunEvent): void {
      if (event.type === "run-started") {
        ledger.note(event.runId);
        noteFollower(runsDir, id, { runId: scope.runId, begun: event.runId });
      }
      if (event.type === "warning") execution.emit({ type: "warning", message: event.message });
      const text = lineOf(event);
      if (text) execution.emit({ type: "log", text });
    }
    function attempt(): Promise<RunOutcome> {
      const own = { runsDir, packages, scriptedModel, clock, signal, onEvent, unattended: true };
      // The user may have finished it meanwhile, and a finished run refuses flags that would change nothing.
      if (ledger.runId && readRun(runPaths(runsDir, ledger.runId), readEnding)?.status === "finished")
        return resumeRun(ledger.runId, own);
      const options = { ...flagsOf(scope, ledger.runId ? "resume" : "start"), ...ledger.left(), ...own };
      if (ledger.runId) return resumeRun(ledger.runId, options);
      const args = workflow === "revise" ? { run: id, "from-pr": true } : { runs: id, pr: true };
      return startRun(BUILT_IN + workflow, {
        ...options,
        cwd: readHeader(store).cwd,
        prompts: scope.inputs.origin.prompts,
        args,
        base,
      });
    }

    for (let tries = 1, told = ""; ; ) {
      const outcome = await (async () => attempt())().catch((error: unknown) => {
        if (error instanceof Stop) throw error;
        const { message, code, remedies } = describeError(error);
        return { status: "failed" as const, error: message, code, remedies };
      });
      const { runId } = ledger;
      const spent = ledger.note(runId);
      signal.throwIfAborted();
      if (outcome.status === "finished")
        return { runId, ...spent, result: isObject(outcome.result) ? outcome.result : {} };
      if (outcome.status !== "failed") return { runId, ...spent, problem: `run ${runId} is ${outcome.status}` };

      const { error: message, code = "", remedies } = outcome;
      if (code.endsWith("budget-exhausted")) throw ledger.exhausted({ code, message });
      if (STOPS_ALL.test(code)) throw Stop.failure({ code, message, remedies });
      const waits = WAITS.test(code) || (code === "run-unfinished" && isUnderWay(runsDir, id));
      if (!waits && !(MAY_PASS.test(code) && tries++ < TRIES))
        return { runId, ...spent, problem: runId ? `run ${runId} failed: ${message}` : message };
      if (told !== code) execution.emit({ type: "log", text: `this waits and tries again, as ${message}` });
      told = code;
      const ms = code === "gh-limited" ? Math.max(everyMs, 5 * MINUTE_MS) : everyMs;
      await execution.clock.until(execution.clock.now() + ms, signal);
    }
  };
}

/** A run that was cut off does not end by itself, so only one that is running is waited for. */
function isUnderWay(runsDir: string, id: string): boolean {
  const { runs, stack } = new Changes(runsDir).changeOf(id);
  return [...runs, ...(stack?.runs ?? [])].some(({ run }) => run.state === "running");
}

function lineOf(event: RunEvent): string | undefined {
  if (event.type === "run-started") return `${event.workflow} ${event.title}, in run ${event.runId}`;
  if (event.type === "paused") return event.long ? `waiting: ${event.reason}` : undefined;
  return event.type === "log" ? event.text : event.type === "phase" ? event.title : undefined;
}

/** The follower's flags, as the library takes them. The settings of a team's script are for its own agents. */
function flagsOf({ execution, inputs }: Scope, place: "start" | "resume"): StartOptions {
  if (!inputs.main.builtIn) return {};
  const saved: Record<string, unknown> = { ...execution.settings };
  const passed = optionsFrom("start").filter(({ name, from }) => from.includes(place) && !OWN.includes(name));
  return Object.fromEntries(passed.map(({ name, savedAs }) => [name, saved[savedAs ?? ""]]));
}

function spentIn(store: Store): { cost: number; requests: number } {
  const usages = readEntries(store, "usage");
  const cost = usages.reduce((sum, { data }) => sum + (data.cost ?? 0), 0);
  return { cost, requests: usages.filter(({ data }) => !data.refused).length };
}

/** Which run a call has started, and what all of them have used. It is on the disk before that run spends anything. */
class Ledger {
  readonly #scope: Scope;
  readonly #call: number;
  readonly #runsDir: string;

  constructor(scope: Scope, call: number) {
    this.#scope = scope;
    this.#call = call;
    this.#runsDir = scope.execution.host.runsDir;
  }

  get runId(): string | undefined {
    const runId = this.#all()[this.#call]?.runId;
    return runId && existsSync(runPaths(this.#runsDir, runId).store) ? runId : undefined;
  }

  note(runId: string | undefined): { cost: number; requests: number } {
    if (!runId) return { cost: 0, requests: 0 };
    const spent = readRun(runPaths(this.#runsDir, runId), spentIn);
    writeNote(this.#runsDir, this.#scope.runId, "started", { ...this.#all(), [this.#call]: { runId, ...spent } });
    return spent;
  }

  /** The limits of this call's run. Throws a `Stop` if the earlier ones have left nothing. */
  left(): Pick<StartOptions, "budget" | "maxRequests"> {
    const { budget, maxRequests } = this.#scope.execution.settings;
    const { cost, requests } = this.#spent(String(this.#call));
    const problem = this.#over({ cost, requests });
    if (problem) throw this.exhausted(problem);
    return { budget: budget && budget - cost, maxRequests: maxRequests && maxRequests - requests };
  }

  exhausted(given: SavedError): Stop {
    const spent = this.#spent();
    const { code, message } = this.#over(spent) ?? given;
    const flags: Record<string, number> =
      code === "budget-exhausted"
        ? { budget: Math.max(1, Math.ceil(spent.cost * 200)) / 100 }
        : { "max-requests": 2 * spent.requests };
    return Stop.failure({ code, message, remedies: [{ purpose: "continue", flags }] });
  }

  #over({ cost, requests }: { cost: number; requests: number }): SavedError | undefined {
    const { settings, journal } = this.#scope.execution;
    const { budget, maxRequests = Infinity } = settings;
    return overBudget({ ...journal.totals, cost }, budget) ?? overRequests(requests, maxRequests);
  }

  #spent(without?: string): { cost: number; requests: number } {
    const started = Object.entries(this.#all()).flatMap(([call, run]) => (call === without ? [] : run));
    const runs = [spentIn(this.#scope.execution.host.store), ...started];
    const sum = (key: "cost" | "requests"): number => runs.reduce((total, run) => total + (run[key] ?? 0), 0);
    return { cost: sum("cost"), requests: sum("requests") };
  }

  #all(): NonNullable<ReturnType<typeof readNote<"started">>> {
    return readNote(this.#runsDir, this.#scope.runId, "started") ?? {};
  }
}
