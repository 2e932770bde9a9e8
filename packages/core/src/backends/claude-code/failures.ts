import type { ProviderFailure } from "../../base/model.ts";
import { type FailureKind, failure, kindOfStatus } from "../program/identity.ts";
import { CLAUDE_CODE } from "./identity.ts";
import type { Retry } from "./protocol.ts";

/** A longer wait is the run's to make: it says so, keeps to its patience, and may have a fallback model. */
const LONGEST_RETRY_MS = 60_000;

const KINDS: Record<string, FailureKind> = {
  rate_limit: "exhausted",
  billing_error: "exhausted",
  overloaded: "unavailable",
  server_error: "unavailable",
  authentication_failed: "unauthorized",
  oauth_org_not_allowed: "unauthorized",
  model_not_found: "unauthorized",
  account_on_hold: "unauthorized",
  verification_required: "unauthorized",
  cloud_credential_error: "unauthorized",
  invalid_request: "refused",
};

/** A failure without a status or a known name is the network's. */
export function kindOf({ error = "", error_status: status }: Retry): FailureKind {
  return KINDS[error] ?? (status ? kindOfStatus(status) : "unavailable");
}

/** The failure, if a retry is not worth waiting for. It would try a refused key ten times, where once renews a login. */
export function givenUp(retry: Retry, resetsAt: number | undefined): ProviderFailure | undefined {
  const { error, error_status: status, attempt = 0, retry_delay_ms: delay = 0 } = retry;
  const [kind, text] = [kindOf(retry), [status, error].filter(Boolean).join(" ")];
  if (kind === "unauthorized" && attempt > 1) return failure(CLAUDE_CODE, kind, text);
  if (delay <= LONGEST_RETRY_MS) return undefined;
  return failure(CLAUDE_CODE, kind, text, (kind === "exhausted" && resetsAt) || (Date.now() + delay) / 1000);
}
