import { join, resolve } from "node:path";
import type { Runner } from "../base/runner.ts";

/** The folder in which Git LFS keeps the contents that the repository's pointers stand for. */
export async function lfsStore(run: Runner, repository: string): Promise<string> {
  const folder = await run.git(repository, ["config", "--default=lfs", "lfs.storage"]);
  return resolve(repository, await run.git(repository, ["rev-parse", "--git-common-dir"]), folder, "objects");
}

export function lfsPath(store: string, id: string): string {
  return join(store, id.slice(0, 2), id.slice(2, 4), id);
}

export function pointerIds(text: string): string[] {
  return [...new Set(text.match(/(?<=^oid sha256:)[0-9a-f]{64}$/gm))];
}
