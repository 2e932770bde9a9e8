import { isObject } from "../../base/json.ts";
import type { Reply } from "../../base/model.ts";

/** Pi keeps only the text of an error, so the providers' words are all there is to go by. */
const EXHAUSTED = [
  /^\D{0,40}\b(402|429)\b/,
  /rate.?limit|too many requests|throttl|resource.?exhausted/i,
  /quota|usage.?limit|spend(ing)?.limit|out of (budget|credits|extra usage)|reached (your monthly|today's)/i,
  /billing|payment required|(credit|available|insufficient).balance|insufficient.(credit|fund)/i,
];

export function providerError(text = "the provider gave no reason"): Reply {
  const exhausted = !/^529\b|overloaded_error/.test(text) && EXHAUSTED.some((pattern) => pattern.test(text));
  return { stop: "error", message: readable(text), exhausted };
}

/** Most providers' errors arrive as an HTTP status followed by a JSON body. */
function readable(text: string): string {
  if (text === "terminated") return "the provider's reply broke off or stalled";
  const start = text.indexOf("{");
  const body = start < 0 ? undefined : parse(text.slice(start));
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  if (!isObject(error) || typeof error.message !== "string") return text;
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
