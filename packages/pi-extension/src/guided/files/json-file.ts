import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { GuidedError } from "../base/errors.ts";
import { mismatch, type Shape } from "../base/shape.ts";

/** `undefined` when there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    throw unreadable(path, message, error);
  }
}

export function readJson<T>(path: string, shape: Shape): T | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw unreadable(path, `it is not JSON in UTF-8 (${(error as Error).message})`, error);
  }
  const problem = mismatch(value, shape);
  if (problem) throw unreadable(path, problem);
  return value as T;
}

function unreadable(path: string, problem: string, cause?: unknown): GuidedError {
  const message = `Cannot read ${path}: ${problem}. The file was left as it is; repair or delete it.`;
  return new GuidedError("unreadable-file", message, { cause });
}

/** A reader sees the old file or the new one, whenever the process or the machine stops. */
export function writeAtomically(path: string, content: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { flag: "wx", flush: true, mode });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
