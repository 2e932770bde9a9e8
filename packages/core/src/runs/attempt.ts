import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createGit, type Git, REPOSITORY_VARIABLES, withFixedAnswers } from "@workflows/git";
import type { Lock, Store } from "@workflows/store";
import { DEMO_MODEL } from "../backends/scripted/demo-name.ts";
import { type Clock, systemClock } from "../base/clock.ts";
import { WorkflowError } from "../base/errors.ts";
import type { Model } from "../base/model.ts";
import type { RunPaths } from "../base/paths.ts";
import type { Secrets } from "../base/secrets/secrets.ts";
import type { Shell } from "../base/shell.ts";
import { OtherRuns, type RunOn } from "../calls/earlier-run.ts";
import { projectRoot } from "../catalog/folders.ts";
import { changesPort } from "../changes/port.ts";
import { checkPullRequest, withPullRequest } from "../changes/publish/pull-request.ts";
import { holdTargets } from "../changes/targets.ts";
import type { RunEvent } from "../engine/events.ts";
import { execute } from "../engine/execute.ts";
import type { Host } from "../engine/execution.ts";
import type { Launch, Launched } from "../engine/kind.ts";
import { slowWarning } from "../engine/slow-calls.ts";
import { SHUTDOWN } from "../engine/stop.ts";
import { Surrounded } from "../engine/work.ts";
import type { EnterWorkspace } from "../engine/workspace.ts";
import { outcomeOf, type RunOutcome } from "../inspect/outcome.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import { saveEntries } from "../journal/read.ts";
import { readSecrets } from "../journal/secret-marks.ts";
import { Models } from "../sessions/models.ts";
import { Confinement } from "../shell/confine/confinement.ts";
import { withAskPass } from "../shell/environment.ts";
import { keepAwake } from "../shell/keep-awake.ts";
import { createProcessShell } from "../shell/process-shell.ts";
import { openGitHub } from "../workspace/github.ts";
import { Reuse, Reusing } from "../workspace/reuse/reuse.ts";
import { withCleanUp } from "../workspace/scratch.ts";
import { DiskSurroundings } from "../workspace/surroundings/surroundings.ts";
import { DiskWorkspaces } from "../workspace/workspaces.ts";
import { mailboxOf } from "./inbox.ts";
import { kindOf } from "./kinds.ts";
import { Notifier } from "./notifier.ts";

export interface AttemptOptions {
  /** Interrupts the run, which stays resumable. With the reason `"shutdown"`, `interruptedRuns` will list it. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Takes the place of Pi. Make one with `scriptedModel` from `@workflows/core/testing`. */
  scriptedModel?: Model;
  /** Nobody watches the run, so `patience` is 8 hours unless it is set. */
  unattended?: boolean;
  /** Takes the place of the machine's. Make one with `testClock` from `@workflows/core/testing`. */
  clock?: Clock;
}

/** What a worker adds. */
type HostOptions = Pick<Host, "leavesPausesOverMs" | "beforeRequest"> & {
  /** The run is only checked here, so this machine need not be able to confine it. */
  runsElsewhere?: boolean;
  /** Only on the user's own machine. */
  runOn?: RunOn;
};

const STOP_POLL_MS = 200;

/** What this process needs for one attempt at a run on the disk, from the checks before it to the clean-up after it. */
export class Attempt {
  readonly #paths: RunPaths;
  readonly #header: RunHeader;
  readonly #options: AttemptOptions & HostOptions;
  readonly #confinement: Confinement;
  /** The shell below the confinement. */
  readonly #processes: Shell;
  readonly #shell: Shell;
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal;
  #models?: Models;
  /** A model that can run commands has been loaded. */
  #hasTools = false;
  #launched?: Launched;
  #changes?: Lock;
  #notifier?: Notifier;
  #secrets: Secrets = readSecrets();
  #outcome?: RunOutcome;
  /** Set while the run is executed. */
  #store?: Store;
  /** The warnings that came before that. */
  readonly #unsaved: string[] = [];

