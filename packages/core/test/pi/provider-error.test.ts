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
  [2_520_000, "Try again in ~42 min.", {}],
  [7_500_000, "Please try again in 2 hours, 5 minutes.", {}],
  [250, "Please try again in 250ms.", {}],
  [17_000, '{\\"retryDelay\\": \\"17s\\"}', {}],
  [undefined, "Come back at noon.", { "retry-after": "soon" }],
  [undefined, "", { date, "retry-after": "Wed, 31 Dec 2025 00:00:00 GMT" }],
])("the stated delay is %s for %j with %j", (delay, text, headers) => {
  expect(providerError(text, { status: 429, headers }).retryAfterMs).toBe(delay);
});
