import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createGit, Transfer } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { keptRefs as keptRefsOf } from "../../base/paths.ts";
import { snapshotRef } from "../../workspace/worktree-plan.ts";
import { type RunVersion, readDisk, type SavedFile, type SavedRepository, type SavedWorktree } from "./checkpoints.ts";
import type { Query } from "./query.ts";
import { unpack } from "./repositories.ts";

// The names come from other machines. Without `..` and without links, none has a way out of its folder.
const KEPT = /^[\w-]+\/kept(?:\/(?!\.\.(?:\/|$))[^/]+)+$/;

export interface PulledBranch {
  branch: string;
  start: string;
  head: string;
  /** A ref with the files as the run left them, if those differ from `head`. */
  uncommitted?: string;
  /** The refs and folders with what the run took out of its worktree and kept aside, if it did. */
  kept?: string[];
  /** Of a `partial` run: the branches of the items that have commits and did not land. */
  others?: string[];
}

/**
 * Brings a run's branch, as of its latest checkpoint, into the repository at `cwd`. No checkout changes.
 * The folders that the run kept aside go into `keptDir`. With `children`, the branches of its child runs come too.
 */
export async function pullBranch(
  query: Query,
  row: RunVersion,
  { cwd, keptDir, children }: { cwd: string; keptDir: string; children: boolean },
): Promise<PulledBranch & { repository: string }> {
  const { id: runId } = row;
  const git = createGit();
  const transfer = new Transfer();
  const root = await git.findRoot(resolve(cwd));
  if (!root)
    throw new WorkflowError("no-repository", `${resolve(cwd)} is not in a Git repository; run this in a clone`);

  const versions: SavedRepository[] = [];
  const worktrees: Record<string, SavedWorktree> = {};
  const keptFiles = new Map<string, SavedFile>();
  for await (const changes of readDisk(query, runId, row.checkpoint)) {
    for (const [name, saved] of Object.entries(changes.worktrees)) if (saved) worktrees[name] = saved;
    for (const [name, file] of Object.entries(changes.files)) if (KEPT.test(name)) keptFiles.set(name, file);
    const { pack, lfs, ...saved } = changes.repositories[`${runId}/repository`] ?? {};
    if (!("bases" in saved)) continue;
    if (versions.length === 0) await transfer.fetch(root, saved.url as string, saved.bases);
    await unpack(transfer, root, { pack, lfs });
    versions.push(saved);
  }
  const { [`${runId}/worktree`]: worktree, ...ofChildren } = worktrees;
  const headOf = (branch: string | undefined): string | undefined => versions.at(-1)?.refs[`refs/heads/${branch}`];
  const head = headOf(worktree?.branch);
  if (!worktree || !head) {
    // Error nothing-to-pull: The queued run has no branch yet.
    throw new WorkflowError(
      "nothing-to-pull",
      `run ${runId} has no branch yet; wait for it with: workflows wait ${runId}`,
    );
  }

  const { branch, start, snapshot } = worktree;
  const local = await transfer.refs(root);
  const bring = async (name: string, commit: string): Promise<boolean> => {
    const ref = `refs/heads/${name}`;
    // A squash or a redo rewrites the branch. That may replace what an earlier pull brought, and nothing else.
    const pulledBefore = versions.some(({ refs }) => refs[ref] === local[ref]);
    return local[ref] === commit || transfer.moveBranch(root, name, commit, pulledBefore);
  };
  if (!(await bring(branch, head))) {
    const remedy = "switch away from it, rename it if you want to keep it, and pull again";
    throw new WorkflowError("branch-exists", `your ${branch} is checked out or has commits of its own; ${remedy}`);
  }
  const others: string[] = [];
  for (const child of children ? Object.values(ofChildren) : []) {
    const tip = headOf(child.branch);
    if (tip && tip !== child.start && (await bring(child.branch, tip))) others.push(child.branch);
  }
  const keptRefs = Object.entries(versions.at(-1)?.refs ?? {}).filter(([name]) => name.startsWith(keptRefsOf("")));
  if (keptRefs.length > 0) await transfer.setRefs(root, Object.fromEntries(keptRefs));
  const kept = [...keptRefs.map(([name]) => name), ...(await writeKept(keptFiles, keptDir))];
  const pulled = {
    repository: root,
    branch,
    start,
    head,
    ...(kept.length > 0 && { kept }),
    ...(others.length > 0 && { others }),
  };
  if (snapshot.tree === (await transfer.treeOf(root, head))) return pulled;
  await transfer.setRefs(root, { [snapshotRef(runId)]: snapshot.commit });
  return { ...pulled, uncommitted: snapshotRef(runId) };
}

/** Gives the folders that it wrote, one for the run and for each child that kept something. */
async function writeKept(files: ReadonlyMap<string, SavedFile>, keptDir: string): Promise<string[]> {
  const folders = new Set<string>();
  for (const [name, file] of files) {
    if (!file || "link" in file) continue;
    const path = join(keptDir, name);
    folders.add(join(keptDir, ...name.split("/", 2)));
    await mkdir("folder" in file ? path : dirname(path), { recursive: true, mode: 0o700 });
    if ("folder" in file) continue;
    // Git's objects are read-only, and an earlier pull may have written this one.
    await rm(path, { force: true });
    await writeFile(path, file.content, { encoding: "base64", mode: file.mode });
  }
  return [...folders];
}
