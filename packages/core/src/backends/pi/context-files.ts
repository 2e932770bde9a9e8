import { dirname } from "node:path";
import type { ConversationOptions } from "../../base/model.ts";
import { loadProjectContextFiles } from "./sdk.ts";

/** The instructions for a session. An agent can make `AGENTS.md` a link to a file that it may not read. */
export function contextFiles(
  { cwd, guard }: ConversationOptions,
  agentDir: string,
): { path: string; content: string }[] {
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
