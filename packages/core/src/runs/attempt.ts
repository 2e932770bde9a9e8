import { existsSync } from "node:fs";
import { createGit, type Git, REPOSITORY_VARIABLES } from "@workflows/git";
import type { Store } from "@workflows/store";
import { DEMO_MODEL } from "../backends/scripted/demo-name.ts";
import { WorkflowError } from "../base/errors.ts";
import type { Model } from "../base/model.ts";
import type { RunPaths } from "../base/paths.ts";
import type { Shell } from "../base/shell.ts";
import type { RunEvent } from "../engine/events.ts";
import { execute } from "../engine/execute.ts";
import type { Launch, Launched } from "../engine/kind.ts";
import type { EnterWorkspace } from "../engine/workspace.ts";
import { outcomeOf, type RunOutcome } from "../inspect/outcome.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import { GitHub } from "../publish/github.ts";
import { checkPullRequest, withPullRequest } from "../publish/pull-request.ts";
import { Models } from "../sessions/models.ts";
import { createProcessShell } from "../shell/process-shell.ts";
import { diskWorkspaces } from "../workspace/workspaces.ts";
import { kindOf } from "./kinds.ts";

export interface AttemptOptions {
  /** Interrupts the run, which stays resumable. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Takes the place of Pi. Make one with `scriptedModel` from `@workflows/core/testing`. */
  scriptedModel?: Model;
}

const STOP_POLL_MS = 200;

/** What this process needs for one attempt at a run on the disk, from the checks before it to the clean-up after it. */
export class Attempt {
  readonly #paths: RunPaths;
  readonly #header: RunHeader;
  readonly #options: AttemptOptions;
  readonly #shell: Shell;
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal;
  #models?: Models;
  #launched?: Launched;

  constructor(paths: RunPaths, header: RunHeader, options: AttemptOptions) {
    this.#paths = paths;
    this.#header = header;
    this.#options = options;
    this.#shell = createProcessShell({
      runId: paths.runId,
      without: [...REPOSITORY_VARIABLES, "WORKFLOWS_QUEUE"],
      // The fault is not the command's, so no script may catch it.
      onLost: (message) => {
        this.#controller.abort();
        this.warn(message);
      },
    });
    this.#signal = AbortSignal.any([this.#controller.signal, ...(options.signal ? [options.signal] : [])]);
  }

  git(signal: AbortSignal = this.#signal): Git {
    return createGit({ exec: (argv, options) => this.#shell.run(argv, options), signal });
  }

  warn(message: string): void {
    this.#options.onEvent?.({ type: "warning", message });
  }

  /** Throws what would make the attempt pointless, such as a model without credentials. `checkout` is the user's. */
  async launch(
    saved: Pick<Launch, "inputs" | "args"> & { settings: Settings; checkout?: string | null },
  ): Promise<void> {
    const { inputs, args, settings, checkout } = saved;
    const header = this.#header;
    const cwd = checkout ?? header.cwd;
    const warn = (message: string): void => this.warn(message);
    if (settings.pr) {
      if (checkout === undefined) throw new WorkflowError("usage", "--pr is only for a workflow with a worktree");
      const github = new GitHub(this.#shell, checkout ?? this.#paths.clone, this.#signal);
      await checkPullRequest(github, { runId: header.runId, start: args.start as string, warn });
    }
    const models = new Models(settings, () => this.#createModel(settings, cwd), warn);
    this.#models = models;
    const kind = await kindOf(header.kind);
    this.#launched = await kind.launch({ header, inputs, args, settings, models, runsDir: this.#paths.runsDir });
    if (settings.pr) this.#launched = { ...this.#launched, program: withPullRequest(this.#launched.program) };
    // A script may choose its profiles as it runs, so the check above need not have come to the override.
    if (settings.model !== undefined) await models.check(inputs, ["default"]);
  }

  throwIfInterrupted(): void {
    if (this.#signal.aborted) throw new WorkflowError("interrupted", "interrupted before the run started");
  }

  /** With `wrap`, a worker adds its checkpoints to each workspace. */
  async run(store: Store, wrap = (enter: EnterWorkspace): EnterWorkspace => enter): Promise<RunOutcome> {
    const { runsDir, stopRequest } = this.#paths;
    const poll = setInterval(() => existsSync(stopRequest) && this.#controller.abort(), STOP_POLL_MS);
    try {
      const host = {
        store,
        runsDir,
        shell: this.#shell,
        models: this.#models as Models,
        enterWorkspace: wrap(diskWorkspaces(runsDir, (signal) => this.git(signal))),
        signal: this.#signal,
        onEvent: this.#options.onEvent,
      };
      const { ending, execution } = await execute(host, (this.#launched as Launched).program);
      return outcomeOf(this.#header, ending, execution.journal.totals);
    } finally {
      clearInterval(poll);
    }
  }

  async close(): Promise<void> {
    try {
      await this.#models?.close();
    } finally {
      await this.#shell.close();
      this.#launched?.release?.();
    }
  }

  async #createModel(settings: Settings, cwd: string): Promise<Model> {
    if (this.#options.scriptedModel) return this.#options.scriptedModel;
    if (settings.model === DEMO_MODEL) return (await import("../backends/scripted/demo-model.ts")).demoModel();
    const { createPiModel } = await import("../backends/pi/index.ts");
    return createPiModel({ cwd, warn: (message) => this.warn(message) });
  }
}
