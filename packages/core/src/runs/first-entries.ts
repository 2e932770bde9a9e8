import type { NewEntry } from "@workflows/store";
import type { JsonObject } from "../base/json.ts";
import type { Secret } from "../base/secrets/formats.ts";
import type { RunHeader, Settings } from "../journal/entries.ts";
import { type Draft, toEntry } from "../journal/read.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { SecretMarker } from "../journal/secret-marks.ts";

export interface RunDefinition {
  header: RunHeader;
  inputs: SavedInputs;
  args: JsonObject;
  settings: Settings;
  /** Known besides those of the environment. */
  secrets?: Secret[];
}

/** What a store holds before its first attempt. */
export function firstEntries({ header, inputs, args, settings, secrets = [] }: RunDefinition): NewEntry[] {
  const marker = new SecretMarker();
  marker.secrets.add(secrets);
  const drafts: Draft[] = [
    { type: "inputs", detail: inputs },
    { type: "args", detail: args },
    { type: "settings", data: settings },
  ];
  const rest = marker.withMarks(drafts.map(toEntry));
  // Every listing shows the title. Like a label, it may have been cut in the middle of a secret.
  const { label: title } = marker.secrets.mask({ label: header.title });
  return [toEntry({ type: "run", data: { ...header, title } }), ...rest];
}
