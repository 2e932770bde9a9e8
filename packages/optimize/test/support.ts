import { git, tempDir } from "../../../test/support/temp.ts";

/** An items folder with `count` items named Task 0, Task 1 and so on. */
export function itemsIn(repo, count, more = "") {
  const item = (index) =>
    `---\nrepo: ${repo}\nstart: ${git(repo, "rev-parse", "--short", "HEAD")}\n${more}---\nTask ${index}\n`;
  return tempDir(Object.fromEntries(Array.from({ length: count }, (_, index) => [`task ${index}.md`, item(index)])));
}

/** All that a clean-up could leave behind. */
export const traces = (repo) => [
  git(repo, "for-each-ref"),
  git(repo, "worktree", "list"),
  git(repo, "status", "--short"),
];

export const isReflection = (prompt) => prompt.includes("\n## records\n");
