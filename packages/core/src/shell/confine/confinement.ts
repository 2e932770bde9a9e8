import { resolve } from "node:path";
import { guardSteps } from "@workflows/git";
import type { ConfineRules, Work } from "../../base/confinement.ts";
import type { RunPaths } from "../../base/paths.ts";
import { destination } from "../../base/real-path.ts";
import { newRunId } from "../../base/run-id.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../../base/shell.ts";
import { createProcessShell } from "../process-shell.ts";
import { Agents } from "./agents.ts";
import { Areas, projectAt } from "./areas.ts";
import { Cells } from "./cells.ts";
import type { Area } from "./file-rules.ts";
import { hidingFor } from "./hiding.ts";
import { Jail } from "./jail.ts";
import { describeRefusal, type Refusal } from "./refusals.ts";

export interface ConfinementSettings {
  confine?: boolean | ConfineRules;
  allowWrite?: readonly string[];
  /** The user's checkout, or else the run's folder. */
  project: string;
}

const MOST_WARNINGS = 20;

/** Decides which commands of a run are confined. Until one is, it starts and loads nothing. */
export class Confinement {
  /** Takes the place of the shell that was given. */
  readonly shell: Shell;
  readonly #base: Shell;
  readonly #paths: RunPaths;
  readonly #warn: (message: string) => void;
  readonly #areas: Areas;
  readonly #warned = new Set<string>();
  /** The areas in which single commands of an unconfined run were confined. Our Git steps are guarded there from then on. */
  readonly #touched = new Set<string>();
  #settings: ConfinementSettings;
  #agents?: Agents;
  #cells?: Cells;
  #probed?: Promise<void>;

  constructor(base: Shell, paths: RunPaths, warn: (message: string) => void, settings?: ConfinementSettings) {
    this.#base = base;
    this.#paths = paths;
    this.#warn = warn;
    this.#settings = settings ?? { project: paths.dir };
    this.#areas = new Areas(paths.runsDir);
    this.shell = this.#around(base);
  }

  /** Rejects if the run is to be confined and cannot be. `folder` is where a run without a worktree works. */
  async apply(settings: ConfinementSettings, folder: string | undefined, signal: AbortSignal): Promise<void> {
    this.#settings = settings;
    if (!settings.confine) return;
    if (folder !== undefined) await this.#areas.enter(folder);
    await this.#ready(signal);
    if (process.platform !== "linux")
      this.#warn("on macOS, confined commands share the machine's loopback, and can read Git but not commit");
  }

  /** For a run that is going to have agents: warns now if this machine cannot confine their writes. */
  async expectAgents(signal: AbortSignal): Promise<void> {
    if (!this.#settings.confine) await this.#ordinary().confines(signal);
  }

  async close(): Promise<void> {
    await this.#cells?.jail.close();
  }

  #around(shell: Shell): Shell {
    return {
      run: (argv, options) => {
        const { work } = options;
        if (work && this.#confines(work)) return this.#work(shell, argv, options, work);
        if (work?.by === "agent") return this.#ordinary().run(shell, argv, options, work);
        return !work && this.#guards(argv, options) ? this.#step(shell, argv, options) : shell.run(argv, options);
      },
      child: () => this.#around(shell.child()),
      close: () => shell.close(),
      fileGuard: async (work) => {
        if (!this.#confines(work)) return this.#ordinary().fileGuard(work);
        return (await this.#ready()).fileGuard(await this.#areaOf(work), work.runs());
      },
      // A strictly confined command has its own by a mount, which no program outside the confinement follows.
      withPrivateGit: (work, turn) => (this.#confines(work) ? turn() : this.#ordinary().withPrivateGit(work, turn)),
      mayRunUnsafe: async (signal) =>
        this.#settings.confine !== undefined || !(await this.#ordinary().obstacle(signal)),
      reclaimGit: async (path) => (await this.#ordinary().loanAt(path))?.reclaim(),
    };
  }

  #ordinary(): Agents {
    const { confine, project, allowWrite = [] } = this.#settings;
    const report = (refusal: Refusal): void => this.#report(refusal);
    const writes = { confined: confine !== false, project, allowWrite };
    this.#agents ??= new Agents({ paths: this.#paths, shell: this.#base, ...writes, warn: this.#warn, report });
    return this.#agents;
  }

  #confines({ confine }: Work): boolean {
    return confine ?? Boolean(this.#settings.confine);
  }

  #guards([program]: readonly string[], { cwd }: CommandOptions): boolean {
    if (program !== "git" && program !== "gh") return false;
    return (
      Boolean(this.#settings.confine) || (this.#touched.size > 0 && this.#touched.has(this.#areas.topOf(cwd) ?? ""))
    );
  }

  async #work(shell: Shell, argv: readonly string[], options: CommandOptions, work: Work): Promise<CommandOutcome> {
    const area = await this.#areaOf(work, options.cwd);
    const cells = await this.#ready();
    this.#touched.add(area.top);
    return cells.work(shell, argv, options, area, work.runs());
  }

  async #areaOf(work: Work, cwd?: string): Promise<Area> {
    const area = await this.#areas.enter(work.folder, cwd);
    return work.hidden ? { ...area, hiding: hidingFor(this.#paths, work, area.layout) } : area;
  }

  #step(shell: Shell, argv: readonly string[], options: CommandOptions): Promise<CommandOutcome> {
    const areaAt = async (cwd: string): Promise<Area> => (await this.#areas.at(cwd)) as Area;
    return guardSteps({
      free: (words, given) => shell.run(words, given),
      checkoutAt: (cwd) => this.#areas.at(cwd),
      step: async (words, given, rights) =>
        (await this.#ready()).step(shell, words, given, await areaAt(given.cwd), rights),
      hook: async (words, given) => (await this.#ready()).hook(shell, words, given, await areaAt(given.cwd)),
    })(argv, options);
  }

  async #ready(signal?: AbortSignal): Promise<Cells> {
    const { confine, project, allowWrite = [] } = this.#settings;
    const own = typeof confine === "object" ? confine : {};
    const rules = { ...own, allowWrite: [...allowWrite, ...(own.allowWrite ?? [])] };
    const report = (refusal: Refusal): void => this.#report(refusal);
    this.#cells ??= new Cells({ paths: this.#paths, rules, project, steps: this.shell, shell: this.#base, report });
    this.#probed ??= this.#cells.jail.probe(this.#base, signal);
    await this.#probed;
    return this.#cells;
  }

  #report(refusal: Refusal): void {
    if (this.#warned.has(refusal.what) || this.#warned.size === MOST_WARNINGS) return;
    this.#warned.add(refusal.what);
    this.#warn(`confinement refused ${describeRefusal(refusal)}`);
  }
}

/** Rejects, with the code `cannot-confine` and the remedy, unless this machine can confine commands, in `cwd` if that is given. */
export async function checkConfinement({ cwd, signal }: { cwd?: string; signal?: AbortSignal } = {}): Promise<void> {
  if (cwd !== undefined) projectAt(destination(resolve(cwd)));
  const shell = createProcessShell({ runId: newRunId() });
  const jail = new Jail({ hosts: [], sockets: false });
  try {
    await jail.probe(shell, signal);
  } finally {
    await shell.close();
    await jail.close();
  }
}
