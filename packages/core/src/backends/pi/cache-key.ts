// OpenAI routes a request to a cache by its `prompt_cache_key`. Pi gives each session its own, so no session would find
// the start that it has in common with the one before.
import { hash } from "node:crypto";
import type { PiTranscript } from "./transcript.ts";

/** Codex also routes by a header that holds the session's id, so its key stays as Pi made it. */
const APIS: readonly string[] = ["openai-completions", "openai-responses", "azure-openai-responses"];

/** The sessions that have a turn under way. */
const working = new Set<PiTranscript>();

/**
 * Sessions that follow each other in a folder share a key. One that starts beside such a session keeps its own, since
 * OpenAI spreads a busy key over several caches.
 */
export async function withCacheKey<T>(transcript: PiTranscript, cwd: string, turn: () => Promise<T>): Promise<T> {
  const key = hash("sha256", cwd).slice(0, 32);
  if (![...working].some(({ cacheKey }) => cacheKey === key)) transcript.offerCacheKey(key);
  working.add(transcript);
  try {
    return await turn();
  } finally {
    working.delete(transcript);
  }
}

/** Where Pi sends no key, the server may refuse one, or the user has turned caching off. */
export function replaceCacheKey(payload: unknown, api: string, key: string | undefined): void {
  const body = payload as { prompt_cache_key?: string };
  if (key && APIS.includes(api) && body.prompt_cache_key) body.prompt_cache_key = key;
}
