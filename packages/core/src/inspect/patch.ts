import { GitError, openCheckout } from "@workflows/git";

const COMMIT = /^[0-9a-f]{7,64}$/;

/** The change between two commits, given by their ids. `undefined` when the repository or a commit is gone. */
export async function readPatch(repository: string, from: string, to: string): Promise<string | undefined> {
  if (!COMMIT.test(from) || !COMMIT.test(to)) return undefined;
  return openCheckout({ path: repository })
    .diff({ from, to })
    .catch((error: unknown) => {
      if (error instanceof GitError) return undefined;
      throw error;
    });
}
