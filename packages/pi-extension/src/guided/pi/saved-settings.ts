// Pi's API does not expose its settings, and the package root imports nothing from Pi so that it loads anywhere.
import { realpathSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { readText, writeAtomically } from "../files/json-file.ts";

const DEFAULTS = ["defaultProvider", "defaultModel", "defaultThinkingLevel"];

function userSettingsPath(): string {
  const folder = process.env.PI_CODING_AGENT_DIR || "~/.pi/agent";
  return join(folder.replace(/^~(?=$|\/)/, homedir), "settings.json");
}

/** Like Pi, this takes a file that it cannot read for an empty one. */
function read(path: string): { text?: string; settings: Record<string, unknown> } {
  let text: string | undefined;
  try {
    text = readText(path);
    return { text, settings: Object(JSON.parse(text ?? "{}")) };
  } catch {
    return { text, settings: {} };
  }
}

/** Pi 0.73 saves each model or thinking level that an extension selects as the user's default. This undoes that. */
export async function keepingSavedDefaults(change: () => Promise<void>): Promise<void> {
  const path = userSettingsPath();
  const before = read(path);
  try {
    await change();
  } finally {
    // Pi writes from a promise chain, which has run out by the next turn of the event loop.
    await setImmediate();
    const after = read(path);
    if (after.text !== before.text && after.text !== undefined) {
      const defaults = Object.fromEntries(DEFAULTS.map((key) => [key, before.settings[key]]));
      const merged = JSON.stringify({ ...after.settings, ...defaults }, null, 2);
      const text = isDeepStrictEqual(JSON.parse(merged), before.settings) ? before.text : merged;
      if (text === undefined) rmSync(path);
      else writeAtomically(realpathSync(path), text, statSync(path).mode);
    }
  }
}

/** How long Pi waits before it retries by itself after this many errors in a row, or 0 if it will not. */
export function piRetryDelayMs(cwd: string, errors: number): number {
  const [user, project] = [userSettingsPath(), join(cwd, ".pi", "settings.json")].map((it) => read(it).settings.retry);
  const retry = { enabled: true, maxRetries: 3, baseDelayMs: 2000, ...Object(user), ...Object(project) };
  return retry.enabled && errors <= retry.maxRetries ? retry.baseDelayMs * 2 ** (errors - 1) : 0;
}
