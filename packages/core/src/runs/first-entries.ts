import type { NewEntry } from "@workflows/store";
import type { JsonObject } from "../base/json.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { SecretMarker } from "../journal/secret-marks.ts";

export interface RunDefinition {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
}

/** What a store holds before its first attempt. */
export function firstEntries({ header, inputs, args, settings }: RunDefinition): NewEntry[] {
  const marker = new SecretMarker();
  const drafts: Draft[] = [
    { type: "inputs", detail: inputs },
    { type: "args", detail: args },
    { type: "settings", data: settings },
  ];
  const rest = marker.withMarks(drafts.map(toEntry));
  // Every listing shows the title.
  return [toEntry({ type: "run", data: { ...header, title: marker.secrets.mask(header.title) } }), ...rest];
}
