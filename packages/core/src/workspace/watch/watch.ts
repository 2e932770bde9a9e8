import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Exec, Lookout, type StashEntry, Trust, type Worktree } from "@workflows/git";
import type { Store } from "@workflows/store";
import { describeError } from "../../base/errors.ts";
import type { RunPaths } from "../../base/paths.ts";
import type { Shell } from "../../base/shell.ts";
import { isStoreFault } from "../../engine/call.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Watcher } from "../../engine/watcher.ts";
import type { CallRecord } from "../../journal/history.ts";
import { readEntries, saveEntries } from "../../journal/read.ts";
import { readSecrets } from "../../journal/secret-marks.ts";
import { keptFolder } from "../kept.ts";
import { changedFiles, checkoutNotices, type Drafts, readDrafts, type Sighting, sighting } from "./checkout.ts";
import { commandsOf } from "./commands.ts";
import { type Config, configNotices, hookNotices, withoutCredentials } from "./config.ts";
import type { Notice } from "./notice.ts";
import { stashNotices } from "./stash.ts";

interface Before {
  stash: StashEntry[];
  config: Config;
  checkout: Sighting;
}

/** What it keeps there is about this machine's repositories, so it does not travel with a queued run. */
export function watchFolder(runDir: string): string {
  return join(runDir, "watch");
}

/** Notices what an agent that is not confined does to the things that its worktree shares with the user. */
export class Watch implements Watcher {
  readonly #lookout: Lookout;
  readonly #folder: string;
  readonly #trust: Trust;
  readonly #store: Store;
  readonly #warn: (message: string) => void;

  constructor({ dir }: RunPaths, store: Store, shell: Shell, warn: (message: string) => void) {
    const exec: Exec = (argv, options) => shell.run(argv, options);
    this.#lookout = new Lookout(exec);
    this.#folder = watchFolder(dir);
    this.#trust = new Trust(this.#folder, exec);
    this.#store = store;
    this.#warn = warn;
  }

  gitShell(shell: Shell, call = 0): Shell {
    return {
      run: async (argv, options) => {
        const env = await this.#trust.environment(argv, options, (hooks) => this.#tell(call, hookNotices(hooks)));
        return shell.run(argv, { ...options, env });
      },
      child: () => this.gitShell(shell.child(), call),
      close: () => shell.close(),
    };
  }

  async aroundTurn<T>(scope: Scope, call: CallRecord, turn: () => Promise<T>): Promise<T> {
    const { worktree } = scope.workspace;
    if (!worktree) return turn();
    const file = join(this.#folder, `turn-${call.id}.json`);
    const start = await this.#trying(() => this.#begin(worktree, file));
    try {
      return await turn();
    } finally {
      if (start) await this.#trying(() => this.#compare(scope, call, worktree, start));
      rmSync(file, { force: true });
    }
  }

  /** Call it once the attempt's processes have ended. It never rejects. */
  async leave(): Promise<void> {
    // Without the note, the next attempt trusts no change, as after a kill.
    await this.#trust.leave().catch(() => {});
  }

  /** A turn that was killed is compared with the state from before the kill. */
  async #begin(worktree: Worktree, file: string): Promise<{ before: Before; drafts: Drafts }> {
    const { repository } = worktree;
    await this.#trust.take(worktree);
    const saved = existsSync(file) && readFileSync(file, "utf8");
    if (saved) return { before: JSON.parse(saved), drafts: new Map() };
    const before = { ...(await this.#shared(repository)), checkout: await this.#sight(repository) };
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(file, JSON.stringify(before));
    return { before, drafts: readDrafts(repository, before.checkout) };
  }

  async #compare(
    { id, runId, runDir, execution }: Scope,
    call: CallRecord,
    worktree: Worktree,
    { before, drafts }: { before: Before; drafts: Drafts },
  ): Promise<void> {
    const { repository: checkout, path } = worktree;
    const lookout = this.#lookout;
    this.#tell(id, hookNotices(await this.#trust.untrusted(path)));
    const { stash, config } = await this.#shared(checkout);
    this.#tell(id, configNotices(checkout, before.config, config));

    const commands = commandsOf(execution.journal, call.id, worktree);
    if (commands.length === 0 && JSON.stringify(stash) === JSON.stringify(before.stash)) return;
    const after = await this.#sight(checkout);
    const changed = changedFiles(before.checkout, after);
    const turnedUp = (files: string[]): boolean =>
      after.head !== before.checkout.head || files.some((file) => changed.some((one) => file.startsWith(one)));
    const ofStash = { lookout, worktree, runId, before: before.stash, after: stash, commands, turnedUp };
    this.#tell(id, await stashNotices(ofStash));

    const keepIn = (): string => keptFolder(runDir, `checkout-${call.id}`);
    const movedAt = await lookout.movedAt(checkout);
    this.#tell(id, checkoutNotices({ checkout, before: before.checkout, after, movedAt, commands, drafts, keepIn }));
  }

  async #shared(repository: string): Promise<Omit<Before, "checkout">> {
    const [stash, config] = await Promise.all([this.#lookout.stash(repository), this.#lookout.config(repository)]);
    return { stash, config: withoutCredentials(config) };
  }

  async #sight(checkout: string): Promise<Sighting> {
    return sighting(checkout, await this.#lookout.checkout(checkout));
  }

  /** The run is worth more than a look at its surroundings, which the user may be changing right now. */
  async #trying<T>(look: () => Promise<T>): Promise<T | undefined> {
    try {
      return await look();
    } catch (error) {
      if (isStoreFault(error)) throw error;
      const text = `a turn was not checked for changes to your stash, config and checkout: ${describeError(error).message}`;
      this.#tell(0, [{ key: "unchecked", text }]);
      return undefined;
    }
  }

  #tell(call: number, notices: Notice[]): void {
    for (const { key: change, text } of notices) {
      const key = hash("sha256", change).slice(0, 16);
      if (readEntries(this.#store, "notice").some(({ data }) => data.key === key)) continue;
      const data = { key, text: readSecrets(this.#store).mask(text) };
      saveEntries(this.#store, [{ type: "notice", call, data }]);
      this.#warn(data.text);
    }
  }
}
