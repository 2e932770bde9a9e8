import { join } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { checkStateKey } from "../base/names.ts";
import { isRecord, oneOf } from "../base/shape.ts";
import type { GardenStateEntry, JsonValue } from "../base/types.ts";
import { readJson } from "./json-file.ts";
import type { Layout } from "./layout.ts";
import { now } from "./records.ts";

const MAX_VALUE_BYTES = 1_000_000;

interface GardenState {
  version: 1;
  values: Record<string, GardenStateEntry>;
}

export function statePath(layout: Layout, gardenName: string): string {
  return join(layout.garden(gardenName), "state.json");
}

/** Never cached: private commands and people edit this file directly. */
export function readState(layout: Layout, gardenName: string): GardenState {
  const isValues = (values: unknown): boolean =>
    isRecord(values) && Object.values(values).every((entry) => isRecord(entry) && "value" in entry);
  const state = readJson<GardenState>(statePath(layout, gardenName), {
    version: [oneOf([1]), "1"],
    values: [isValues, 'an object whose entries look like { "value": … }'],
  });
  return state ?? { version: 1, values: {} };
}

export function getEntry(layout: Layout, gardenName: string, key: string): GardenStateEntry | undefined {
  checkStateKey(key);
  const { values } = readState(layout, gardenName);
  return Object.hasOwn(values, key) ? values[key] : undefined;
}

/** Synchronous from read to write, so that tool calls in one batch cannot drop each other's keys. */
export function setEntry(layout: Layout, gardenName: string, key: string, value: unknown): GardenStateEntry {
  checkStateKey(key);
  const entry = { value: storable(key, value), updatedAt: now() };
  const state = readState(layout, gardenName);
  layout.writeJson(statePath(layout, gardenName), { ...state, values: { ...state.values, [key]: entry } });
  return entry;
}

function storable(key: string, value: unknown): JsonValue {
  const refuse = (problem: string): never => {
    throw new GuidedError("invalid-state-value", `Cannot store ${key}: ${problem}.`);
  };
  let json: string | undefined;
  try {
    json = JSON.stringify(value, (_, part: unknown) => {
      const lost = typeof part === "function" || part instanceof Map || part instanceof Set;
      if (lost || (typeof part === "number" && !Number.isFinite(part))) throw new TypeError("no JSON form");
      return part;
    });
  } catch {
    // A cycle or a BigInt ends up here too, and gets the same message below.
  }
  if (json === undefined)
    return refuse("use text, finite numbers, booleans, null, and lists or plain objects of those");
  if (Buffer.byteLength(json) > MAX_VALUE_BYTES) refuse("it is over 1 MB. Write it to a file and store the path");
  return JSON.parse(json);
}
