import { type Scan, scanScript } from "@workflows/sandbox";
import { describeError, WorkflowError } from "../base/errors.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { profileOfAgentType } from "./claude-agents.ts";
import { usable } from "./inputs.ts";
import { isClaudeScript } from "./meta.ts";

export interface Needs {
  /** The profiles that the script names. A stray `as: "x"` counts too, so they may not all exist. */
  named: string[];
  /** The existing profiles that the script, or a script that it runs, can be seen to use. */
  used: string[];
}

/** Checks the main script's syntax and prompt calls, and says which profiles it needs. */
export function scanMain(name: string, inputs: SavedInputs): Needs {
  const { prompts, profiles } = scan(name, inputs.main);
  for (const prompt of prompts) {
    if (!Object.hasOwn(inputs.prompts, prompt)) {
      throw new WorkflowError("unknown-prompt", `${name} uses prompts.${prompt}, which has no template`);
    }
    usable(inputs.prompts[prompt] as SavedFile);
  }

  const used = new Set<string>();
  const scripts = new Map([[name, inputs.main]]);
  for (const [script, file] of scripts) {
    const found = scan(script, file);
    for (const profile of found.profiles) if (Object.hasOwn(inputs.profiles, profile)) used.add(profile);
    for (const type of found.agentTypes) used.add(profileOfAgentType(inputs, type));
    if (found.defaultProfile) used.add("default");
    for (const child of found.workflows) {
      if (Object.hasOwn(inputs.scripts, child) && !scripts.has(child))
        scripts.set(child, inputs.scripts[child] as SavedFile);
    }
  }
  return { named: profiles, used: [...used] };
}

const scanned = new WeakMap<SavedFile, Scan>();

function scan(name: string, script: SavedFile): Scan {
  try {
    const found = scanned.get(script) ?? forDialect(scanScript(script.text, script.file), script);
    scanned.set(script, found);
    return found;
  } catch (cause) {
    throw new WorkflowError("script-syntax", `${name}: ${describeError(cause).message}`, { cause });
  }
}

/** What looks like the other dialect's API is the script's own code. */
function forDialect(found: Scan, script: SavedFile): Scan {
  return isClaudeScript(script) ? { ...found, prompts: [], profiles: [] } : { ...found, agentTypes: [] };
}
