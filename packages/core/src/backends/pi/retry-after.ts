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
    response?.status === 429 ? Math.max(...resets(headers).map((reset) => timeUntil(reset, now))) : 0,
  ];
  return delays.find((delay) => delay > 0 && Number.isFinite(delay));
}

/** When each limit that is used up starts afresh. A provider also lists those that have room left. */
function resets(headers: Record<string, string>): string[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    if (!/ratelimit.*reset/.test(name)) return [];
    const left = headers[name.replace("reset", "remaining")] ?? headers[name.replace("reset", "status")];
    return left === undefined || left === "0" || left === "rejected" ? [value] : [];
  });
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
