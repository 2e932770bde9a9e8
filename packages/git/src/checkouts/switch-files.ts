// Git updates the files of a checkout one by one, and its index last. A kill in between leaves what looks like the
// user's own edits, so a note says what was under way, and whoever comes next takes it back.
import { lstat, readFile, readlink, rm, writeFile } from "node:fs/promises";
import { uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { complaint, GitError } from "../base/errors.ts";
import { ifPresent, readText } from "../base/files.ts";
import { requireGitDir } from "../base/records.ts";
import { changedPaths } from "./in-the-way.ts";
import { type Place, quietly } from "./place.ts";

/** Holds the id of the process that is at it. */
const CLAIM = "workflows-switching";
/** Holds the two commits. */
const NOTE = "workflows-switch";
/** Git locks the index as soon as it starts, so a lock that is this close to the note is that of our Git. */
const OURS_WITHIN_MS = 5000;
const PATIENCE_MS = 10 * 60_000;

/** Runs `action` while no other of our processes changes the checkout, with any unfinished switch undone before and after. */
export async function whileSwitching<T>(checkout: Place, action: () => Promise<T>): Promise<T> {
  const gitDir = await requireGitDir(checkout.path);
  const claim = join(gitDir, CLAIM);
  for (const began = Date.now(); !(await take(claim)); await sleep(50)) {
    if (Date.now() - began < PATIENCE_MS) continue;
    const problem = `process ${await readText(claim)} has been updating the files of ${checkout.path} for ten minutes`;
    throw new GitError("git-timeout", `${problem}; let it finish or end it, and then resume`);
  }
  try {
    await undoUnfinished(checkout, gitDir);
    const result = await action();
    await undoUnfinished(checkout, gitDir);
    return result;
  } finally {
    await rm(claim, { force: true });
  }
}

/** The step that `git merge --ff-only` takes before it moves the branch. Gives why it failed, if it did. */
export async function switchFiles({ run, path }: Place, from: string, to: string): Promise<string | undefined> {
  const gitDir = await requireGitDir(path);
  // A file that was only touched would count as changed.
  await run.attempt(path, ["update-index", "-q", "--refresh"], { config: BOOKKEEPING });
  const args = ["read-tree", "-m", "-u", from, to];
  const tried = await run.attempt(path, [...args, "--dry-run"], { config: BOOKKEEPING });
  if (tried.code === 0) await writeFile(join(gitDir, NOTE), `${from} ${to}`, { flush: true });
  const outcome = tried.code === 0 ? await run.attempt(path, args, { config: BOOKKEEPING }) : tried;
  return outcome.code === 0 ? undefined : `the files of ${path} cannot be updated: ${complaint(outcome)}`;
}

async function take(claim: string): Promise<boolean> {
  try {
    await writeFile(claim, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const [pid, age] = [Number(await readText(claim)), Date.now() - ((await ifPresent(lstat(claim)))?.mtimeMs ?? NaN)];
  // After a restart, another process may have that id. A claim without one is being written, or was when its process died.
  if (age > uptime() * 1000 || (pid ? !isAlive(pid) : age > OURS_WITHIN_MS)) await rm(claim, { force: true });
  return false;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A file that somebody has edited since stays as it is. */
async function undoUnfinished(checkout: Place, gitDir: string): Promise<void> {
  const [note, lock] = [join(gitDir, NOTE), join(gitDir, "index.lock")];
  const [from, to] = (await readText(note))?.split(" ") ?? [];
  if (from && to && (await checkout.run.resolve(checkout.path, ["HEAD"]))[0] === from) {
    const lockedAfter = ((await ifPresent(lstat(lock)))?.birthtimeMs ?? NaN) - (await lstat(note)).mtimeMs;
    if (Math.abs(lockedAfter) < OURS_WITHIN_MS) await rm(lock);

    const [added, older]: [string[], string[]] = [[], []];
    for (const [path, wanted] of await changedPaths(checkout, from, to)) {
      if (await isOnItsWay(checkout, path, wanted)) (wanted.added ? added : older).push(path);
    }
    const input = (paths: string[]): string => paths.map((path) => `${path}\0`).join("");
    await quietly(checkout, ["update-index", "-z", "--force-remove", "--stdin"], { input: input(added) });
    for (const path of added) await ifPresent(rm(join(checkout.path, path)).catch(unlessFolder));
    const restore = ["checkout", "--quiet", from, "--pathspec-from-file=-", "--pathspec-file-nul"];
    if (older.length > 0) await quietly(checkout, restore, { input: input(older.map((one) => `:(literal)${one}`)) });
  }
  await rm(note, { force: true });
}

function unlessFolder(error: NodeJS.ErrnoException): void {
  if (error.code !== "ERR_FS_EISDIR") throw error;
}

/** Whether a path is gone, or holds its new version or the start of that. */
async function isOnItsWay(checkout: Place, path: string, { mode, id }: { mode: string; id: string }): Promise<boolean> {
  const place = join(checkout.path, path);
  const stats = await ifPresent(lstat(place));
  if (!stats || stats.isDirectory()) return true;
  if (!/^1[02]0/.test(mode)) return false;
  if (stats.isSymbolicLink()) return (await readlink(place)) === (await quietly(checkout, ["cat-file", "blob", id]));
  if ((await quietly(checkout, ["hash-object", "--", path])) === id) return true;
  const { stdout } = await checkout.run.attempt(checkout.path, ["cat-file", "blob", id]);
  return stdout.startsWith((await readFile(place, "utf8")).replace(/\uFFFD$/, ""));
}
