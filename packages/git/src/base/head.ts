import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readText } from "./files.ts";
import { commonDir, findGitDir } from "./records.ts";

export const FULL_ID: RegExp = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/**
 * Where the checkout at `path` stands, if its files say so plainly: HEAD holds a commit, and `ref` is empty, or it names a
 * branch whose own file holds one. A run asks this far more often than anything else.
 */
export async function plainHead(path: string): Promise<{ ref: string; id: string } | undefined> {
  const gitDir = await findGitDir(path);
  const head = (gitDir && (await readText(join(gitDir, "HEAD")))) ?? "";
  // With `core.preferSymlinkRefs`, HEAD is a link to the file of its branch.
  if (gitDir && FULL_ID.test(head)) return lstatSync(join(gitDir, "HEAD")).isFile() ? { ref: "", id: head } : undefined;
  const ref = /^ref: (refs\/heads\/(?:(?!\.\.).)+)$/.exec(head)?.[1];
  const id = ref && (await readText(join(await commonDir(path), ref)));
  return ref && id && FULL_ID.test(id) ? { ref, id } : undefined;
}
