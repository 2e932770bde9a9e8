import { delimiter, dirname } from "node:path";
import { layoutOf, type PushWatch } from "@workflows/git";
import type { RunPaths } from "../../base/paths.ts";
import type { CommandOptions, Shell } from "../../base/shell.ts";
import { repositoryRoot } from "../../catalog/folders.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Purpose, Surroundings } from "../../engine/work.ts";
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

  async environment(scope: Scope, { by, top }: Purpose, given: CommandOptions["env"]): Promise<CommandOptions["env"]> {
    const place = top ?? scope.workspace.worktree?.path;
    // A script's own command may well mean the user's checkout.
    const moves = place !== undefined && by !== "script";
    const env = moves
      ? { ...given, ...(await redirected(await this.#original(scope, place), place, by, given)) }
      : given;
    if (by !== "agent" && by !== "script") return env;
    this.#pushes ??= { watch: watchPushes(this.#paths, scope) };
    const { watch } = this.#pushes;
    return watch ? { ...env, PATH: [watch.bin, env?.PATH ?? process.env.PATH].join(delimiter) } : env;
  }

  async otherCopy(scope: Scope, place: { top: string; cwd: string }, command: string): Promise<string | undefined> {
    return otherCopyIn(await this.#original(scope, place.top), place, command);
  }

  close(): void {
    this.#pushes?.watch?.close();
  }

  async #original({ workspace, execution }: Scope, top: string): Promise<Original> {
    // A script that is in no repository may still check the worktree of a child.
    const path =
      workspace.worktree?.repository ?? repositoryRoot(workspace.cwd) ?? dirname((await layoutOf(top))?.common ?? top);
    const original = this.#originals.get(path) ?? Original.read(path, this.#shell, execution.signal);
    this.#originals.set(path, original);
    return original;
  }
}
