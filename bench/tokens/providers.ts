import { tempDir } from "../../test/support/temp.ts";
import { automaticCache, type Cache, type Counted, markedCache } from "./caches.ts";

export interface Provider {
  model: string;
  /** US dollars for a million tokens, from Pi's catalog. */
  prices: { input: number; output: number; cacheRead: number; cacheWrite: number };
  cache(): Cache;
  /** The counts in the API's own words. */
  usage(counted: Counted, output: number): object;
}

const GPT_4_1 = { input: 2, output: 8, cacheRead: 0.5, cacheWrite: 0 };

export const PROVIDERS: Record<string, Provider> = {
  Messages: {
    model: "anthropic/claude-opus-5-5",
    prices: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 },
    cache: markedCache,
    usage: ({ input, read, written }, output) => ({
      input_tokens: input - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      output_tokens: output,
    }),
  },
  "Chat Completions": {
    model: "chat/gpt-4.1",
    prices: GPT_4_1,
    cache: () => automaticCache(({ tools = [], messages = [] }) => [...tools, ...messages], 128),
    usage: ({ input, read }, output) => ({
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: read },
      completion_tokens: output,
    }),
  },
  Responses: {
    model: "openai/gpt-5.5",
    prices: { input: 5, output: 30, cacheRead: 0.5, cacheWrite: 0 },
    cache: () => automaticCache(({ tools = [], input = [] }) => [...tools, ...input], 128),
    usage: ({ input, read }, output) => ({
      input_tokens: input,
      input_tokens_details: { cached_tokens: read },
      output_tokens: output,
    }),
  },
  Gemini: {
    model: "google/gemini-3-flash-preview",
    prices: { input: 0.5, output: 3, cacheRead: 0.05, cacheWrite: 0 },
    cache: () =>
      automaticCache(
        ({ systemInstruction, tools = [], contents = [] }) => [systemInstruction, ...tools, ...contents],
        1,
      ),
    usage: ({ input, read }, output) => ({
      promptTokenCount: input,
      cachedContentTokenCount: read,
      candidatesTokenCount: output,
    }),
  },
};

/** A folder for `PI_CODING_AGENT_DIR` in which each of these providers is the loopback server at `url`. */
export function piFolder(url: string): string {
  const at = (path: string): object => ({ baseUrl: url + path, apiKey: "scripted" });
  // Pi sends this API a cache key by itself only at OpenAI's own address.
  const compat = { promptCacheKeyMode: "enabled" };
  const chat = { ...at("/v1"), api: "openai-completions", compat, models: [{ id: "gpt-4.1", cost: GPT_4_1 }] };
  const providers = { anthropic: at(""), openai: at("/v1"), google: at("/v1beta"), chat };
  return tempDir({ "models.json": JSON.stringify({ providers }) });
}
