// Reads Pi's files itself, because importing the SDK would add a second to a listing. A test holds it to Pi's answers.
import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Whether the user has told Pi to trust this folder, the nearest one above it, or else every project. */
export function piTrusts(folder: string): boolean {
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
