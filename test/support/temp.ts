import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const made = [];

/** A new folder with `files` in it, removed after the test file. Its path has a space, as users' paths do. */
export function tempDir(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "workflows test-")));
  made.push(dir);
  writeFiles(dir, files);
  return dir;
}

/** A file that starts with `#!` is made executable. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
}

export function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 }).trimEnd();
}

/** A repository with one commit on `main`. */
export function tempRepo(files = { "README.md": "# Sample\n" }) {
  const dir = tempDir(files);
  git(dir, "init", "--quiet");
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--message", "Start");
  return dir;
}

export function removeTempDirs() {
  for (const dir of made.splice(0)) rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
}
