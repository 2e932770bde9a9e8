import { dirname } from "node:path";
import { layoutOf, type PushWatch } from "@workflows/git";
import type { RunPaths } from "../../base/paths.ts";
import type { CommandOptions, Shell } from "../../base/shell.ts";
import { repositoryRoot } from "../../catalog/folders.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Purpose, Surroundings } from "../../engine/work.ts";
import { Reusing } from "../reuse/reuse.ts";
import { Original } from "./original.ts";
import { otherCopyIn } from "./other-copy.ts";
import { watchPushes } from "./pushes.ts";
import { redirected } from "./variables.ts";

export class DiskSurroundings implements Surroundings {
  readonly #paths: RunPaths;
  readonly #shell: Shell;
  readonly #originals = new Map<string, Promise<Original>>();
  #pushes?: { watch?: PushWatch };

  /** `shell` is below the confinement. */
  constructor(paths: RunPaths, shell: Shell) {
    this.#paths = paths;
    this.#shell = shell;
  }

  async environment(scope: Scope, purpose: Purpose, given: CommandOptions["env"]): Promise<CommandOptions["env"]> {
    const { by, top = scope.workspace.worktree?.path, confine = scope.execution.settings.confine } = purpose;
    const moved = top && (await redirected(await this.#original(scope, top), top, by, given));
    const isOwn = top && top === scope.workspace.worktree?.path && !given?.WORKFLOWS_SLOT;
    const slot = isOwn ? scope.execution.service(Reusing).by?.slots.ofWorktree(scope, top) : undefined;
    // A script means what it gives.
    const env = by === "script" ? { ...moved, ...given } : { ...given, ...moved };
    if (slot) env.WORKFLOWS_SLOT = String(slot);
    if (by !== "agent" && by !== "script") return env;
    this.#pushes ??= { watch: watchPushes(this.#paths, scope) };
    const real = top && by === "script" && !confine ? await layoutOf(top) : undefined;
    return { ...env, ...this.#pushes.watch?.variables(env.PATH ?? process.env.PATH, real) };
  }

  async otherCopy(scope: Scope, place: { top: string; cwd: string }, command: string): Promise<string | undefined> {
    const variables = { ...process.env, ...(await this.environment(scope, { by: "check", top: place.top }, {})) };
    return otherCopyIn(await this.#original(scope, place.top), place, command, variables);
  }

  close(): void {
    this.#pushes?.watch?.close();
  }

  async #original({ workspace, execution, seal }: Scope, top: string): Promise<Original> {
    // A script that is in no repository may still check the worktree of a child.
    const path =
      seal?.source ??
      workspace.worktree?.repository ??
      repositoryRoot(workspace.cwd) ??
      dirname((await layoutOf(top))?.common ?? top);
    const original = this.#originals.get(path) ?? Original.read(path, this.#shell, execution.signal);
    this.#originals.set(path, original);
    return original;
  }
}
