import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { cleanConfigs, type Exec, type PrivateRepository, type StepRights } from "@workflows/git";
import type { ConfineRules, FileGuard } from "../../base/confinement.ts";
import type { RunPaths } from "../../base/paths.ts";
import { contains, destination } from "../../base/real-path.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../../base/shell.ts";
import { type Area, type FileRules, forRuntime, RunFiles } from "./file-rules.ts";
import { type Cell, Jail, type Jailed } from "./jail.ts";
import { privateJavaHome } from "./java.ts";
import { Loan } from "./loans.ts";
import { fileGuard, type Refusal, refusalsOf, withRefusals } from "./refusals.ts";
import { registryHosts } from "./registries.ts";
import { needsTrustd } from "./trustd.ts";
import { nameMatcher, privateHome, withheldVariables } from "./variables.ts";

export interface CellsOptions {
  paths: RunPaths;
  rules: ConfineRules;
  /** The user's checkout, or else the run's folder. */
  project: string;
  /** Starts the Git steps that serve a private repository, without a signal: they also follow an interrupted command. */
  steps: Pick<Shell, "run">;
  /** Starts a command as it is. */
  shell: Shell;
  report(refusal: Refusal): void;
}

type Mounts = NonNullable<Cell["mounts"]>;

const COLLECT_MS = 10 * 60_000;

/** Gives each command of a run its rules, and runs it under them. */
export class Cells {
  readonly jail: Jail;
  readonly #options: CellsOptions;
  readonly #folder: string;
  readonly #files: RunFiles;
  readonly #withheld: Map<string, boolean>;
  readonly #env: Cell["env"];
  readonly #loans = new Map<string, Loan>();
  /** By the Git directory that a repository's worktrees share. */
  readonly #configs = new Map<string, Promise<Mounts>>();

