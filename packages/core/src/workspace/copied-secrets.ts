import { copiedFiles, type Worktree } from "@workflows/git";
import { inFiles } from "../base/secrets/sources.ts";
import type { Journal } from "../journal/journal.ts";

/** Reads both copies of each file, since an agent may have changed the one, and the user the other. */
export async function learnCopiedSecrets({ secrets }: Journal, { path, repository }: Worktree): Promise<void> {
  const files = await copiedFiles(path);
  secrets.add([...inFiles(path, files), ...inFiles(repository, files)]);
}
