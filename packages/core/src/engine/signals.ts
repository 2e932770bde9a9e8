/** A controller that `parent` also aborts. `release` ends the link, which a long-lived parent would otherwise keep. */
export function childController(parent: AbortSignal): { controller: AbortController; release(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort(parent.reason);
  if (parent.aborted) abort();
  else parent.addEventListener("abort", abort);
  return { controller, release: () => parent.removeEventListener("abort", abort) };
}

export function rejectOnAbort(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    else signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
}

/** Settles as `value` does, unless `signal` aborts first. */
export async function abortable<T>(value: T | Promise<T>, signal: AbortSignal): Promise<T> {
  const { controller, release } = childController(signal);
  try {
    return await Promise.race([value, rejectOnAbort(controller.signal)]);
  } finally {
    release();
  }
}
