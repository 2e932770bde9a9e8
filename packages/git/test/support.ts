import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, vi } from "vitest";
import { git, tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { defaultExec } from "../src/base/exec.ts";
import { createGit } from "../src/index.ts";

export { git, tempDir, tempRepo, writeFiles };
export const api = createGit();

afterEach(() => vi.unstubAllEnvs());

export function planned(repository = tempRepo(), branch = "ship/run") {
  return { repository, path: join(tempDir(), "worktree"), branch, start: git(repository, "rev-parse", "HEAD") };
}

export async function added(repository?, branch?) {
  const worktree = planned(repository, branch);
  await api.addWorktree(worktree);
  return worktree;
}

export function commit(dir, files) {
  writeFiles(dir, files);
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--message", "Change");
  return git(dir, "rev-parse", "HEAD");
}

export const read = (...parts) => readFileSync(join(...parts), "utf8");
export const branches = (repository) => git(repository, "branch", "--format=%(refname:lstrip=2)").split("\n");

/** The mode and content of every file outside `.git`. */
export function files(dir) {
  const entries = readdirSync(dir, { recursive: true }).filter((name) => !/(^|\/)\.git(\/|$)/.test(name));
  return Object.fromEntries(
    entries.flatMap((name) => {
      const stats = lstatSync(join(dir, name));
      if (stats.isDirectory()) return [];
      return [[name, stats.isFile() ? `${stats.mode & 0o100} ${read(dir, name)}` : readlinkSync(join(dir, name))]];
    }),
  );
}

/** All that must not change in the user's checkout. */
export function checkoutState(repository) {
  const hash = (name) =>
    createHash("sha1")
      .update(readFileSync(join(repository, ".git", name)))
      .digest("hex");
  return {
    files: files(repository),
    index: hash("index"),
    head: hash("HEAD"),
    config: read(repository, ".git/config"),
  };
}

/** An API that records its commands, and fails in place of the one numbered `stopAt`, from 0. */
export function watched(stopAt = -1) {
  const commands = [];
  const exec = async (argv, options) => {
    if (commands.push(argv) - 1 === stopAt) throw new Error("stopped");
    return defaultExec(argv, options);
  };
  return { api: createGit({ exec }), commands };
}

export function withSubmodule(repository, source, path) {
  git(repository, "-c", "protocol.file.allow=always", "submodule", "add", "--quiet", source, path);
  git(repository, "commit", "--quiet", "--message", "Add a submodule");
  return repository;
}
