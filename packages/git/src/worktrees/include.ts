import { appendFile, cp, mkdir, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { exists, ifPresent, lineage, readText, remove } from "../base/files.ts";
import { commonDir, requireGitDir, type Worktree } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";

/** The files from which Pi takes a project's instructions. */
const INSTRUCTIONS = /^(AGENTS(\.override)?|CLAUDE)\.(md|MD)$/;

/**
 * Copies from the checkout the ignored files that `.worktreeinclude` names, and the ignored instructions for agents. A
 * file that is there already stays. `ignore` makes Git ignore these paths at `path`.
 */
export async function copyIncluded(
  run: Runner,
  { repository, path }: Pick<Worktree, "repository" | "path">,
  ignore = (paths: string[]): Promise<void> => exclude(repository, paths),
): Promise<{ copied: string[]; warnings: string[] }> {
  const listed = await listedFiles(run, repository);
  const instructions = new Set(await ignoredInstructions(run, repository));
  const named = [...new Set([...listed, ...instructions])];
  if (named.length === 0) return { copied: [], warnings: [] };

  const ignored = await findIgnored(run, repository, [...new Set(named.flatMap(lineage))]);
  const tracked = new Set(await run.list(path, ["ls-files", "-z"]));
  const occupied = new Set([...tracked].flatMap(lineage));
  const warnings: string[] = [];
  const skip = (file: string, reason: string): false => {
    if (listed.has(file)) warnings.push(`.worktreeinclude: did not copy ${JSON.stringify(file)}, because ${reason}`);
    return false;
  };

  const wanted = named.filter((file) => {
    if (file.endsWith("/")) return skip(file, "it is a Git repository");
    if (!ignored.has(file)) return skip(file, "Git does not ignore it; add it to .gitignore");
    const clashes = occupied.has(file) || lineage(file).some((part) => tracked.has(part));
    return !clashes || skip(file, "the base commit tracks that path");
  });
  // One rule for a whole ignored folder keeps the rules few, since Git tries each of them on every file.
  const rootOf = (file: string): string =>
    lineage(file).find((part) => ignored.has(part) && !occupied.has(part)) ?? file;
  // The user did not ask for the instructions, so they get a rule only where the worktree's own are not enough.
  const covered = await findIgnored(
    run,
    path,
    wanted.filter((file) => !listed.has(file)),
  );
  await ignore([...new Set(wanted.filter((file) => !covered.has(file)).map(rootOf))]);
  const safe = await findIgnored(run, path, wanted);
  const copied = wanted.filter(
    (file) => safe.has(file) || skip(file, "a .gitignore of the base commit would let it be committed"),
  );

  await writeFile(copiedList(await requireGitDir(path)), copied.map((file) => `${file}\0`).join(""));
  // Each file arrives whole, from outside the worktree, so a kill leaves nothing to mistake for a copy or to commit.
  const staging = copyInProgress(path);
  await remove(staging);
  for (const file of copied) {
    const target = join(path, file);
    if (await exists(target)) continue;
    await mkdir(dirname(target), { recursive: true });
    // Instructions are often a link to a file that the worktree cannot reach by the same path.
    await cp(
      join(repository, file),
      staging,
      instructions.has(file) ? { dereference: true } : { verbatimSymlinks: true },
    );
    await rename(staging, target);
  }
  return { copied, warnings };
}

export async function listedFiles(run: Runner, repository: string): Promise<Set<string>> {
  const list = resolve(repository, ".worktreeinclude");
  if (!(await exists(list))) return new Set();
  return new Set(await run.list(repository, ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${list}`]));
}

/** Those inside a folder that is ignored as a whole, such as `node_modules`, are somebody else's. */
async function ignoredInstructions(run: Runner, repository: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const found: string[] = [];
  for (const file of await run.list(repository, args)) {
    if (INSTRUCTIONS.test(basename(file)) && (await ifPresent(stat(join(repository, file))))?.isFile())
      found.push(file);
  }
  return found;
}

/** Ignore rules do not stop `git add --force`, so whoever commits unstages these paths. Each ends in NUL. */
export function copiedList(gitDir: string): string {
  return join(gitDir, "copied-files");
}

export function copyInProgress(worktreePath: string): string {
  return `${resolve(worktreePath)}.copying`;
}

export async function findIgnored(run: Runner, cwd: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // The `./` keeps a name that starts with a colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join("");
  const found = await run.list(cwd, ["check-ignore", "--no-index", "-z", "--stdin"], { input, allow: [1] });
  return new Set(found.map((path) => path.slice(2)));
}

/**
 * The worktree's .gitignore may be older than the checkout's, and an agent may rewrite it. Git has no exclude file for
 * one worktree, so the rules go in the shared one. They name only paths that the checkout ignores already.
 */
async function exclude(repository: string, paths: string[]): Promise<void> {
  const file = join(await commonDir(repository), "info", "exclude");
  const present = new Set((await readText(file))?.split(/\r?\n/));
  const rules = paths.map(literalRule).filter((rule) => !present.has(rule));
  if (rules.length === 0) return;
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, `\n# Copied into worktrees by .worktreeinclude\n${rules.join("\n")}\n`);
}

export function literalRule(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`;
}
