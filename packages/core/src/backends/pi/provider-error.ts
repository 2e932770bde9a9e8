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

/** These count only where no status says that the request itself was at fault. */
const UNAVAILABLE = [
  /overloaded|unavailable|server.?(error|busy)|internal.?error|"api_error"|at capacity|high demand|upstream/i,
  /connection.?(error|refused|reset|lost|closed)|network.?error|fetch failed|socket|other side closed|getaddrinfo/i,
  /\bE(CONN\w+|NOTFOUND|AI_AGAIN|TIMEDOUT|PIPE|NETUNREACH|HOSTUNREACH)\b|timed? ?out|\bterminated\b/i,
  /stream (ended|disconnected|was interrupted)|ended without|provider returned (an )?error|finish_reason: error/i,
];

const UNAUTHORIZED =
  /api.?key.(is.)?(not.valid|invalid|expired)|no api key|authentication.(error|failed)|oauth.{0,20}failed|invalid_grant|(load|expired|missing|invalid).{0,20}credentials/i;

/** Some gateways refuse a prompt's content with the status for a missing permission. */
const ABOUT_CONTENT = /moderation|flagged|content.(policy|filter)/i;

/** `response` is the last one that the provider sent for this request, if Pi passed one on. */
export function providerError(text = "the provider gave no reason", response?: HttpResponse): ProviderFailure {
  const stated = STATUS.exec(text)?.[1];
  const status = response && response.status >= 400 ? response.status : Number(stated ?? 0);
  const says = (patterns: RegExp[]): boolean => patterns.some((pattern) => pattern.test(text));
  const failure = { stop: "error", message: readable(text), exhausted: false } as const;
  const retryAfterMs = statedDelay(text, response);
  const delay = retryAfterMs === undefined ? {} : { retryAfterMs };

  if (status === 529 || text.includes("overloaded_error")) return { ...failure, unavailable: true, ...delay };
  if (status === 402 || status === 429 || says(EXHAUSTED)) return { ...failure, exhausted: true, ...delay };
  if (status >= 500 || status === 408 || (!status && says(UNAVAILABLE)))
    return { ...failure, unavailable: true, ...delay };
  const denied = [401, 403, 404].includes(status) || UNAUTHORIZED.test(text);
  return denied && !ABOUT_CONTENT.test(text) ? { ...failure, unauthorized: true } : failure;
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
