import fs, { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type GitLayout, sideFolder } from "@workflows/git";
import type { ConfineRules } from "../../base/confinement.ts";
import { type RunPaths, runsDirOf } from "../../base/paths.ts";
import { contains, destination } from "../../base/real-path.ts";
import { credentialPaths, piFolder, socketPaths } from "./credentials.ts";

/** Real paths. All can be read and nothing can be written, unless a list says otherwise. */
export interface FileRules {
  allowWrite: string[];
  /** Exceptions to `allowWrite`. */
  denyWrite: string[];
  denyRead: string[];
  /** Exceptions to `denyRead`, as those of `allowWrite` are too. The nearest rule above a path counts. */
  allowRead: string[];
  /** The part of `denyRead` that the project asked for. */
  chosen?: string[];
}

/** The folder in which a command works. */
export interface Area {
  top: string;
  layout?: GitLayout;
  /** In a sealed child run: more paths that work may not read, and the exceptions to those. */
  hiding?: [path: string, hidden: boolean][];
}

/** The runtime lets every command write these. */
const SHARED = ["/tmp/claude", "~/.npm/_logs", "~/.claude/debug"];
/** A run without a worktree works among the files that configure later runs and load into the runner. */
const RUNNER_FILES = [".workflows/config.json", ".pi"];

export function expand(path: string, from: string): string {
  return resolve(from, path.replace(/^(~|\$HOME)(?=\/|$)/, homedir));
}

/** Those that exist, since the runtime would put a placeholder where one does not. */
export function present(paths: string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map(destination))];
}

/** The rules for the files of one run. */
export class RunFiles {
  readonly #paths: RunPaths;
  readonly #project: string;
  readonly #denied: readonly string[];
  readonly #hidden: string[];
  readonly #granted: string[];

  /** Relative paths start from `project`. */
  constructor(paths: RunPaths, project: string, rules: ConfineRules, allowsVariable: (name: string) => boolean) {
    this.#paths = paths;
    this.#project = project;
    this.#denied = rules.denyRead ?? [];
    const runs = [paths.runsDir, runsDirOf({}), join(runsDirOf({}), "../../worker-runs")];
    const stores = [paths.lock, paths.store, `${paths.store}-wal`, `${paths.store}-shm`];
    this.#hidden = [...credentialPaths(allowsVariable), ...socketPaths(), ...runs, ...stores];
    this.#granted = (rules.allowWrite ?? []).map((path) => expand(path, destination(project)));
    // Only what exists can be made writable.
    for (const path of this.#granted) if (!existsSync(path)) mkdirSync(path, { recursive: true });
  }

  /** For a command that an agent can influence. It may read the directories of `runs`. */
  forWork(area: Area, runs: string[]): FileRules {
    const { top, layout, hiding = [] } = area;
    const sealed = (wanted: boolean): string[] => hiding.flatMap(([path, hidden]) => (hidden === wanted ? path : []));
    const rules = this.forStep(area, runs);
    const wanted = [top, this.#project].flatMap((from) => this.#denied.map((path) => expand(path, from)));
    const denied = wanted.flatMap((path) => (existsSync(path) || !/[*?[{]/.test(path) ? path : fs.globSync(path)));
    const chosen = present(denied);
    // An agent may have turned a path in its own folder into a link.
    const granted = this.#granted.filter((path) => !contains(top, path));
    const inside = contains(destination(this.#paths.runsDir), top) ? [] : RUNNER_FILES.map((name) => join(top, name));
    // A folder such as /tmp may happen to hold the user's checkout.
    const project = destination(this.#project);
    const isMeant = [top, this.#paths.dir, ...granted].some((path) => contains(project, destination(path)));
    const around = !isMeant && present(granted).some((path) => contains(path, project)) ? [project] : [];
    return {
      ...rules,
      allowWrite: [...rules.allowWrite, ...present(granted)],
      denyWrite: [
        ...rules.denyWrite,
        ...present([...inside, ...around, ...(layout ? [layout.dotGit, layout.common] : [])]),
      ],
      denyRead: [...new Set([...rules.denyRead, ...chosen, ...sealed(true)])],
      allowRead: [...new Set([...rules.allowRead, ...sealed(false)])],
      chosen,
    };
  }

  /** For one of our own Git steps, which has to see all the files of the checkout. */
  forStep({ top, layout }: Area, runs: string[]): FileRules {
    const { runsDir, dir, confinement } = this.#paths;
    const repository = layout ? [layout.common, ...layout.borrowed].filter((path) => !contains(top, path)) : [];
    // Skills and search programs are there too.
    const ofPi = ["skills", "git", "npm", "bin"].map((name) => join(piFolder(), name));
    return {
      allowWrite: present([top, sideFolder(top), join(confinement, "tmp"), join(confinement, "cache")]),
      denyWrite: present(SHARED.map((path) => expand(path, "/"))).filter(
        (path) => !contains(path, top) && !contains(path, dir),
      ),
      denyRead: present(this.#hidden),
      allowRead: present([dir, ...runs.map((runId) => join(runsDir, runId)), ...repository, ...ofPi]),
    };
  }
}

/** The rule that hides a path, if one does. */
export function hiddenBy({ allowWrite, allowRead, denyRead }: FileRules, path: string): string | undefined {
  const nearest = (rules: string[]): string =>
    rules.filter((rule) => contains(rule, path)).sort((a, b) => b.length - a.length)[0] ?? "";
  const denial = nearest(denyRead);
  return denial.length > nearest([...allowRead, ...allowWrite]).length ? denial : undefined;
}

/** The runtime mounts a readable folder over the writable ones in it. Hiding those too makes it mount them again. */
export function forRuntime(rules: FileRules): FileRules {
  const { allowWrite, allowRead, denyRead } = rules;
  if (process.platform !== "linux") return { ...rules, allowRead: [...allowRead, ...allowWrite] };
  const covered = allowWrite.filter((path) => allowRead.some((folder) => contains(folder, path)));
  return { ...rules, denyRead: [...denyRead, ...covered] };
}
