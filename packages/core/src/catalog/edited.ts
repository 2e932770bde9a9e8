import { resolve } from "node:path";
import type { RunHeader } from "../journal/entries.ts";
import type { SavedFile, SavedInputs } from "../journal/saved-inputs.ts";
import { saveFile } from "./folders.ts";
import { scanWithChildren } from "./scan.ts";

/** The user's scripts and imported files that a run uses, and whose text on disk is no longer the saved one. */
export function editedScripts({ kind, workflow, cwd }: RunHeader, inputs: SavedInputs): string[] {
  // A typed workflow is read again for each attempt.
  if (kind !== "script") return [];
  const differs = ({ file, text, builtIn }: SavedFile): boolean => {
    const now = builtIn ? undefined : saveFile({ path: resolve(cwd, file), builtIn });
    return now !== undefined && !now.problem && now.text !== text;
  };
  const saved = [inputs.main, ...Object.values(inputs.scripts), ...Object.values(inputs.modules ?? {})];
  const edited = new Set(saved.filter(differs).map(({ file }) => file));
  if (edited.size === 0) return [];
  const used: string[] = [];
  try {
    for (const { file } of scanWithChildren(workflow, inputs)) used.push(file.filename);
  } catch {
    // This is only advice, so it makes do with the files that could be followed.
  }
  return [...edited].filter((file) => used.includes(file));
}