  constructor(paths: RunPaths, header: RunHeader, options: AttemptOptions & HostOptions) {
    this.#paths = paths;
    this.#header = header;
    this.#options = options;
    this.#processes = createProcessShell({
      runId: paths.runId,
      without: [...REPOSITORY_VARIABLES, "WORKFLOWS_QUEUE"],
      clock: options.clock,
      record: paths.processes,
      onSlow: (name) => this.#warn(slowWarning(`the command ${name}`)),
    });
    this.#confinement = new Confinement(this.#processes, paths, (message) => this.warn(message));
    const { shell } = this.#confinement;
    const ours = withFixedAnswers(shell.run);
    this.#shell = { ...shell, run: (argv, given) => (given.work ? shell.run : ours)(argv, given) };
    this.#signal = AbortSignal.any([this.#controller.signal, ...(options.signal ? [options.signal] : [])]);
  }

  git(): Git {
    return createGit({ exec: withAskPass(this.#shell), signal: this.#signal });
  }

  warn(message: string): void {
    this.#warn({ type: "warning", message });
  }

  /** Throws what would make the attempt pointless, such as a model without credentials. `checkout` is the user's. */
  async launch(
    saved: Pick<Launch, "inputs" | "args"> & { settings: Settings; checkout?: string | null },
  ): Promise<void> {
    const { inputs, args, settings, checkout } = saved;
    const header = this.#header;
    const cwd = checkout ?? header.cwd;
    if (checkout !== undefined) this.#changes = holdTargets(this.#paths, args);
    const warn = (message: string): void => this.warn(message);
    const { clock = systemClock } = this.#options;
    if (settings.notify?.trim()) this.#notifier = new Notifier({ command: settings.notify, header, clock, warn });
    const project = checkout === undefined ? projectRoot(cwd) : (checkout ?? this.#paths.clone);
    const confined = {
      confine: this.#options.runsElsewhere ? false : settings.confine,
      allowWrite: settings.allowWrite,
      project,
    };
    await this.#confinement.apply(confined, checkout === undefined ? cwd : undefined, this.#signal);
    if (settings.follow && !this.#options.runOn)
      throw new WorkflowError("usage", "a queued run cannot be followed; pull it, and then use workflows follow");
    if (settings.follow && !settings.pr)
      throw new WorkflowError("usage", "--follow needs --pr, which opens what it follows");
    if (settings.pr) {
      if (checkout === undefined) throw new WorkflowError("usage", "--pr is only for a workflow with a worktree");
      const target = { cwd: checkout ?? this.#paths.clone, runId: header.runId, start: args.start as string, warn };
      await checkPullRequest(
        openGitHub({ exec: (argv, given) => this.#shell.run(argv, given), signal: this.#signal }),
        target,
      );
    }
    const models = new Models(settings, () => this.#createModel(settings, cwd), warn);
    this.#models = models;
    const kind = await kindOf(header.kind);
    this.#launched = await kind.launch({ header, inputs, args, settings, models, runsDir: this.#paths.runsDir });
    if (settings.pr) this.#launched = { ...this.#launched, program: withPullRequest(this.#launched.program) };
    // A script may choose its profiles as it runs, so the check above need not have come to the override.
    if (settings.model !== undefined) await models.check(inputs, ["default"]);
    if (this.#hasTools && !this.#options.runsElsewhere) await this.#confinement.expectAgents(this.#signal);
  }

  throwIfInterrupted(): void {
    // Error interrupted: An interrupt came before the run existed.
    if (this.#signal.aborted) throw new WorkflowError("interrupted", "interrupted before the run started");
  }

  /** With `wrap`, a worker adds its checkpoints to each workspace. */
  async run(store: Store, wrap = (enter: EnterWorkspace): EnterWorkspace => enter): Promise<RunOutcome> {
    const { runsDir, stopRequest } = this.#paths;
    const poll = setInterval(() => existsSync(stopRequest) && this.#controller.abort(), STOP_POLL_MS);
    const { clock, unattended, leavesPausesOverMs, beforeRequest } = this.#options;
    const noteStop = (): void => this.#noteStop();
    this.#signal.addEventListener("abort", noteStop);
    const surroundings = new DiskSurroundings(this.#paths, this.#processes);
    const letSleep = keepAwake(`run ${this.#header.runId}`);
    try {
      this.#store = store;
      this.#secrets = readSecrets(store);
      this.#saveWarnings();
      const workspaces = new DiskWorkspaces(runsDir, this.#shell);
      const host: Host = {
        clock,
        unattended,
        leavesPausesOverMs,
        beforeRequest,
        mailbox: mailboxOf(this.#paths),
        store,
        runsDir,
        shell: this.#shell,
        models: this.#models as Models,
        enterWorkspace: wrap(workspaces.enter),
        signal: this.#signal,
        onEvent: (event) => this.#emit(event),
      };
      const program = withCleanUp((this.#launched as Launched).program);
      const { ending, execution } = await execute(host, (scope) => {
        scope.execution.service(Surrounded).by = surroundings;
        scope.execution.service(Reusing).by = new Reuse(this.#paths, this.#processes);
        scope.execution.service(OtherRuns).open = (options) => changesPort(runsDir, options);
        scope.execution.service(OtherRuns).runOn = this.#options.runOn;
        return program(scope);
      });
      this.#secrets = execution.journal.secrets;
      await workspaces.leave();
      // The outcome tells who stopped the run.
      rmSync(stopRequest, { force: true });
      this.#outcome = outcomeOf(this.#header, ending, execution.journal.totals);
      return this.#outcome;
    } finally {
      this.#store = undefined;
      this.#signal.removeEventListener("abort", noteStop);
      surroundings.close();
      letSleep();
      clearInterval(poll);
    }
  }

  async close(): Promise<void> {
    try {
      await this.#models?.close();
    } finally {
      await this.#shell.close();
      await this.#confinement.close();
      this.#launched?.release?.();
      this.#changes?.release();
    }
  }

  /** Sends the notice of how the attempt ended. Call it once the lock is free, since the command may look at the run. */
  async notified(): Promise<void> {
    await this.#notifier?.finish(this.#outcome, this.#secrets);
  }

  #emit(event: RunEvent): void {
    if (this.#store) this.#notifier?.observe(event, this.#store, this.#secrets);
    this.#options.onEvent?.(event);
  }

  #warn(event: RunEvent & { type: "warning" }): void {
    this.#unsaved.push(event.message);
    try {
      this.#saveWarnings();
    } catch {
      // This may be a timer's call. The run's next entry meets the same fault, and stops it.
    }
    this.#emit(this.#secrets.mask(event));
  }

  #saveWarnings(): void {
    if (!this.#store || this.#unsaved.length === 0) return;
    const detail = this.#unsaved.splice(0).map((text) => ({ type: "warning" as const, text, phase: null }));
    saveEntries(this.#store, [{ type: "notes", data: {}, detail }]);
  }

  /** A second Ctrl+C ends the process before it has saved its outcome, which must not look like a kill. */
  #noteStop(): void {
    try {
      if (this.#signal.reason !== SHUTDOWN) writeFileSync(this.#paths.stopRequest, "");
    } catch {
      // The outcome will say it, if the disk takes that.
    }
  }

  async #createModel(settings: Settings, cwd: string): Promise<Model> {
    if (this.#options.scriptedModel) return this.#options.scriptedModel;
    if (settings.model === DEMO_MODEL) return (await import("../backends/scripted/demo-model.ts")).demoModel();
    this.#hasTools = true;
    const { createAgents } = await import("../backends/agents.ts");
    const warn = (message: string): void => this.warn(message);
    return createAgents({ cwd, warn, shell: this.#processes, folder: this.#paths.confinement });
  }
}