  constructor(options: CellsOptions) {
    const { paths, rules, project } = options;
    this.#options = options;
    mkdirSync(paths.confinement, { recursive: true, mode: 0o700 });
    this.#folder = destination(paths.confinement);
    const allowed = nameMatcher(rules.allowEnv);
    this.#withheld = withheldVariables(allowed);
    this.#env = privateHome(this.#folder, this.#withheld.keys());
    this.#files = new RunFiles(paths, project, rules, allowed);
    // The project's settings may be among the files that an agent writes, so a resume does not read them again.
    const saved = join(this.#folder, "registries");
    if (!existsSync(saved)) writeFileSync(saved, registryHosts(project).join("\n"));
    const registries = readFileSync(saved, "utf8").split("\n").filter(Boolean);
    const hosts = [...registries, ...(rules.allowHosts ?? [])];
    this.jail = new Jail({
      hosts,
      sockets: rules.allowSockets ?? false,
      tmp: join(this.#folder, "tmp"),
      java: privateJavaHome(this.#folder),
      trustd: needsTrustd(project, this.#folder),
    });
  }

  /** Whether commands of this run have ever been strictly confined. */
  static wereUsed({ confinement }: RunPaths): boolean {
    return existsSync(join(confinement, "registries"));
  }

  async fileGuard(area: Area, runs: string[]): Promise<FileGuard> {
    const configs = (await this.#cleanConfigs(area)).map(({ to }) => to);
    const rules = (): FileRules => {
      const files = this.#files.forWork(area, runs);
      return { ...files, denyRead: [...files.denyRead, ...configs] };
    };
    return fileGuard(rules, this.#options.report, join(this.#folder, "tmp"));
  }

  /** Runs one of our own Git steps on the real repository. */
  async step(
    shell: Shell,
    argv: readonly string[],
    options: CommandOptions,
    area: Area,
    rights: StepRights,
  ): Promise<CommandOutcome> {
    const files = this.#files.forStep(area, []);
    files.allowWrite.push(...rights.write.filter((path) => existsSync(path)));
    files.denyWrite.push(...rights.except.filter((path) => existsSync(path)));
    const { connections, sockets, ...outcome } = await this.jail.run(
      shell,
      argv,
      options,
      await this.#cell(files, area),
    );
    this.#refusals({ argv: [], cwd: options.cwd, output: "", failed: false, connections, sockets, files });
    return outcome;
  }

  /** Runs a hook. A file of the real Git directory among its arguments, such as the message, is one that it may edit. */
  async hook(shell: Shell, argv: readonly string[], options: CommandOptions, area: Area): Promise<CommandOutcome> {
    const loan = this.#loanFor(area, true);
    if (!loan) return this.work(shell, argv, options, area, []);
    const { repository } = loan;
    const copied = await loan.inTurn(async () => {
      await repository.lend();
      const words: string[] = [];
      for (const word of argv) words.push(await repository.handOver(word));
      return words;
    });
    // Git itself sets these for a hook in a worktree.
    const named = process.platform === "linux" ? {} : { GIT_DIR: repository.gitDir, GIT_WORK_TREE: area.top };
    const outcome = await this.work(shell, copied, { ...options, env: { ...options.env, ...named } }, area, [], loan);
    for (const word of argv) await loan.inTurn(() => repository.handBack(word));
    return outcome;
  }

  /** Runs a command that an agent can influence, and adds to its output what it was refused. */
  async work(
    shell: Shell,
    argv: readonly string[],
    options: CommandOptions,
    area: Area,
    runs: string[],
    loan: Loan | undefined = this.#loanFor(area, false),
  ): Promise<CommandOutcome> {
    const files = this.#files.forWork(area, runs);
    const left: Refusal[] = [];
    const seen: Pick<Jailed, "connections" | "sockets"> = { connections: [], sockets: [] };
    const start = async (onOutput: CommandOptions["onOutput"]): Promise<CommandOutcome> => {
      const cell = await this.#cell(files, area, loan?.repository);
      const { connections, sockets, ...outcome } = await this.jail.run(shell, argv, { ...options, onOutput }, cell);
      Object.assign(seen, { connections, sockets });
      return outcome;
    };
    return withRefusals(
      options,
      (onOutput) => loan?.use(() => start(onOutput), options.signal, left) ?? start(onOutput),
      ({ code }, output) => [
        ...this.#refusals({ argv, cwd: options.cwd, output, failed: code !== 0, files, ...seen }),
        ...left,
      ],
    );
  }

  #refusals(evidence: Omit<Parameters<typeof refusalsOf>[0], "withheld">): Refusal[] {
    const refusals = refusalsOf({ ...evidence, withheld: this.#withheld });
    for (const refusal of refusals) this.#options.report(refusal);
    return refusals;
  }

  async #cell(given: FileRules, area: Area, repository?: PrivateRepository): Promise<Cell> {
    const linux = process.platform === "linux";
    const configs = await this.#cleanConfigs(area);
    const files = linux ? given : { ...given, denyRead: [...given.denyRead, ...configs.map(({ to }) => to)] };
    if (!repository) return { files: forRuntime(files), mounts: configs, env: this.#env };
    const { gitDir, mounts } = repository;
    const { layout } = area;
    const fixed = mounts.map(({ to }) => to).filter((path) => contains(gitDir, path));
    // A `.git` folder shows the private repository.
    const denied = files.denyWrite.filter((path) => !(linux && path === layout?.dotGit && path === layout.gitDir));
    const rules = { ...files, allowWrite: [...files.allowWrite, gitDir], denyWrite: [...denied, ...fixed] };
    // The real Git directory may show at a second place.
    const again = mounts.flatMap((folder) =>
      configs.flatMap(({ from, to }) =>
        contains(folder.from, to) ? { from, to: join(folder.to, relative(folder.from, to)) } : [],
      ),
    );
    return { files: forRuntime(rules), mounts: [...configs, ...mounts, ...again], env: this.#env };
  }

  async #cleanConfigs({ layout }: Area): Promise<Mounts> {
    if (!layout) return [];
    const exec: Exec = (argv, options) => this.#options.shell.run(argv, options);
    const found = this.#configs.get(layout.common) ?? cleanConfigs(exec, layout, join(this.#folder, "configs"));
    this.#configs.set(layout.common, found);
    return found;
  }

  /** Without mounts, only a hook can be led to a private repository. Other commands then read the real one. */
  #loanFor(area: Area, forHook: boolean): Loan | undefined {
    const { layout } = area;
    if (!layout || (process.platform !== "linux" && !forHook)) return undefined;
    const { steps, shell, paths, report } = this.#options;
    const inside: Exec = async (argv, options) => {
      const cell = await this.#cell(this.#files.forWork(area, []), area, loan.repository);
      return this.jail.run(shell, argv, { ...options, timeoutMs: COLLECT_MS }, cell);
    };
    const key = Loan.folderFor(paths, layout, true);
    const outside: Exec = (argv, options) => steps.run(argv, options);
    const loan: Loan = this.#loans.get(key) ?? new Loan(paths, { layout, strict: true, outside, inside }, report);
    this.#loans.set(key, loan);
    return loan;
  }
}
