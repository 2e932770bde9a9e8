import { GuidedError } from "./errors.ts";

export const WORKFLOW_ID: RegExp = /^[a-z0-9_-]+$/;
export const GARDEN_NAME: RegExp = /^[A-Za-z0-9][A-Za-z0-9._-]{0,254}$/;
export const FLOWER_NAME: RegExp = /^\d{4,}-[a-z0-9_-]+$/;
const STATE_KEY = /^[A-Za-z0-9][A-Za-z0-9_.-]{0,127}$/;

export function checkGardenName(name: string): void {
  if (GARDEN_NAME.test(name)) return;
  // Error invalid-garden-name: The garden's name is not allowed.
  throw new GuidedError(
    "invalid-garden-name",
    `Invalid garden name ${quoted(name)}. It names a folder, so use up to 255 ASCII letters, digits, ".", "_" and "-", with a letter or digit first.`,
  );
}

export function checkStateKey(key: unknown): void {
  if (typeof key === "string" && STATE_KEY.test(key) && key !== "constructor" && key !== "prototype") return;
  // Error invalid-state-key: The state key is not allowed.
  throw new GuidedError(
    "invalid-state-key",
    `Invalid state key ${quoted(key)}. Use up to 128 ASCII letters, digits, ".", "_" and "-", with a letter or digit first; "constructor" and "prototype" are reserved.`,
  );
}

export function flowerName(sequence: number, workflowId: string): string {
  return `${String(sequence).padStart(4, "0")}-${workflowId}`;
}

/** For echoing input in a message, however long it is. */
export function quoted(input: unknown): string {
  const text = String(input);
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
