import { OTHER_MODEL, WorkflowError } from "../../base/errors.ts";
import type { ModelStatus, ProviderFailure } from "../../base/model.ts";

/** What messages say of a program. */
export interface Identity {
  title: string;
  command: string;
  /** The version that the tests run. An earlier one would pass over the settings that it does not know. */
  tested: string;
  install: string;
}

export type FailureKind = "exhausted" | "unavailable" | "unauthorized" | "refused";

export function unsupported({ title, tested }: Identity, what: string): WorkflowError {
  const message = `${title} ${what}\nthis release is tested with ${title} ${tested}: install that, or upgrade workflows`;
  return new WorkflowError("agent-unsupported", message, { remedies: [OTHER_MODEL] });
}

export function assertVersion(identity: Identity, version: string | undefined): string {
  if (version !== undefined && version.localeCompare(identity.tested, "en", { numeric: true }) >= 0) return version;
  throw unsupported(identity, version === undefined ? "does not tell its version" : `${version} is too old`);
}

export function loggedOut(identity: Identity): ModelStatus {
  return { usable: false, code: "no-credentials", message: `${identity.title} is not logged in; ${logIn(identity)}` };
}

export function kindOfStatus(status: number): FailureKind {
  if (status === 402 || status === 429) return "exhausted";
  if (status >= 500 || status === 408) return "unavailable";
  return [401, 403, 404].includes(status) ? "unauthorized" : "refused";
}

/** `resetsAt` is in seconds since 1970. */
export function failure(identity: Identity, kind: FailureKind, text: string, resetsAt?: number): ProviderFailure {
  const wait = resetsAt === undefined ? 0 : resetsAt * 1000 - Date.now();
  return {
    stop: "error",
    message: `${text} (${identity.title})`,
    exhausted: kind === "exhausted",
    ...(kind === "unavailable" && { unavailable: true }),
    ...(kind === "unauthorized" && { unauthorized: true, remedy: `renew the API key, or ${logIn(identity)}` }),
    ...(wait > 0 && { retryAfterMs: wait }),
  };
}

function logIn({ command }: Identity): string {
  return `start ${command} and log in there`;
}
