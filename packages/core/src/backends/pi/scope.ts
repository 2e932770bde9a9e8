// Pi and its extensions use the process's `fetch` and `WebSocket`, which belong to the program that embeds us. Pi takes a
// `fetch` for most model requests, but none for renewing a sign-in or for an extension's provider. So while a run uses Pi,
// the globals have wrappers that act only on calls made on its behalf, and pass every other call through.
import { AsyncLocalStorage } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import * as undici from "undici";
import { hostPatch } from "../../base/host-patch.ts";
import { guardStdout, printingAsUsual, printingToStderr } from "../../base/stdout.ts";

const scope = new AsyncLocalStorage<undici.Dispatcher | undefined>();

const holdFetch = hostPatch(
  () => globalThis,
  "fetch",
  (fetch) => (input, init) => {
    const dispatcher = scope.getStore();
    return dispatcher ? fetchThrough(dispatcher, input, init) : fetch(input, init);
  },
);

const holdWebSocket = hostPatch(
  () => globalThis,
  "WebSocket",
  (WebSocket) =>
    WebSocket &&
    new Proxy(WebSocket, {
      construct(target, args, newTarget) {
        const dispatcher = scope.getStore();
        if (!dispatcher) return Reflect.construct(target, args, newTarget);
        const [url, given] = args;
        const options = typeof given === "string" || Array.isArray(given) ? { protocols: given } : given;
        return new undici.WebSocket(url, { dispatcher, ...options });
      },
    }),
);

export interface Network {
  /** Runs Pi's code: what it fetches goes through this network, and what it prints goes to stderr. */
  run<T>(work: () => T): T;
  /** The proxy variables, for a provider whose client uses neither global. */
  env: Record<string, string>;
  close(): Promise<void>;
}

/** As in Pi's own command, the proxy variables win over the `proxy` setting, and a timeout of 0 means none. */
export function createNetwork({ idleTimeoutMs, proxy }: { idleTimeoutMs: number; proxy?: string }): Network {
  const { env } = process;
  const client = (origin: URL, options: object): undici.Dispatcher => quiet(new undici.Client(origin, options));
  const httpProxy = env.http_proxy ?? env.HTTP_PROXY ?? proxy;
  const httpsProxy = env.https_proxy ?? env.HTTPS_PROXY ?? proxy;
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
    allowH2: false,
    proxyTunnel: true,
    // Node gives each address 250 ms, which is too short for a distant provider.
    autoSelectFamilyAttemptTimeout: 2000,
    factory: (origin, options) => quiet(new undici.Pool(origin, { ...options, factory: client })),
  });
  const releases = [holdFetch(), holdWebSocket(), guardStdout()];
  return {
    run: (work) => scope.run(dispatcher, () => printingToStderr(work)),
    env: proxy ? { HTTP_PROXY: httpProxy ?? proxy, HTTPS_PROXY: httpsProxy ?? proxy } : {},
    close() {
      for (const release of releases) release();
      return dispatcher.destroy();
    },
  };
}

/** Runs the caller's own code, such as a hook, from inside `Network.run`. */
export function outsidePi<T>(work: () => T): T {
  return scope.run(undefined, () => printingAsUsual(work));
}

/** A broken stream already rejects its reader. Left unheard, the same error would also end the process. */
function quiet(dispatcher: undici.Dispatcher): undici.Dispatcher {
  (dispatcher as EventEmitter).on("error", () => {});
  return dispatcher;
}

/** Node's classes and those of the undici package are foreign to each other, so each side gets its own. */
async function fetchThrough(
  dispatcher: undici.Dispatcher,
  ...[input, init]: Parameters<typeof fetch>
): Promise<Response> {
  if (input instanceof Request || init?.body instanceof FormData) {
    const request = new Request(input, init);
    const { url, method, headers, redirect } = request;
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    const body = request.body && (await request.arrayBuffer());
    return fetchThrough(dispatcher, url, { method, headers: [...headers], redirect, signal, body });
  }
  const { body, status, statusText, headers, url, redirected } = await undici.fetch(input, {
    dispatcher,
    ...(init as undici.RequestInit),
  });
  const response = new Response(body as ReadableStream | null, { status, statusText, headers: [...headers] });
  return Object.defineProperties(response, { url: { value: url }, redirected: { value: redirected } });
}
