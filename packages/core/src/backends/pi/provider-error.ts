import { isContextOverflow } from "@earendil-works/pi-ai/utils/overflow";
import { isRetryableAssistantError } from "@earendil-works/pi-ai/utils/retry";
import { isObject } from "../../base/json.ts";
import type { ProviderFailure } from "../../base/model.ts";
import { type HttpResponse, statedDelay } from "./retry-after.ts";

const STATUS = /^(?:\D{0,60}(?:\(|"code":\s*|(?:HTTP|status|code|error|failed):? ))?([45]\d\d)\b/i;

/** Not every failure has a status, and providers disagree about the statuses, so their words count too. */
const EXHAUSTED = [
  /rate.?limit|too many requests|throttl|resource.?exhausted/i,
  /quota|usage.?limit|spend(ing)?.limit|out of (budget|credits|extra usage)|reached (your monthly|today's)/i,
  /billing|payment required|(credit|available|insufficient).balance|insufficient.(credit|fund)/i,
];

/** Pi retries for seconds, so it leaves out the faults that last longer. A run with patience can outlast these too. */
const LASTS_LONGER = /unavailable|upstream|socket|connection.?reset|\bE(NET|HOST)UNREACH\b/i;

/** A limit of zero is how Google says that the plan lacks the model. */
const NO_ALLOWANCE = /\blimit: 0\b(?![.,]\d)|is not available on the .{0,30} plan/i;

const TOO_LARGE =
  "no wait can mend this, since one request is larger than the limit; have the limit raised, or choose another --model";

const UNAUTHORIZED =
  /api.?key.(is.)?(not.valid|invalid|expired)|no api key|authentication.(error|failed)|oauth.{0,20}failed|invalid_grant|(load|expired|missing|invalid).{0,20}credentials/i;

/** Some gateways refuse a prompt's content with the status for a missing permission. */
const ABOUT_CONTENT = /moderation|flagged|content.(policy|filter)/i;

/** `response` is the last one that the provider sent for this request, if Pi passed one on. */
export function providerError(text = "the provider gave no reason", response?: HttpResponse): ProviderFailure {
  const stated = STATUS.exec(text)?.[1];
  const status = response && response.status >= 400 ? response.status : Number(stated ?? 0);
  const isExhausted = status === 402 || status === 429 || EXHAUSTED.some((pattern) => pattern.test(text));
  const failure = { stop: "error", message: readable(text), exhausted: false } as const;
  const retryAfterMs = statedDelay(text, response);
  const delay = retryAfterMs === undefined ? {} : { retryAfterMs };

  if (status === 529 || text.includes("overloaded_error")) return { ...failure, unavailable: true, ...delay };
  if (isExhausted && NO_ALLOWANCE.test(text)) return { ...failure, unauthorized: true };
  if (exceedsRateLimit(text)) return { ...failure, message: `${failure.message}\n${TOO_LARGE}` };
  if (isExhausted) return { ...failure, exhausted: true, ...delay };
  // Words count only where no status says that the request itself was at fault.
  if (status >= 500 || status === 408 || (!status && passes(text))) return { ...failure, unavailable: true, ...delay };
  const denied = [401, 403, 404].includes(status) || UNAUTHORIZED.test(text);
  return denied && !ABOUT_CONTENT.test(text) ? { ...failure, unauthorized: true } : failure;
}

/** Whether the request alone has more tokens than a rate limit allows in its whole period. */
export function exceedsRateLimit(text: string): boolean {
  const [, limit, requested] = /\bLimit:? (\d+),(?: Used:? \d+,)? Requested:? ~?(\d+)/i.exec(text) ?? [];
  return limit ? Number(requested) > Number(limit) : /request too large for .{0,200}tokens per/i.test(text);
}

function passes(errorMessage: string): boolean {
  // Of a failed message, Pi reads only these two fields.
  const message = { stopReason: "error", errorMessage } as Parameters<typeof isContextOverflow>[0];
  return !isContextOverflow(message) && (isRetryableAssistantError(message) || LASTS_LONGER.test(errorMessage));
}

/** Most providers' errors arrive as an HTTP status followed by a JSON body. */
function readable(text: string): string {
  if (text === "terminated") return "the provider's reply broke off or stalled";
  const start = text.indexOf("{");
  const body = start < 0 ? undefined : parse(text.slice(start));
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  if (!isObject(error) || typeof error.message !== "string") return text;
  // Google's SDK wraps the provider's body in one of its own.
  if (isObject(parse(error.message))) return readable(error.message);
  const kind = [text.slice(0, start).replace(/[:\s]+$/, ""), error.type ?? error.status].filter(Boolean).join(" ");
  return kind ? `${error.message} (${kind})` : error.message;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
