import type { Outcome } from "./exec.ts";

export type GitErrorCode =
  | "bad-name"
  | "branch-exists"
  | "branch-switched"
  | "clone-failed"
  | "gh-missing"
  | "git-failed"
  // Error git-missing: Git is not on the `PATH`.
  | "git-missing"
  | "git-timeout"
  | "git-too-old"
  | "no-commits"
  | "no-identity"
  | "path-taken"
  | "repository-missing"
  | "snapshot-missing"
  | "unknown-base"
  | "unsafe-repository"
  | "worktree-failed"
  | "worktree-missing";

export class GitError extends Error {
  override readonly name: string = "GitError";
  readonly code: GitErrorCode;

  constructor(code: GitErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export class WorktreeMissingError extends GitError {
  override readonly name = "WorktreeMissingError";
  /** The shell command that ends the message. */
  readonly remedy: string;

  constructor(path: string, problem: string, remedy: string) {
    // Error worktree-missing: The worktree is no longer linked to its repository.
    super("worktree-missing", `cannot resume: the worktree ${path} ${problem}\nrestore its commits with: ${remedy}`);
    this.remedy = remedy;
  }
}

/** A command that a POSIX shell splits into exactly these words. */
export function shellCommand(...words: string[]): string {
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** The end of what a failed program said, on one line. */
export function complaint({ code, stdout, stderr }: Outcome): string {
  const lines = (/failed to push some refs/.test(stderr) ? stdout + stderr : stderr.trim() || stdout)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^(fatal|error): /, "").replace(/\p{Cc}/gu, " "))
    .map((line) => line.trim())
    .filter((line) => line && !/^(hint:|Cloning into )/.test(line));
  return lines.slice(-8).join(" ").slice(-1000) || `exit code ${code}`;
}
