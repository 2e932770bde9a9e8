import { type Git, shellCommand } from "@workflows/git";
import { oneLine } from "../base/text.ts";
import type { RunWorktree } from "../engine/workspace.ts";

export interface Notice {
  type: "log" | "warning";
  text: string;
}

/** Says which code a new run starts from, and where that may not be what the user has in mind. */
export async function startNotices(git: Git, worktree: RunWorktree, cloned: boolean): Promise<Notice[]> {
  const { repository, start, dir, startedIn } = worktree;
  const name = worktree.base ?? (await git.findBase(repository, undefined, { cloned })).name;
  const { subject, behind, elsewhere } = await git.standing(repository, { name, commit: start });
  const at = start.startsWith(name) ? "" : `${name} at `;
  const notices: Notice[] = [{ type: "log", text: `base: ${at}${start.slice(0, 7)} (${oneLine(subject, 72)})` }];
  const warn = (problem: string, other: string): void => {
    const remedy = `to start from there, run it with ${shellCommand("--base", other)}`;
    notices.push({ type: "warning", text: `${problem}; ${remedy}` });
  };
  if (elsewhere && !cloned) {
    const place = elsewhere.branch ?? "a detached HEAD";
    const problem = `your checkout is on ${place}, which has ${commits(elsewhere.commits)} that the base ${name} lacks`;
    warn(problem, elsewhere.branch ?? "HEAD");
  }
  if (behind) {
    warn(`the base ${name} is ${commits(behind.commits)} behind ${behind.upstream}, as last fetched`, behind.upstream);
  }
  if (dir) notices.push({ type: "log", text: `working folder: ${dir}` });
  if (startedIn) {
    const there = await git.hasFolder(repository, start, startedIn);
    const remedy = there ? `; to work there, run it with ${shellCommand("--dir", startedIn)}` : "";
    notices.push({ type: "log", text: `started in ${startedIn}, but the run works at the repository's root${remedy}` });
  }
  return notices;
}

function commits(count: number): string {
  return `${count} commit${count === 1 ? "" : "s"}`;
}
