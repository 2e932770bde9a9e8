import { homedir } from "node:os";
import { join, relative } from "node:path";
import { findRootSync, layoutOf } from "@workflows/git";
import { contains, destination } from "../../base/real-path.ts";
import type { Area } from "./file-rules.ts";
import { cannotConfine } from "./programs.ts";

/** A run's worktree, or one of its fresh checkouts, from the runs directory. */
const IN_A_RUN = /^[^/]+\/(worktree|checkouts\/[^/]+\/[^/]+)(?=\/|$)/;

/** The folders that agents write. */
export class Areas {
  readonly #runsDir: string;
  /** Those of runs without a worktree, as they were found: a repository that appears in one later is an agent's. */
  readonly #folders = new Map<string, Promise<Area>>();
  readonly #tops = new Map<string, string>();

  constructor(runsDir: string) {
    this.#runsDir = runsDir;
  }

  /** The top of the area that holds `cwd`, if it is a worktree or has been entered. */
  topOf(cwd: string): string | undefined {
    return this.#worktreeAt(cwd) ?? [...this.#folders.keys()].find((top) => contains(top, destination(cwd)));
  }

  async at(cwd: string): Promise<Area | undefined> {
    const top = this.topOf(cwd);
    return top === undefined ? undefined : (this.#folders.get(top) ?? { top, layout: await layoutOf(top) });
  }

  /** The area of a command in `cwd`, for a run that works in `folder`. */
  async enter(folder: string, cwd: string = folder): Promise<Area> {
    const worktree = this.#worktreeAt(cwd) ?? this.#worktreeAt(folder);
    if (worktree) return { top: worktree, layout: await layoutOf(worktree) };
    const top = this.#tops.get(folder) ?? projectAt(destination(folder));
    this.#tops.set(folder, top);
    const area = this.#folders.get(top) ?? layoutOf(top).then((layout) => ({ top, layout }));
    this.#folders.set(top, area);
    return area;
  }

  /** It goes by the path as it is written, since an agent can put a link in a worktree. */
  #worktreeAt(path: string): string | undefined {
    const real = destination(this.#runsDir);
    const [found] = [this.#runsDir, real].flatMap((runsDir) =>
      contains(runsDir, path) ? (IN_A_RUN.exec(relative(runsDir, path))?.[0] ?? []) : [],
    );
    return found && join(real, found);
  }
}

/** The checkout around a folder, or else the folder itself. Never the home folder, whose files start the user's shell. */
export function projectAt(folder: string): string {
  const home = destination(homedir());
  if (contains(folder, home)) {
    throw cannotConfine(
      `they would work in ${folder}, and so could write all of your files`,
      "start in a project's folder",
    );
  }
  const top = findRootSync(folder);
  return top && !contains(top, home) ? top : folder;
}
