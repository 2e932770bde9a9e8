// A repository that has one commit, what came before it, and nothing that came after.
import { appendFile, copyFile, cp, mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { exists, isGone, readText, remove, touch, unfinishedMarker } from "../base/files.ts";
import { commonDir, findGitDir } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { copyIncluded, literalRule } from "../worktrees/include.ts";
import { listSubmodules } from "../worktrees/submodules.ts";
import { lfsPath, lfsStore, pointerIds } from "./lfs.ts";

export interface Seal {
  /** The top level of a checkout that has the commit. */
  source: string;
  path: string;
  /** A full id. */
  commit: string;
}

const QUIET = { config: { ...BOOKKEEPING, "gc.auto": "0", "maintenance.auto": "false" } };
/** The source is the user's own, so it may download what it lacks. */
const FETCHING = { ...QUIET, env: { GIT_NO_LAZY_FETCH: "0" } };
const PROMISOR = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";
/** Who commits, and how files are checked out. */
const KEPT_SETTINGS = "^(user\\.(name|email)|filter\\.lfs\\..*|core\\.(autocrlf|eol|excludesfile))$";
const FETCH = ["fetch", "--quiet", "--update-shallow", "--no-write-fetch-head", "--no-recurse-submodules"];

export async function seal(run: Runner, { source, path, commit }: Seal): Promise<void> {
  if (!(await isGone(path))) return;
  await touch(unfinishedMarker(path));
  await remove(path);
  await mkdir(path);
  const format = await run.git(source, ["rev-parse", "--show-object-format"]);
  await run.git(path, ["init", "--quiet", "--template=", "--initial-branch=main", `--object-format=${format}`]);
  await copyHistory(run, { source, path, commit });
  const settings = await run.list(source, ["config", "-z", "--get-regexp", KEPT_SETTINGS], { allow: [1] });
  for (const [key = "", value = "true"] of [...settings.map((one) => one.split("\n")), ["commit.gpgSign", "false"]])
    await run.git(path, ["config", "--", key, value]);
  await copySurroundings(run, source, path);
  await copyLargeFiles(run, source, path, commit);
  await remove(unfinishedMarker(path));
}

/** A clone would link the source's packs, with all that they hold. A fetch gets what the commit reaches, and the tags on that. */
async function copyHistory(run: Runner, { source, path, commit }: Seal): Promise<void> {
  const isPartial = (await run.git(source, ["config", "--get-regexp", PROMISOR], { allow: [1] })) !== "";
  if (!isPartial && (await run.git(source, ["rev-parse", "--is-shallow-repository"])) === "false") {
    // A fetch would unpack every old version of every file to index it, which takes five times as long as the copy.
    const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(await commonDir(source), "objects")) };
    const pack = ["pack-objects", "--quiet", "--revs", "--delta-base-offset", ".git/objects/pack/pack"];
    await run.git(path, pack, { env, input: `${commit}\n` });
    await run.git(path, ["update-ref", "refs/heads/main", commit], QUIET);
  }
  // A partial clone would have to download its whole history, one file at a time.
  const depth = isPartial ? ["--depth=1"] : [];
  await run.git(path, [...FETCH, ...depth, "--update-head-ok", "--", source, `${commit}:refs/heads/main`], FETCHING);
}

/** Brings a later commit in, on no branch. */
export async function fetchInto(run: Runner, { source, path, commit }: Seal): Promise<void> {
  await run.git(path, [...FETCH, "--no-tags", "--", source, commit], FETCHING);
  await copyLargeFiles(run, source, path, commit);
}

/** What a worktree takes from its checkout besides the commit: the ignore rules, the included files and the submodules. */
async function copySurroundings(run: Runner, source: string, path: string): Promise<void> {
  const exclude = join(path, ".git/info/exclude");
  await touch(exclude);
  await appendFile(exclude, `${(await readText(join(await commonDir(source), "info/exclude"))) ?? ""}\n`);
  await copyIncluded(run, { repository: source, path }, (files) =>
    appendFile(exclude, files.map((file) => `${literalRule(file)}\n`).join("")),
  );
  const list = join(source, ".worktreeinclude");
  if (await exists(list)) await cp(list, join(path, ".worktreeinclude"), { dereference: true });
  for (const submodule of await listSubmodules(run, source)) {
    const [from, to] = [join(source, submodule.path), join(path, submodule.path)];
    if (!(await findGitDir(from)) || (await exists(to))) continue;
    await mkdir(dirname(to), { recursive: true });
    await symlink(from, to);
  }
}

async function copyLargeFiles(run: Runner, source: string, path: string, commit: string): Promise<void> {
  const store = await lfsStore(run, source);
  if (!(await exists(store))) return;
  const args = ["grep", "-I", "-h", "--no-color", "--no-line-number", "--no-column", "-e", "^oid sha256:", commit];
  const own = await lfsStore(run, path);
  for (const id of pointerIds(await run.git(source, args, { allow: [1] }))) {
    if (own === store || !(await exists(lfsPath(store, id)))) continue;
    await mkdir(dirname(lfsPath(own, id)), { recursive: true });
    await copyFile(lfsPath(store, id), lfsPath(own, id));
  }
}
