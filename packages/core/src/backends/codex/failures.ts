import type { ProviderFailure } from "../../base/model.ts";
import { type FailureKind, failure, kindOfStatus } from "../program/identity.ts";
import { CODEX } from "./identity.ts";
import type { RateLimits, TurnError } from "./protocol.ts";

/** For its name of the error, followed by its message. Some errors have no name but `other`. */
const KINDS: [RegExp, FailureKind][] = [
  [/^(usage|rate|\w+Spend)LimitExceeded /, "exhausted"],
  [/^(serverOverloaded|internalServerError|\w+(Unavailable|Failed|Disconnected|Attempts)) /, "unavailable"],
  [/^other (stream disconnected|request timed out)/, "unavailable"],
  [/^(unauthorized|modelNotFound|other Missing environment variable)/, "unauthorized"],
];

export function failureOf({ message, codexErrorInfo: info }: TurnError, limits: RateLimits = {}): ProviderFailure {
  const [name, detail] = typeof info === "string" ? [info] : (Object.entries(info ?? {})[0] ?? ["other"]);
  const status = detail?.httpStatusCode ?? Number(/\bstatus:? (\d{3})\b/.exec(message)?.[1] ?? 0);
  const named = KINDS.find(([pattern]) => pattern.test(`${name} ${message}`))?.[1] ?? "refused";
  const kind = status >= 400 ? kindOfStatus(status) : named;
  const resets = [limits.primary, limits.secondary].flatMap(
    (one) => (one && one.usedPercent >= 100 && one.resetsAt) || [],
  );
  return failure(CODEX, kind, message, kind === "exhausted" && resets.length > 0 ? Math.max(...resets) : undefined);
}
