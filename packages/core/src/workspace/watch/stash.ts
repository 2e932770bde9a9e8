import { createGit, type Lookout, type StashEntry, shellCommand, type Worktree } from "@workflows/git";
import { keepCommit } from "../kept.ts";
import type { AgentCommand } from "./commands.ts";
import { listed, type Notice } from "./notice.ts";

export interface StashChange {
  lookout: Lookout;
  worktree: Worktree;
  runId: string;
  before: StashEntry[];
  after: StashEntry[];
  commands: AgentCommand[];
  /** Whether the user's checkout shows that they took up these files themselves. */
  turnedUp(files: string[]): boolean;
}

/** Every worktree of a repository has the same stash, so an agent's `git stash pop` takes the user's entry. */
export async function stashNotices(change: StashChange): Promise<Notice[]> {
  const { lookout, worktree, runId, before, after, commands, turnedUp } = change;
  const { repository, branch } = worktree;
  const git = createGit();
  const lacks = (entries: StashEntry[], { commit }: StashEntry): boolean =>
    !entries.some((one) => one.commit === commit);
  const isAgents = ({ message }: StashEntry): boolean => message.includes(`n ${branch}: `);
  // lint-staged has an entry there for the length of any commit.
  const isUsers = (entry: StashEntry): boolean => !isAgents(entry) && !entry.message.includes("lint-staged automatic");
  const suspect = commands.some(({ text }) => /\bstash\b/.test(text));
  const notices: Notice[] = [];

  // Oldest first, so that the remedies rebuild the stash in its order.
  for (const entry of before.filter((one) => lacks(after, one) && isUsers(one)).reverse()) {
    const { commit, message } = entry;
    const files = await lookout.stashedFiles(repository, commit);
    if (!suspect && turnedUp(files)) continue;
    const ref = await keepCommit(git, repository, runId, commit);
    const changed = await changedIn(worktree);
    const leaked = files.filter((file) =>
      changed.some((one) => one === file || (one.endsWith("/") && file.startsWith(one))),
    );
    const text = [
      `your stash entry ${JSON.stringify(message)} was removed while an agent worked`,
      leaked.length > 0 && `its changes to ${listed(leaked)} may now be in the run's work, so look before you merge`,
      `get the entry back with: ${shellCommand("git", "-C", repository, "stash", "store", "-m", message, ref)}`,
    ];
    notices.push({ key: `stash ${commit}`, text: text.filter(Boolean).join("; ") });
  }
  for (const { commit, message } of after.filter((one) => lacks(before, one) && isAgents(one))) {
    const problem = `an agent left ${JSON.stringify(message)} in your stash, where your next git stash pop would take it`;
    const remedy = `find it with: ${shellCommand("git", "-C", repository, "stash", "list")}`;
    notices.push({ key: `stash ${commit}`, text: `${problem}; ${remedy}` });
  }
  return notices;
}

async function changedIn({ path, start }: Worktree): Promise<string[]> {
  const git = createGit();
  return [...(await git.uncommittedFiles(path)), ...(await git.changedFiles(path, start, "HEAD"))];
}
