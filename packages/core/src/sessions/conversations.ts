import type { FileGuard } from "../base/confinement.ts";
import type { Conversation, Profile } from "../base/model.ts";
import { runPaths } from "../base/paths.ts";
import { contains, destination } from "../base/real-path.ts";
import type { Shell } from "../base/shell.ts";
import type { Execution } from "../engine/execution.ts";
import type { Scope } from "../engine/scope.ts";
import { runWork, workOf } from "../engine/work.ts";
import type { CallRecord } from "../journal/history.ts";
import { transcriptOf } from "../journal/transcript.ts";

/** A script never says that it is done with a session, so only this many stay open. The others reopen from the store. */
const KEPT_OPEN = 64;

/** The conversations of an attempt. Each is a chain of `ask` calls, linked by `previous`. */
export class Conversations {
  readonly #execution: Execution;
  /** Between two turns, by their last turn and what they were opened with. */
  readonly #idle = new Map<string, Conversation>();
  /** By their first turn. A shell outlives the closing and reopening of its conversation. */
  readonly #shells = new Map<number, Shell>();

  constructor(execution: Execution) {
    this.#execution = execution;
  }

  /** The conversation as it stands for this turn. `fresh` says that the turn has saved nothing yet. */
  async open(scope: Scope, call: CallRecord, profile: Profile, { fresh }: { fresh: boolean }): Promise<Conversation> {
    const idle = fresh && this.#take(idleKey(scope, call.previous, profile));
    if (idle) return idle;

    const { journal, host, settings } = this.#execution;
    const turns = this.#turnsUpTo(call);
    const first = turns[0] as number;
    const { cwd, worktree } = scope.workspace;
    const model = await host.models.load();
    return model.open({
      cwd,
      checkout: worktree?.repository,
      worktree: worktree?.path,
      profile,
      entries: turns
        .flatMap((id) => journal.read("transcript", { call: id, details: true }))
        .map((entry) => transcriptOf(journal.store, entry)),
      shell: { run: (argv, options) => runWork(scope, this.#shell(first), argv, { ...options, by: "agent" }) },
      guard: settings.noCommands
        ? readOnlyGuard([worktree?.path ?? cwd, scope.runDir])
        : await host.shell.fileGuard?.(workOf(scope, { by: "agent" })),
      commandTimeoutMs: settings.commandTimeoutMs,
      noCommands: settings.noCommands,
      outputDir: runPaths(host.runsDir, scope.runId).agentOutput,
    });
  }

  async keep(scope: Scope, call: CallRecord, profile: Profile, conversation: Conversation): Promise<void> {
    this.#idle.set(idleKey(scope, call.id, profile), conversation);
    if (this.#idle.size > KEPT_OPEN) await this.#take(this.#idle.keys().next().value as string)?.close();
  }

  async endProcesses({ workspace }: Scope, call: CallRecord): Promise<void> {
    await this.#shells.get(this.#turnsUpTo(call)[0] as number)?.close();
    // A process may write on its way out.
    workspace.touch();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#idle.keys()].map((key) => this.#take(key)?.close()));
  }

  #take(key: string): Conversation | undefined {
    const conversation = this.#idle.get(key);
    this.#idle.delete(key);
    return conversation;
  }

  #shell(first: number): Shell {
    const shell = this.#shells.get(first) ?? this.#execution.host.shell.child();
    this.#shells.set(first, shell);
    return shell;
  }

  #turnsUpTo(call: CallRecord): number[] {
    const { calls } = this.#execution.journal;
    const turns = [call.id];
    for (let turn = call; turn.previous; turn = calls.get(turn.previous) as CallRecord) turns.push(turn.previous);
    return turns.reverse();
  }
}

/** Code that is not trusted may tell an agent to quote any file, and what the agent writes may be published. */
function readOnlyGuard(folders: string[]): FileGuard {
  const refuse = (what: string): never => {
    throw new Error(`This code is not trusted, so ${what}.`);
  };
  return {
    strict: true,
    writable: () => refuse("no file may be written"),
    readable(path) {
      const real = destination(path);
      return folders.some((folder) => contains(destination(folder), real))
        ? real
        : refuse("only its files may be read");
    },
  };
}

function idleKey({ workspace }: Scope, lastTurn: number | undefined, profile: Profile): string {
  return JSON.stringify([lastTurn, workspace.cwd, profile]);
}
