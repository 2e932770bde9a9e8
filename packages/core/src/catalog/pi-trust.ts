// Reads Pi's files itself, because importing the SDK would add a second to a listing. A test holds it to Pi's answers.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { projectRoot } from "./folders.ts";

let session: { root: string; trusted: boolean } | undefined;

/** For a process that a Pi session started: that session's decision about the project at `cwd` wins over a saved one. */
export function setSessionTrust(cwd: string, trusted: boolean): void {
  session = { root: realpathSync(projectRoot(cwd)), trusted };
}

export function sessionTrust(folder: string): boolean | undefined {
  const inside = session && existsSync(folder) && realpathSync(projectRoot(folder)) === session.root;
  return inside ? session?.trusted : undefined;
}

/** Whether the user has told Pi to trust this folder, the nearest one above it, or else every project. */
export function piTrusts(folder: string): boolean {
  const decided = sessionTrust(folder);
  if (decided !== undefined) return decided;
  const agentDir = (process.env.PI_CODING_AGENT_DIR || "~/.pi/agent").replace(/^~(?=\/|$)/, homedir);
  try {
    const decisions = readJson(join(agentDir, "trust.json"));
    for (let dir = realpathSync(folder); ; dir = dirname(dir)) {
      const decision = decisions[dir];
      if (typeof decision === "boolean") return decision;
      if (dir === dirname(dir)) return readJson(join(agentDir, "settings.json")).defaultProjectTrust === "always";
    }
  } catch {
    // A file that cannot be read may hold a refusal.
    return false;
  }
}

function readJson(path: string): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if ((error as { code?: string }).code === "ENOENT") return {};
    throw error;
  }
}
