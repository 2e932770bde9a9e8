import { committedAlready, copiedFiles, type Worktree } from "@workflows/git";
import { looksSecret } from "../base/secret-variable.ts";
import { inFiles } from "../base/secrets/sources.ts";
import type { Journal } from "../journal/journal.ts";

/** Reads both copies of each file, since an agent may have changed the one, and the user the other. */
export async function learnCopiedSecrets({ secrets }: Journal, { path, repository, start }: Worktree): Promise<void> {
  const files = await copiedFiles(path);
  const all = [...inFiles(path, files), ...inFiles(repository, files)];
  // A value such as the project's name is in the repository for all to see, and in many a commit message.
  const unsure = all.filter(({ name, value }) => !looksSecret(name, value));
  const open = new Set(await committedAlready(repository, start, unsure));
  secrets.add(all.filter((secret) => !open.has(secret)));
}
