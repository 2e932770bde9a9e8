// OpenAI routes a request to a cache by its `prompt_cache_key`. Pi gives each session its own, so no session would find
// the start that it has in common with the one before.
import { hash } from "../../base/on-demand.ts";
import type { PiTranscript } from "./transcript.ts";

/** Codex also routes by a header that holds the session's id, so its key stays as Pi made it. */
const APIS: readonly string[] = ["openai-completions", "openai-responses", "azure-openai-responses"];

/** The sessions that have a turn under way. */
const working = new Set<PiTranscript>();

/** The folder of this process's first session, so that other runs in the same folder come to the same keys. */
let origin: string | undefined;

/**
 * A new session takes the first key that no working session has. So sessions that follow each other share one, also
 * across a backlog's worktrees. Those that work at once do not, since OpenAI spreads a busy key over several caches.
 */
export async function withCacheKey<T>(transcript: PiTranscript, cwd: string, turn: () => Promise<T>): Promise<T> {
  origin ??= cwd;
  const busy = new Set([...working].map(({ cacheKey }) => cacheKey));
  const keyOf = (lane: number): string => hash("sha256", `${origin}\0${lane}`).slice(0, 32);
  let lane = 0;
  while (busy.has(keyOf(lane))) lane += 1;
  transcript.offerCacheKey(keyOf(lane));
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
