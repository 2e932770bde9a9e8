import { type FileScan, scanFiles } from "@workflows/sandbox";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { DIALECT_ADVICE, inDialectOf, OWN_GLOBALS, profileOfAgentType } from "./claude.ts";
import { withImports } from "./imports.ts";
import { findScript, savedScript, usable } from "./inputs.ts";

export interface Needs {
  /** The profiles that the script and its imports name. A stray `as: "x"` counts too, so they may not all exist. */
  named: string[];
  /** The existing profiles that the script, or a script that it runs, can be seen to use. */
  used: string[];
}

/** Checks the main script's syntax, imports and prompt calls, and says which profiles it needs. */
export function scanMain(name: string, inputs: SavedInputs): Needs {
  const own = scan(name, inputs.main, inputs);
  for (const { file, prompts } of own) {
    for (const prompt of prompts) {
      if (!Object.hasOwn(inputs.prompts, prompt)) {
        const where = file.filename === inputs.main.file ? "" : ` in ${file.filename}`;
        // Error unknown-prompt: No prompt template has that name.
        throw new WorkflowError("unknown-prompt", `${name} uses prompts.${prompt}${where}, which has no template`);
      }
      usable(inputs.prompts[prompt] as SavedFile);
    }
  }

  const used = new Set<string>();
  for (const found of scanWithChildren(name, inputs)) {
    for (const profile of found.profiles) if (Object.hasOwn(inputs.profiles, profile)) used.add(profile);
    for (const type of found.agentTypes) used.add(profileOfAgentType(inputs, type));
    if (found.defaultProfile) used.add("default");
  }
  return { named: own.flatMap(({ profiles }) => profiles), used: [...used] };
}

/** Throws if a Claude Code script calls our own API. A start does not ask, since the call may never be reached. */
export function checkClaudeGlobals(name: string, inputs: SavedInputs): void {
  for (const { file, calledGlobals } of scan(name, inputs.main, inputs)) {
    const missing = file.library ? undefined : calledGlobals.find((one) => OWN_GLOBALS.includes(one));
    if (missing)
      throw new WorkflowError("bad-meta", `${name}: ${file.filename} uses ${missing}, but ${DIALECT_ADVICE}`);
  }
}

/** The main script, the scripts that it can be seen to run, and what all of them import. */
export function* scanWithChildren(name: string, inputs: SavedInputs): Generator<FileScan> {
  const scripts = new Map([[name, inputs.main]]);
  for (const child of inputs.children ?? []) scripts.set(child, findScript(inputs, child));
  for (const [script, file] of scripts) {
    for (const found of scan(script, file, inputs)) {
      yield found;
      for (const child of found.workflows) {
        const saved = savedScript(inputs, child);
        if (saved && !scripts.has(child)) scripts.set(child, saved);
      }
    }
  }
}

/** Whether a script has the stages implement or commit its work, by itself or in a child. */
export function implementsWork(main: SavedFile, inputs: SavedInputs): boolean {
  const found = [...scanWithChildren(main.file, { ...inputs, main, children: [] })];
  return found.some(
    ({ file, profiles, prompts }) => file.library && (profiles.includes("implementer") || prompts.includes("message")),
  );
}

const scanned = new WeakMap<SavedFile, FileScan[]>();

function scan(name: string, script: SavedFile, inputs: SavedInputs): FileScan[] {
  try {
    const { source, filename, importFile } = withImports(inputs, script);
    const found = scanned.get(script) ?? inDialectOf(script, scanFiles(source, filename, importFile));
    scanned.set(script, found);
    return found;
  } catch (cause) {
    const code = errorCode(cause) === "bad-import" ? "bad-import" : "script-syntax";
    throw new WorkflowError(code, `${name}: ${describeError(cause).message}`, { cause });
  }
}
