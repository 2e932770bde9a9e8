import { scanScript } from "@workflows/sandbox";
import { describeError, WorkflowError } from "../errors.ts";
import type { SavedFile } from "./folders.ts";
import { type SavedInputs, usable } from "./inputs.ts";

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
    if (found.defaultProfile) used.add("default");
    for (const child of found.workflows) {
      if (Object.hasOwn(inputs.scripts, child) && !scripts.has(child))
        scripts.set(child, inputs.scripts[child] as SavedFile);
    }
  }
  return { named: profiles, used: [...used] };
}

const scanned = new WeakMap<SavedFile, ReturnType<typeof scanScript>>();

function scan(name: string, script: SavedFile): ReturnType<typeof scanScript> {
  try {
    const found = scanned.get(script) ?? scanScript(script.text, script.file);
    scanned.set(script, found);
    return found;
  } catch (cause) {
    throw new WorkflowError("script-syntax", `${name}: ${describeError(cause).message}`, { cause });
  }
}
