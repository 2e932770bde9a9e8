import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ConversationOptions } from "../../base/model.ts";
import { loadProjectContextFiles } from "./sdk.ts";

/** The instructions for a session. An agent can make `AGENTS.md` a link to a file that it may not read. */
export function contextFiles(
  { cwd, worktree = cwd, guard }: ConversationOptions,
  agentDir: string,
): { path: string; content: string }[] {
  // Pi reads these two by itself, so a session that would get a hidden file through one does not open.
  const prompts = ["SYSTEM.md", "APPEND_SYSTEM.md"].map((name) => join(worktree, ".pi", name));
  for (const path of prompts.filter(existsSync)) guard?.readable(path);
  return loadProjectContextFiles({ cwd, agentDir }).filter(({ path }) => {
    try {
      if (dirname(path) !== agentDir) guard?.readable(path);
      return true;
    } catch {
      // The guard has told the user.
      return false;
    }
  });
}
