import { expect, test } from "vitest";
import { providerError } from "../../src/backends/pi/provider-error.ts";

test.each([
  ["429 Too fast", "exhausted"],
  ["400 Your credit balance is too low", "exhausted"],
  ["You have hit your ChatGPT usage limit (plus plan). Try again in ~42 min.", "exhausted"],
  ['{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}', "unavailable"],
  ["503 status code (no body)", "unavailable"],
  ["Connection error.: connect ECONNREFUSED 127.0.0.1:9", "unavailable"],
  ["OAuth refresh failed: fetch failed", "unavailable"],
  ["Request timed out.", "unavailable"],
  ["terminated", "unavailable"],
  ["Provider returned an empty response", "unavailable"],
  ["Provider stopped with: MALFORMED_RESPONSE", "unavailable"],
  ["The pending stream has been canceled", "unavailable"],
  ["WebSocket closed 1006", "unavailable"],
  ["connect EHOSTUNREACH 127.0.0.1:9", "unavailable"],
  ["429 Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000, Requested 2000.", "exhausted"],
  ["429 Request too large for gpt in organization o on tokens per min (TPM): Limit 30000, Requested 45000.", undefined],
  ["413 Request too large for model m on tokens per minute (TPM). rate_limit_exceeded", undefined],
  ["429 Quota exceeded for metric: requests, limit: 0, model: m. Please retry in 3s.", "unauthorized"],
  ["429 Quota exceeded for metric: requests, limit: 10, model: m. Please retry in 3s.", "exhausted"],
  ["401 invalid x-api-key", "unauthorized"],
  ["OpenAI API error (403): no access to this model", "unauthorized"],
  ['{"error":{"code":400,"message":"API key not valid. Please pass a valid API key."}}', "unauthorized"],
  ["OAuth refresh failed: invalid_grant", "unauthorized"],
  ["403 Your input was flagged by moderation", undefined],
  ["400 timeout must be a number", undefined],
  ["400 The prompt asks for credentials", undefined],
  ["prompt is too long: 500 tokens > 400 maximum", undefined],
  ["Provider finish_reason: content_filter", undefined],
])("%s is %s", (text, kind) => {
  const failure = providerError(text);
  expect(["exhausted", "unavailable", "unauthorized"].filter((mark) => failure[mark])).toEqual(kind ? [kind] : []);
});

const date = "Thu, 01 Jan 2026 00:00:00 GMT";
const HOUR = 3_600_000;

/** Anthropic's headers for a subscription, from `{ window: [hours, status] }`. */
function unified(windows) {
  const headers = Object.entries(windows).flatMap(([window, [hours, status]]) => [
    [`anthropic-ratelimit-unified-${window}reset`, String((Date.parse(date) + hours * HOUR) / 1000)],
    ...(status ? [[`anthropic-ratelimit-unified-${window}status`, status]] : []),
  ]);
  return { date, ...Object.fromEntries(headers) };
}

test.each([
  [30_000, "", { "retry-after": "30" }],
  [1500, "", { "retry-after-ms": "1500", "retry-after": "2" }],
  [60_000, "", { date, "retry-after": "Thu, 01 Jan 2026 00:01:00 GMT" }],
  [3_600_000, "", { date, "anthropic-ratelimit-unified-reset": "1767229200" }],
  [5000, "", { date, "anthropic-ratelimit-tokens-reset": "2026-01-01T00:00:05Z" }],
  [
    90_000,
    "",
    {
      "x-ratelimit-reset-tokens": "1m30s",
      "x-ratelimit-remaining-tokens": "0",
      "x-ratelimit-reset-requests": "6h",
      "x-ratelimit-remaining-requests": "7",
    },
  ],
  [2 * HOUR, "", unified({ "": [2, "rejected"], "overage-": [480, "rejected"] })],
  [2 * HOUR, "", unified({ "": [480, "rejected"], "5h-": [2, "rejected"], "overage-": [480, "rejected"] })],
  [2 * HOUR, "", unified({ "": [2, "rejected"], "5h-": [2], "7d-": [90] })],
  [90 * HOUR, "", unified({ "5h-": [2, "rejected"], "7d-": [90, "rejected"], "overage-": [480, "rejected"] })],
  [480 * HOUR, "", unified({ "5h-": [2, "allowed"], "overage-": [480, "rejected"] })],
  [2_520_000, "Try again in ~42 min.", {}],
  [7_500_000, "Please try again in 2 hours, 5 minutes.", {}],
  [250, "Please try again in 250ms.", {}],
  [17_000, '{\\"retryDelay\\": \\"17s\\"}', {}],
  [undefined, "Come back at noon.", { "retry-after": "soon" }],
  [undefined, "", { date, "retry-after": "Wed, 31 Dec 2025 00:00:00 GMT" }],
])("the stated delay is %s for %j with %j", (delay, text, headers) => {
  expect(providerError(text, { status: 429, headers }).retryAfterMs).toBe(delay);
});
