import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Git, Transfer } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { hash } from "../../base/on-demand.ts";
import type { DiskChanges, NewObjects, SavedRepository } from "./checkpoints.ts";

/** What a run's worktrees need of one repository. */
export interface RepositoryUse {
  /** The start commit, if the repository is a clone in a run directory. */
  clonedAt?: string;
  /** What it was made from, if it is sealed. */
  source?: string;
  /** The start commits of the worktrees. */
  starts: string[];
  /** Their branches and snapshots. */
  refs: string[];
}

/** The commits and refs that a run adds to its repositories. A name is a path, relative to the runs directory. */
export class Repositories {
  readonly #git: Git;
  readonly #transfer: Transfer;
  readonly #runsDir: string;
  readonly #saved = new Map<string, SavedRepository>();
  /** The refs that came with each clone. */
  readonly #cloned = new Map<string, Record<string, string>>();

  constructor(git: Git, transfer: Transfer, runsDir: string) {
    this.#git = git;
    this.#transfer = transfer;
    this.#runsDir = runsDir;
  }

  /** `undefined` when nothing differs from what was remembered. `count` gets the size of each file before it is read. */
  async changes(
    name: string,
    use: RepositoryUse,
    count: (bytes: number, name: string) => void,
  ): Promise<DiskChanges["repositories"][string] | undefined> {
    const path = resolve(this.#runsDir, name);
    const all = await this.#transfer.refs(path);
    let before = this.#saved.get(name);
    if (!before) {
      const url = use.clonedAt && (await this.#transfer.remoteUrl(path));
      if (url) this.#cloned.set(name, all);
      const origin = url ? { url } : use.source && { source: use.source };
      before = { ...origin, bases: use.clonedAt ? [use.clonedAt] : use.starts, refs: {} };
    }
    // A repository that is not the run's own clone has other people's branches too.
    const cloned = this.#cloned.get(name) ?? all;
    const ours = ([ref, id]: [string, string]): boolean =>
      use.refs.includes(ref) || ref in before.refs || cloned[ref] !== id;
    const refs = Object.fromEntries(Object.entries(all).filter(ours));
    if (this.#saved.has(name) && isDeepStrictEqual(refs, before.refs)) return undefined;

    const known = [...before.bases, ...Object.values(before.refs)];
    const pack = await withScratch(async (file) => {
      await this.#transfer.pack(path, file, Object.values(refs), known);
      count((await stat(file)).size, "new files in the worktree");
      return readFile(file, "base64");
    });
    const lfs: string[] = [];
    for (const file of await this.#transfer.lfsFiles(path, Object.values(refs), known)) {
      count((await stat(file)).size, "new files of Git LFS");
      lfs.push(await readFile(file, "base64"));
    }
    return { ...before, refs, pack, ...(lfs.length > 0 && { lfs }) };
  }

  remember(changes: DiskChanges["repositories"]): void {
    for (const [name, { pack: _pack, lfs: _lfs, ...saved }] of Object.entries(changes)) this.#saved.set(name, saved);
  }

  /** Brings in the objects of one checkpoint. The refs wait for `finish`. */
  async apply(changes: DiskChanges["repositories"]): Promise<void> {
    for (const [name, { pack, lfs, ...saved }] of Object.entries(changes)) {
      const path = resolve(this.#runsDir, name);
      if (!this.#saved.has(name)) await this.#obtain(name, path, saved);
      await unpack(this.#transfer, path, { pack, lfs });
      // An agent may have turned LFS on in its clone alone. Without it, the files would come back as pointers.
      if (lfs && saved.url) await this.#transfer.useLfs(path);
    }
    this.remember(changes);
  }

  async finish(): Promise<void> {
    for (const [name, { refs }] of this.#saved) await this.#transfer.setRefs(resolve(this.#runsDir, name), refs);
  }

  async #obtain(name: string, path: string, { url, source, bases }: SavedRepository): Promise<void> {
    if (url) {
      await this.#transfer.clone(url, path, join(this.#runsDir, ".cache", hash("sha256", url).slice(0, 24)));
      await this.#transfer.fetch(path, url, bases);
      this.#cloned.set(name, await this.#transfer.refs(path));
    } else if (source) {
      await this.#git.seal({ source: resolve(this.#runsDir, source), path, commit: bases[0] as string });
    } else if (!existsSync(path)) {
      const message = `a child run works in the repository ${path}, which this worker lacks; put it on every worker`;
      throw new WorkflowError("repository-missing", message);
    }
  }
}

export async function unpack(transfer: Transfer, repository: string, { pack, lfs = [] }: NewObjects): Promise<void> {
  for (const content of lfs) await transfer.addLfsFile(repository, Buffer.from(content, "base64"));
  if (!pack) return;
  await withScratch(async (file) => {
    await writeFile(file, pack, "base64");
    await transfer.unpack(repository, file);
  });
}

async function withScratch<T>(action: (file: string) => Promise<T>): Promise<T> {
  const dir = await mkdtemp(join(tmpdir(), "workflows-"));
  try {
    return await action(join(dir, "pack"));
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
