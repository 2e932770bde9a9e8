import { tmpdir } from "node:os";
import { type Exec, layoutOf } from "@workflows/git";
import type { FileGuard, Work } from "../../base/confinement.ts";
import type { RunPaths } from "../../base/paths.ts";
import { contains } from "../../base/real-path.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../../base/shell.ts";
import { nameOf } from "../process-shell.ts";
import { pnpmStore, usesPnpm } from "./caches.ts";
import { type Hiding, hidingFor, isHidden } from "./hiding.ts";
import { Loan } from "./loans.ts";
import { locate, noteOf, type Refusal, refusedWrites, withRefusals } from "./refusals.ts";
import { writeJail, writeJailObstacle } from "./write-jail.ts";
import { isWritable, WritePlaces, type WriteRules } from "./write-rules.ts";

export interface AgentsOptions {
  paths: RunPaths;
  /** Starts a command as it is. */
  shell: Shell;
  /** `false` lets agents write anywhere. */
  confined: boolean;
  project: string;
  allowWrite: readonly string[];
  warn(message: string): void;
  report(refusal: Refusal): void;
}

export const UNPROTECTED = "the agents' commands can change any of your files, in your checkout too";
const ALLOW = "to allow it, add its folder to allowWrite";

/** The agents of a run that is not strictly confined: their Git directory, and where they may write. */
export class Agents {
  readonly #options: AgentsOptions;
  readonly #loans = new Map<string, Loan>();
  #pnpmStore?: Promise<string | undefined>;
  #places?: WritePlaces;
  #obstacle?: Promise<string | undefined>;
  #confines?: Promise<boolean>;

  constructor(options: AgentsOptions) {
    this.#options = options;
  }

  /** Whether their commands are confined. The first call says so if the machine cannot do that. */
  async confines(signal?: AbortSignal): Promise<boolean> {
    const { confined, warn } = this.#options;
    if (!confined) return false;
    this.#confines ??= this.obstacle(signal).then((obstacle) => {
      if (obstacle) warn(`${UNPROTECTED}: ${obstacle}, or pass --no-confine to accept that`);
      return !obstacle;
    });
    return this.#confines;
  }

  /** Why this machine cannot confine them, if it cannot. */
  obstacle(signal?: AbortSignal): Promise<string | undefined> {
    this.#obstacle ??= writeJailObstacle(this.#options.shell, signal);
    return this.#obstacle;
  }

  async withPrivateGit<T>(work: Work, turn: () => Promise<T>): Promise<T> {
    return (await this.#loanFor(work))?.use(turn) ?? turn();
  }

  async run(shell: Shell, argv: readonly string[], options: CommandOptions, work: Work): Promise<CommandOutcome> {
    const [loan, confined] = [await this.#loanFor(work), await this.confines()];
    const left: Refusal[] = [];
    const start = async (onOutput: CommandOptions["onOutput"]): Promise<CommandOutcome> => {
      const store = confined ? await this.#storeFor(work, options.cwd) : undefined;
      const env = { ...(store && { npm_config_store_dir: store, pnpm_config_store_dir: store }), ...options.env };
      const jail = confined ? writeJail(await this.#rules(work, store), await this.#hiding(work)) : [];
      return shell.run([...jail, ...argv], { ...options, env, onOutput, label: options.label ?? nameOf(argv) });
    };
    return withRefusals(
      options,
      (onOutput) => loan?.use(() => start(onOutput), options.signal, left) ?? start(onOutput),
      (_, output) => {
        const refusals = confined ? refusedWrites(output, (path) => refusedWrite(work, path), ALLOW) : [];
        for (const refusal of refusals) this.#options.report(refusal);
        return [...refusals, ...left];
      },
    );
  }

  /** The file tools run in our own process, so they keep to the rules on any machine. */
  async fileGuard(work: Work): Promise<FileGuard | undefined> {
    if (!this.#options.confined) return undefined;
    const [rules, hiding] = [await this.#rules(work), await this.#hiding(work)];
    function readable(path: string): string {
      if (hiding.length === 0) return path;
      // The tools run in our process, whose root and descriptors lead anywhere.
      const real = locate(path, tmpdir());
      if (!isHidden(hiding, real) && !contains("/proc", real)) return path;
      throw new Error(`${path} is outside this task, and cannot be read. Work from the files in your folder.`);
    }
    return {
      strict: false,
      hides: hiding.length > 0,
      readable,
      writable: (path) => {
        const real = locate(readable(path), tmpdir());
        if (isWritable(rules, real)) return real;
        this.#options.report(refusedWrite(work, real));
        throw new Error(noteOf([refusedWrite(work, real)]).trim());
      },
    };
  }

  async loanAt(worktree: string): Promise<Loan | undefined> {
    const { paths, shell, report } = this.#options;
    const layout = await layoutOf(worktree);
    if (!layout || layout.gitDir === layout.dotGit) return undefined;
    const exec: Exec = (argv, options) => shell.run(argv, options);
    const key = Loan.folderFor(paths, layout, false);
    const loan =
      this.#loans.get(key) ?? new Loan(paths, { layout, strict: false, outside: exec, inside: exec }, report);
    this.#loans.set(key, loan);
    return loan;
  }

  async #hiding(work: Work): Promise<Hiding> {
    return hidingFor(this.#options.paths, work, work.hidden && (await layoutOf(work.folder)));
  }

  async #loanFor({ checkout, folder }: Work): Promise<Loan | undefined> {
    return checkout ? this.loanAt(folder) : undefined;
  }

  /** An agent's settings could make pnpm run anything, so it is asked beside the worktree and not in it. */
  async #storeFor({ folder, checkout }: Work, cwd: string): Promise<string | undefined> {
    if (!usesPnpm(folder) && !usesPnpm(cwd)) return undefined;
    this.#pnpmStore ??= pnpmStore(this.#options.shell, checkout ? this.#options.paths.runsDir : folder);
    return this.#pnpmStore;
  }

  async #rules(work: Work, cache?: string): Promise<WriteRules> {
    const { paths, project, allowWrite } = this.#options;
    this.#places ??= new WritePlaces(paths, project, allowWrite);
    return this.#places.rulesFor(work, (await this.#loanFor(work))?.repository.gitDir, cache);
  }
}

function refusedWrite({ checkout }: Work, path: string): Refusal {
  const remedy = checkout && contains(checkout, path) ? "that is your checkout, which stays as it is" : ALLOW;
  return { what: `a write to ${path}`, remedy };
}
