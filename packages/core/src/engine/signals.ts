/** A controller that each parent also aborts. `release` ends the links, which a long-lived parent would otherwise keep. */
export function childController(...parents: AbortSignal[]): { controller: AbortController; release(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort(parents.find(({ aborted }) => aborted)?.reason);
  if (parents.some(({ aborted }) => aborted)) abort();
  else for (const parent of parents) parent.addEventListener("abort", abort);
  const release = (): void => {
    for (const parent of parents) parent.removeEventListener("abort", abort);
  };
  return { controller, release };
}

function rejectOnAbort(signal: AbortSignal): Promise<never> {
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
