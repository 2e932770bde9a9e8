// Where an agent may write by default. The nearest rule above a path counts, and without one it may not.
import { existsSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { checkoutsOf, findRootSync, layoutOf, sideFolder } from "@workflows/git";
import type { Work } from "../../base/confinement.ts";
import { type RunPaths, runPaths } from "../../base/paths.ts";
import { contains } from "../../base/real-path.ts";
import { cacheFolders } from "./caches.ts";
import { piFolder } from "./credentials.ts";
import { expand, present } from "./file-rules.ts";

/** By real path, each folder before what is in it. */
export type WriteRules = [path: string, writable: boolean][];
type Paths = (string | undefined)[];

export function isWritable(rules: WriteRules, path: string): boolean {
  return rules.findLast(([folder]) => contains(folder, path))?.[1] ?? false;
}

/** The rules of one run. */
export class WritePlaces {
  readonly #paths: RunPaths;
  readonly #granted: string[];
  readonly #shared: Paths;
  readonly #projects = new Map<string, string>();

  /** A relative path in `allowWrite` starts from `project`. */
  constructor(paths: RunPaths, project: string, allowWrite: readonly string[]) {
    this.#paths = paths;
    this.#granted = allowWrite.map((path) => expand(path, project));
    for (const path of this.#granted) if (!existsSync(path)) mkdirSync(path, { recursive: true });
    const temporary = ["/tmp", "/var/tmp", "/private/var/folders", tmpdir(), process.env.XDG_RUNTIME_DIR];
    this.#shared = ["/dev", "/proc", ...temporary, ...cacheFolders()];
  }

  /** `gitDir` is the agents' private Git directory, which only a worktree has. */
  async rulesFor({ folder, checkout, ownRuns }: Work, gitDir?: string, cache?: string): Promise<WriteRules> {
    const { runsDir, confinement } = this.#paths;
    const top = checkout ? folder : (this.#projects.get(folder) ?? findRootSync(folder) ?? folder);
    this.#projects.set(folder, top);
    const layout = await layoutOf(top);
    const runs = [this.#paths, ...ownRuns().map((id) => runPaths(runsDir, id))];
    // Any of these may lie in a temporary folder or a cache.
    const named = ["VIRTUAL_ENV", "CONDA_PREFIX", "CLAUDE_CONFIG_DIR", "CODEX_HOME"].map((name) => process.env[name]);
    const users = [homedir(), piFolder(), ...named].filter((path) => path && !contains(top, path));
    const repository = layout && checkout ? [checkout, layout.common, ...(await checkoutsOf(layout))] : [];
    const ours = runs.flatMap(({ dir, store, lock, worktree, clone, confinement }) => [
      ...[store, `${store}-wal`, `${store}-shm`, lock],
      ...[worktree, clone, confinement, join(dir, "checkouts"), join(dir, "kept")],
    ]);
    const inGit = checkout ? [gitDir, layout && join(layout.gitDir, "modules"), sideFolder(top)] : [layout?.common];
    // At the same path, a later one wins.
    const layers: [Paths, boolean][] = [
      [[...this.#shared, cache, ...runs.map(({ dir }) => dir)], true],
      [[...users, ...repository, runsDir, ...ours], false],
      [[top, join(confinement, "tmp"), ...inGit, ...this.#granted], true],
      [[checkout && layout?.dotGit], false],
    ];
    const real = (paths: Paths): string[] => present(paths.filter((path): path is string => isAbsolute(path ?? "")));
    const all = new Map(layers.flatMap(([paths, writable]) => real(paths).map((path) => [path, writable] as const)));
    const rules: WriteRules = [];
    for (const [path, writable] of [...all].sort(([a], [b]) => a.length - b.length)) {
      if (isWritable(rules, path) !== writable) rules.push([path, writable]);
    }
    return rules;
  }
}
