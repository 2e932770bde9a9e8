// Spares a run the installs and the checks whose result is known. An install that is kept has run in a checkout of its
// own, which is removed before anything uses the result. So no agent and no test can have touched it.
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { WorkflowError } from "../../base/errors.ts";
import type { RunPaths } from "../../base/paths.ts";
import type { Shell } from "../../base/shell.ts";
import type { Scope } from "../../engine/scope.ts";
import { type FreshCheckout, withFreshCheckout } from "../fresh-checkout.ts";
import { runGit } from "../run-git.ts";
import { askedBy } from "./asked.ts";
import { Cache, type Install, type Outside } from "./cache.ts";
import { capture, restore, watch } from "./capture.ts";
import { CheckSlots } from "./check-slots.ts";
import { type Files, keyOf, Machine, manifestsKey, sourcesKey } from "./keys.ts";
import { outsideOf, stampOf } from "./outside.ts";
import { waitFor } from "./wait.ts";

/** Where an attempt on the disk puts it. The test kits reuse nothing. */
export class Reusing {
  by?: Reuse;

  async close(): Promise<void> {
    this.by?.slots.close();
  }
}

export interface Wanted {
  scope: Scope;
  signal: AbortSignal;
  confine: boolean;
}

type Kept = Install & { folder: string };

const COPY = process.platform === "darwin" ? ["cp", "-ac"] : ["cp", "-a", "--reflink=auto"];

export class Reuse {
  readonly cache: Cache;
  readonly slots: CheckSlots;
  readonly #paths: RunPaths;
  readonly #shell: Shell;
  readonly #machine: Machine;

  /** `shell` is below the confinement. */
  constructor(paths: RunPaths, shell: Shell) {
    this.cache = new Cache(paths.runsDir);
    this.slots = new CheckSlots(this.cache);
    this.#paths = paths;
    this.#shell = shell;
    this.#machine = new Machine(shell, paths.runsDir);
  }

  /** What is remembered of the same command on the same files, prepared in the same way. */
  async pass<Result extends object>(
    wanted: Wanted,
    at: { repository: string; tree: string; dir: string },
    command: string,
  ): Promise<{ known?: Result; note(result: Result): Promise<void> }> {
    const { install, setup, testReport } = wanted.scope.execution.settings;
    const { files, machine } = await this.#about(wanted, at.repository, at.tree, [install, setup, command]);
    const key = keyOf(command, at.tree, at.dir, install, setup, testReport, wanted.confine, machine);
    const { outside, ...known } = this.cache.pass<{ outside?: Outside }>(key) ?? {};
    const holds = "code" in known && (!outside || outside.stamp === stampOf(outside.paths));
    const manifests = manifestsKey(files);
    const used = (): Kept | undefined =>
      this.cache.installs().find((one) => one.command === install && one.manifests === manifests);
    return {
      known: holds ? (known as Result) : undefined,
      note: (result) => this.cache.notePass(key, { ...result, outside: used()?.outside }),
    };
  }

  /** Gives `checkout` the result of the install. It gives the kept one that it used, unless none is of use. */
  async install<Exit extends { code: number }>(
    wanted: Wanted,
    checkout: FreshCheckout,
    run: (place: { top: string; cwd: string }) => Promise<Exit>,
  ): Promise<{ exit?: Exit; kept?: Kept }> {
    const { scope, signal, confine } = wanted;
    const { install: command = "" } = scope.execution.settings;
    const { repository, commit, path, cwd } = checkout;
    const { files, machine } = await this.#about(wanted, repository, commit, [command]);
    const dir = relative(path, cwd);
    const manifests = manifestsKey(files);
    const key = keyOf(command, dir, confine, machine, manifests, "with what is outside");
    const find = (): Kept | undefined =>
      this.cache.installs().find((one) => basename(one.folder).startsWith(key) && this.#fits(one, files, confine));

    let [kept, exit]: [Kept | undefined, Exit | undefined] = [find(), undefined];
    if (!kept) {
      const lock = await waitFor(wanted, "an install", () => this.cache.tryLock(`install-${key.slice(0, 2)}`));
      try {
        kept = find();
        if (!kept) {
          const folder = join(this.cache.folder("installs"), `${key}-${crypto.randomUUID().slice(0, 8)}`);
          kept = await withFreshCheckout(scope, commit, signal, async ({ path: top }) => {
            const before = await watch(top);
            exit = await run({ top, cwd: join(top, dir) });
            if (exit.code !== 0) return undefined;
            const captured = await capture(top, before, folder, this.#namesOf(top));
            const asked = await askedBy(command, top, captured.read ?? []);
            const made = { ...captured, command, manifests, asked, outside: await outsideOf(command, top, files) };
            return this.#keep(folder, { ...made, sources: sourcesKey(files, made) });
          });
        }
      } finally {
        lock?.release();
      }
    }
    if (!kept || kept.isUnusable) return { exit };
    this.cache.note(kept.folder, kept);
    await restore(kept.folder, kept, { top: path, names: this.#namesOf(path) }, async (from, to) => {
      const { code, stderr } = await this.#shell.run([...COPY, from, to], { cwd: path, signal });
      // Another command may have cleared the cache meanwhile.
      if (code !== 0 || !existsSync(join(kept.folder, "install.json")))
        throw new WorkflowError("cannot-write", `the install could not be copied to ${to}; resume the run\n${stderr}`);
    });
    return { exit, kept };
  }

  /** What an install left outside its checkout is lost with the run, if that was confined. */
  #fits(kept: Kept, files: Files, confine: boolean): boolean {
    const isLost = confine && kept.written.length === 0 && kept.names[1] !== this.#namesOf("")[1];
    return !isLost && kept.sources === sourcesKey(files, kept) && kept.outside.stamp === stampOf(kept.outside.paths);
  }

  async #keep(folder: string, install: Install): Promise<Kept> {
    // One that writes only outside its checkout may have undone the one before it.
    for (const other of install.written.length === 0 ? this.cache.installs() : [])
      if (other.command === install.command && other.written.length === 0) await this.cache.forget(other.folder);
    this.cache.note(folder, install);
    await this.cache.bound();
    return { ...install, folder };
  }

  /** The parts of paths that differ between checkouts. They have no character that a file would quote. */
  #namesOf(top: string): string[] {
    return [top, this.#paths.confinement].map((path) => relative(this.#paths.runsDir, path));
  }

  async #about(
    { scope: { execution }, signal }: Wanted,
    repository: string,
    commit: string,
    commands: (string | undefined)[],
  ): Promise<{ files: Files; machine: string }> {
    const git = runGit(execution.host.shell, signal, execution.settings);
    const files = await git.filesOf(repository, commit);
    return { files, machine: await this.#machine.keyFor(git, repository, files, commands) };
  }
}
