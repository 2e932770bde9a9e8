// Pi and its extensions use the process's `fetch`, which belongs to the program that embeds us. Pi takes a `fetch` for
// most model requests, but none for renewing a sign-in or for an extension's provider. So the global gets a wrapper that
// acts only on calls made on a run's behalf, and passes every other call through.
import { AsyncLocalStorage } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import * as undici from "undici";
import { printingAsUsual, printingToStderr } from "../../base/stdout.ts";

const scope = new AsyncLocalStorage<undici.Dispatcher | undefined>();
let wrapped = false;

export interface Network {
  /** Runs Pi's code: what it fetches goes through this network, and what it prints goes to stderr. */
  run<T>(work: () => T): T;
  close(): Promise<void>;
}

/** As in Pi's own command, the proxy variables win over the `proxy` setting, and a timeout of 0 means none. */
export function createNetwork({ idleTimeoutMs, proxy }: { idleTimeoutMs: number; proxy?: string }): Network {
  wrapFetch();
  const { env } = process;
  const client = (origin: URL, options: object): undici.Dispatcher => quiet(new undici.Client(origin, options));
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? proxy,
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? proxy,
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
    allowH2: false,
    proxyTunnel: true,
    // Node gives each address 250 ms, which is too short for a distant provider.
    autoSelectFamilyAttemptTimeout: 2000,
    factory: (origin, options) => quiet(new undici.Pool(origin, { ...options, factory: client })),
  });
  return { run: (work) => scope.run(dispatcher, () => printingToStderr(work)), close: () => dispatcher.destroy() };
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

function wrapFetch(): void {
  if (wrapped) return;
  wrapped = true;

  const { fetch } = globalThis;
  globalThis.fetch = (input, init) => {
    const dispatcher = scope.getStore();
    // Node's classes are foreign to the undici package.
    if (!dispatcher || input instanceof Request || init?.body instanceof FormData) return fetch(input, init);
    return undici.fetch(input, { dispatcher, ...(init as undici.RequestInit) }) as unknown as Promise<Response>;
  };
}
