import { WorkflowError } from "./errors.ts";

const MB = 1024 * 1024;

export const LIMITS = {
  textBytes: 8 * MB,
  scriptBytes: MB,
  outputBytes: 64 * MB,
  /** Of all the files that a backlog is read from, and again of all that its items bring. */
  backlogBytes: 32 * MB,
  backlogItems: 1000,
  childDepth: 16,
  schemaMisses: 5,
  reminders: 2,
  turnsAtOnce: 8,
  /** Keeps a wide fan-out within the usual limit on open files. */
  commandsAtOnce: 64,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}

export function tooLarge(what: string, limit: number): WorkflowError {
  // Error too-large: An input is over its limit.
  return new WorkflowError("too-large", `${what} is over the limit of ${megabytes(limit)}; shorten it`);
}
