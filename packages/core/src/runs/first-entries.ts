import type { NewEntry } from "@workflows/store";
import type { JsonObject } from "../base/json.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";

export interface RunDefinition {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
}

/** What a store holds before its first attempt. */
export function firstEntries({ header, inputs, args, settings }: RunDefinition): NewEntry[] {
  return [
    { type: "run", data: header },
    { type: "inputs", detail: JSON.stringify(inputs) },
    { type: "args", detail: JSON.stringify(args) },
    { type: "settings", data: settings },
  ];
}
