import { join } from "node:path";
import { type GitLayout, type LeftBehind, PrivateRepository, type PrivateRepositoryOptions } from "@workflows/git";
import { describeError } from "../../base/errors.ts";
import { hash } from "../../base/on-demand.ts";
import { keptRefs, type RunPaths } from "../../base/paths.ts";
import { destination } from "../../base/real-path.ts";
import { type Refusal, refusedRefs } from "./refusals.ts";

/** A private repository, with the queue of its calls. */
export class Loan {
  readonly repository: PrivateRepository;
  readonly #strict: boolean;
  readonly #report: (refusal: Refusal) => void;
  #last: Promise<unknown> = Promise.resolve();
  #users = 0;

  /** It holds absolute paths, so a run or a repository that was moved gets a new folder. */
  static folderFor({ confinement }: RunPaths, { gitDir, top }: GitLayout, strict: boolean): string {
    const folder = destination(confinement);
    return join(folder, `${strict ? "" : "agents-"}${hash("sha256", folder + gitDir + top).slice(0, 12)}`);
  }

  constructor(
    paths: RunPaths,
    options: Omit<PrivateRepositoryOptions, "folder" | "keepIn">,
    report: (refusal: Refusal) => void,
  ) {
    const folder = Loan.folderFor(paths, options.layout, options.strict);
    this.repository = new PrivateRepository({ ...options, folder, keepIn: keptRefs(paths.runId) });
    this.#strict = options.strict;
    this.#report = report;
  }

  inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#last.then(action);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Lends it for the length of `action`, and then takes over the work. `left` gets what stays private. */
  async use<T>(action: () => Promise<T>, signal?: AbortSignal, left: Refusal[] = []): Promise<T> {
    const { repository } = this;
    await this.inTurn(async () => {
      await repository.lend();
      if (this.#users === 0) await repository.refreshRefs();
      if (this.#users === 0 && !this.#strict) await repository.link(true);
      this.#users++;
    });
    try {
      return await action();
    } finally {
      left.push(...(await this.#taking(() => this.#giveBack(signal?.aborted ?? false), signal)));
    }
  }

  async reclaim(): Promise<void> {
    await this.#taking(() => this.repository.reclaim());
  }

  /** What an interrupted command did is collected later. */
  async #giveBack(interrupted: boolean): Promise<LeftBehind[]> {
    const { repository } = this;
    const last = --this.#users === 0;
    try {
      if (interrupted) return [];
      if (last) await repository.unlock();
      return await repository.collect();
    } finally {
      if (last && !this.#strict) await repository.link(false);
    }
  }

  async #taking(take: () => Promise<LeftBehind[]>, signal?: AbortSignal): Promise<Refusal[]> {
    const refusals = await this.inTurn(take).then(refusedRefs, async (error: unknown) => {
      if (signal?.aborted) return [];
      await this.inTurn(() => this.repository.discard());
      const remedy = "the files are kept, and Git starts again from the last commit that was taken over";
      return [{ what: `to take over the command's work in Git (${describeError(error).message})`, remedy }];
    });
    for (const refusal of refusals) this.#report(refusal);
    return refusals;
  }
}
