import { tempDir } from "../../test/support/temp.ts";
import { automaticCache, breakpointCache, type Cache, type Counted, markedCache } from "./caches.ts";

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
    cache: () => markedCache(512),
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
    cache: () => automaticCache(1024, 128, ({ tools = [], messages = [] }) => [...tools, ...messages]),
    usage: ({ input, read }, output) => ({
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: read },
      completion_tokens: output,
    }),
  },
  Responses: {
    model: "openai/gpt-6.2-sol",
    prices: { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 },
    cache: () => breakpointCache(1024),
    usage: ({ input, read, written }, output) => ({
      input_tokens: input,
      input_tokens_details: { cached_tokens: read, cache_write_tokens: written },
      output_tokens: output,
    }),
  },
  Gemini: {
    model: "google/gemini-4-argon",
    prices: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 0 },
    cache: () =>
      automaticCache(4096, 1, ({ systemInstruction, tools = [], contents = [] }) => [
        systemInstruction,
        ...tools,
        ...contents,
      ]),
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
