import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PrivateRepository, type StepRights } from "@workflows/git";
import type { ConfineRules, FileGuard } from "../../base/confinement.ts";
import { describeError } from "../../base/errors.ts";
import type { RunPaths } from "../../base/paths.ts";
import { contains, destination } from "../../base/real-path.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../../base/shell.ts";
import { type Area, type FileRules, forRuntime, RunFiles } from "./file-rules.ts";
import { type Cell, Jail } from "./jail.ts";
import { privateJavaHome } from "./java.ts";
import { fileGuard, noteOf, type Refusal, refusalsOf, refusedRefs } from "./refusals.ts";
import { registryHosts } from "./registries.ts";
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

/** A private repository, with the queue of its calls and the number of commands that use it. */
interface Loan {
  repository: PrivateRepository;
  last: Promise<unknown>;
  users: number;
}

const SCANNED_CHARS = 32_000;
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
    this.jail = new Jail({ hosts, sockets: rules.allowSockets ?? false, java: privateJavaHome(this.#folder) });
  }

  fileGuard(area: Area, runs: string[]): FileGuard {
    return fileGuard(() => this.#files.forWork(area, runs), this.#options.report, this.#env.TMPDIR as string);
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
    const { refused, ...outcome } = await this.jail.run(shell, argv, options, {
      files: forRuntime(files),
      env: this.#env,
    });
    this.#refusals({ argv: [], cwd: options.cwd, output: "", failed: false, connections: refused, files });
    return outcome;
  }

  /** Runs a hook. A file of the real Git directory among its arguments, such as the message, is one that it may edit. */
  async hook(shell: Shell, argv: readonly string[], options: CommandOptions, area: Area): Promise<CommandOutcome> {
    const loan = this.#loanFor(area, true);
    if (!loan) return this.work(shell, argv, options, area, []);
    const { repository } = loan;
    const copied = await inTurn(loan, async () => {
      await repository.lend();
      const words: string[] = [];
      for (const word of argv) words.push(await repository.handOver(word));
      return words;
    });
    // Git itself sets these for a hook in a worktree.
    const named = process.platform === "linux" ? {} : { GIT_DIR: repository.gitDir, GIT_WORK_TREE: area.top };
    const outcome = await this.work(shell, copied, { ...options, env: { ...options.env, ...named } }, area, [], loan);
    for (const word of argv) await inTurn(loan, () => repository.handBack(word));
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
    const { onOutput, cwd } = options;
    let streamed = "";
    const listen = (chunk: Buffer): void => {
      streamed = (streamed + chunk.subarray(-SCANNED_CHARS).toString()).slice(-SCANNED_CHARS);
      onOutput?.(chunk);
    };
    if (loan) await inTurn(loan, () => loan.repository.lend());
    const files = this.#files.forWork(area, runs);
    const cell = this.#cell(files, area, loan?.repository);
    const dropped: Refusal[] = [];
    let ended: CommandOutcome & { refused: string[] };
    if (loan) loan.users++;
    try {
      ended = await this.jail.run(shell, argv, { ...options, onOutput: onOutput && listen }, cell);
    } finally {
      if (loan) dropped.push(...(await this.#giveBack(loan, options.signal)));
    }
    const { refused: connections, ...outcome } = ended;
    const output = [streamed, outcome.stdout, outcome.stderr].map((text) => text.slice(-SCANNED_CHARS)).join("\n");
    const note = noteOf([
      ...this.#refusals({ argv, cwd, output, failed: outcome.code !== 0, connections, files }),
      ...dropped,
    ]);
    if (note) onOutput?.(Buffer.from(`\n${note}`));
    return note && !onOutput ? { ...outcome, stderr: outcome.stderr.replace(/(?<=[^\n])$/, "\n") + note } : outcome;
  }

  #refusals(evidence: Omit<Parameters<typeof refusalsOf>[0], "withheld">): Refusal[] {
    const refusals = refusalsOf({ ...evidence, withheld: this.#withheld });
    for (const refusal of refusals) this.#options.report(refusal);
    return refusals;
  }

  async #giveBack(loan: Loan, signal: AbortSignal | undefined): Promise<Refusal[]> {
    const { repository } = loan;
    loan.users--;
    // What an interrupted command did is collected after the resume.
    if (signal?.aborted) return [];
    const refusals = await inTurn(loan, async () => {
      if (loan.users === 0) await repository.unlock();
      return refusedRefs(await repository.collect());
    }).catch(async (error: unknown) => {
      if (signal?.aborted) return [];
      await inTurn(loan, () => repository.discard());
      const remedy = "the files are kept, and Git starts again from the last commit that was taken over";
      return [{ what: `to take over the command's work in Git (${describeError(error).message})`, remedy }];
    });
    for (const refusal of refusals) this.#options.report(refusal);
    return refusals;
  }

  #cell(files: FileRules, { layout }: Area, repository: PrivateRepository | undefined): Cell {
    if (!repository) return { files: forRuntime(files), env: this.#env };
    const { gitDir, mounts } = repository;
    const linux = process.platform === "linux";
    const fixed = mounts.map(({ to }) => to).filter((path) => contains(gitDir, path));
    // A `.git` folder shows the private repository.
    const denied = files.denyWrite.filter((path) => !(linux && path === layout?.dotGit && path === layout.gitDir));
    const rules = { ...files, allowWrite: [...files.allowWrite, gitDir], denyWrite: [...denied, ...fixed] };
    return { files: forRuntime(rules), mounts, env: this.#env };
  }

  /** Without mounts, only a hook can be led to a private repository. Other commands then read the real one. */
  #loanFor(area: Area, forHook: boolean): Loan | undefined {
    const { layout } = area;
    if (!layout || (process.platform !== "linux" && !forHook)) return undefined;
    const { steps, shell } = this.#options;
    // It holds absolute paths, so a run or a repository that was moved gets a new one.
    const folder = join(this.#folder, hash("sha256", this.#folder + layout.gitDir + layout.top).slice(0, 12));
    const known = this.#loans.get(folder);
    if (known) return known;
    const repository: PrivateRepository = new PrivateRepository({
      layout,
      folder,
      outside: (argv, options) => steps.run(argv, options),
      inside: (argv, options) => {
        const cell = this.#cell(this.#files.forWork(area, []), area, repository);
        return this.jail.run(shell, argv, { ...options, timeoutMs: COLLECT_MS }, cell);
      },
    });
    const loan = { repository, last: Promise.resolve(), users: 0 };
    this.#loans.set(folder, loan);
    return loan;
  }
}

function inTurn<T>(loan: Loan, action: () => Promise<T>): Promise<T> {
  const result = loan.last.then(action);
  loan.last = result.catch(() => {});
  return result;
}
