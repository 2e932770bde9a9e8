import { isObject, type Json } from "../../base/json.ts";

export interface HttpResponse {
  status: number;
  /** With names in lower case. */
  headers: Record<string, string>;
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const AMOUNT = /(\d+(?:\.\d+)?) ?(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])/gi;
const IN_WORDS = new RegExp(
  `(?:(?:try again|retry|resets?) (?:in|after) ~?|retryDelay\\W+|Server requested )((?:${AMOUNT.source}[ ,]*)+)`,
  "i",
);

/** In how many milliseconds a failed request may succeed, if the response's headers or the error's text say so. */
export function statedDelay(text: string, response: HttpResponse | undefined): number | undefined {
  const headers = response && response.status >= 400 ? response.headers : {};
  // A time counts from the provider's own clock, which ours may be far from.
  const now = Date.parse(headers.date ?? "") || Date.now();
  const delays = [
    Number(headers["retry-after-ms"]),
    timeUntil(headers["retry-after"], now),
    duration(IN_WORDS.exec(text)?.[1]),
    response?.status === 429 ? nextReset(headers, now) : 0,
  ];
  return delays.find((delay) => delay > 0 && Number.isFinite(delay));
}

/** A provider lists all of its limits, also those that have room left. */
function nextReset(headers: Record<string, string>, now: number): number {
  const [spent, possible]: [number[], number[]] = [[], []];
  for (const [name, value] of Object.entries(headers)) {
    const delay = /ratelimit.*reset/.test(name) ? timeUntil(value, now) : 0;
    const left = headers[name.replace("reset", "remaining")] ?? headers[name.replace("reset", "status")];
    if (!(delay > 0) || (left !== undefined && left !== "0" && left !== "rejected")) continue;
    // Anthropic's overage is a way around the other limits, and its header for all of them may repeat that one.
    (left === undefined || /overage|unified-reset/.test(name) ? possible : spent).push(delay);
  }
  // Asking too early costs one refused request, and asking too late costs the night.
  return spent.length > 0 ? Math.max(...spent) : Math.min(...possible);
}

/** A WebSocket has no response to a request. There, Codex gives the time in an event, of which Pi keeps only the words. */
export function limitIn(event: unknown): HttpResponse | undefined {
  const { error, response } = (event ?? {}) as { error?: Json; response?: { error?: Json } };
  const fault = error ?? response?.error;
  const reset = isObject(fault) ? (fault.resets_in_seconds ?? fault.resets_at) : undefined;
  return typeof reset === "number" ? { status: 429, headers: { "retry-after": String(reset) } } : undefined;
}

/** Reads seconds, a time since 1970 in seconds or milliseconds, a duration such as `6m0s`, or a date. */
function timeUntil(value: string | undefined, now: number): number {
  const number = Number(value);
  if (number > 1e12) return number - now;
  if (number > 1e9) return number * 1000 - now;
  return Number.isNaN(number) ? duration(value) || Date.parse(value ?? "") - now : number * 1000;
}

function duration(text = ""): number {
  let total = 0;
  for (const [, amount, unit = ""] of text.toLowerCase().matchAll(AMOUNT))
    total += Number(amount) * (UNIT_MS[unit] ?? UNIT_MS[unit.charAt(0)] ?? 0);
  return total;
}
