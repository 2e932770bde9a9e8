import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { replaceCacheKey } from "./cache-key.ts";
import { layOut, markSharedPart } from "./cache-layout.ts";
import { type HttpResponse, limitIn } from "./retry-after.ts";
import type { Network } from "./scope.ts";

type StreamSimple = ModelRuntime["streamSimple"];
type Stream = ReturnType<StreamSimple>;

const GEMINI: readonly string[] = ["google-generative-ai", "google-vertex"];

/** Wraps every model request of a session. Nothing is sent until it calls `send`. */
export type Gate = (
  send: (onResponse: (response: HttpResponse) => void, cacheKey?: string) => Stream,
) => Promise<Stream>;

/** Replacing the agent's stream function would be plainer, but Pi would then send a sign-in's token as an API key. */
export function gated(models: ModelRuntime, network: Network, gate: Gate): ModelRuntime {
  const start = (...[model, context, options]: Parameters<StreamSimple>): Promise<Stream> =>
    gate((onResponse, cacheKey) =>
      models.streamSimple(
        model,
        { ...context, messages: layOut(context.messages, model) },
        {
          ...options,
          ...(Object.keys(network.env).length > 0 && { env: { ...network.env, ...options?.env } }),
          // Google's SDK keeps the headers of a refusal from Pi.
          ...(GEMINI.includes(model.api) && { fetch: reporting(options?.fetch ?? fetch, onResponse) }),
          onPayload(payload, target) {
            if (GEMINI.includes(target.api)) signToolCalls(payload);
            markSharedPart(payload, target);
            replaceCacheKey(payload, target.api, cacheKey);
            return options?.onPayload?.(payload, target);
          },
          onProviderStreamEvent(event, target) {
            const limit = limitIn(event);
            if (limit) onResponse(limit);
            return options?.onProviderStreamEvent?.(event, target);
          },
          onResponse(response, target) {
            if (!GEMINI.includes(target.api)) onResponse(response);
            return options?.onResponse?.(response, target);
          },
        },
      ),
    );
  const streamSimple: StreamSimple = (...args) => deferred(start(...args));
  return new Proxy(models, {
    get: (target, key) => (key === "streamSimple" ? streamSimple : Reflect.get(target, key)),
  });
}

/** Pi and its extensions want a stream at once. They read it through these two members. */
function deferred(stream: Promise<Stream>): Stream {
  stream.catch(() => {});
  const reader: Pick<Stream, "result" | typeof Symbol.asyncIterator> = {
    result: async () => (await stream).result(),
    async *[Symbol.asyncIterator]() {
      yield* await stream;
    },
  };
  return reader as Stream;
}

function reporting(send: typeof fetch, onResponse: (response: HttpResponse) => void): typeof fetch {
  return async (...args) => {
    const response = await send(...args);
    onResponse({ status: response.status, headers: Object.fromEntries(response.headers) });
    return response;
  };
}

/** Gemini refuses a reply whose first tool call it has not signed, such as another model's, unless it has this mark. */
function signToolCalls(payload: unknown): void {
  const { contents = [] } = payload as {
    contents?: { parts?: { functionCall?: object; thoughtSignature?: string }[] }[];
  };
  for (const { parts } of contents) {
    const first = parts?.find((part) => part.functionCall);
    if (first) first.thoughtSignature ??= "skip_thought_signature_validator";
  }
}
