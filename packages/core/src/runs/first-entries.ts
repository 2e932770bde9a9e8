import type { NewEntry } from "@workflows/store";
import type { JsonObject } from "../base/json.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";

export interface RunDefinition {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
}

/** What a store holds before its first attempt. */
export function firstEntries({ header, inputs, args, settings }: RunDefinition): NewEntry[] {
  const drafts: Draft[] = [
    { type: "run", data: header },
    { type: "inputs", detail: inputs },
    { type: "args", detail: args },
    { type: "settings", data: settings },
  ];
  return drafts.map(toEntry);
}
