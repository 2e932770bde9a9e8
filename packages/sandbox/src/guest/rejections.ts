export interface Rejections {
  watch<T>(promise: Promise<T>): Promise<T>;
  /** The reasons that no handler took, oldest first. */
  unhandled(): unknown[];
}

/**
 * Runs in the guest, during an audit only. Follows promises without changing the order in which their handlers run.
 *
 * Each handler of a rejected promise either passes the reason on to one more promise, or takes it. So a reason that
 * nobody took has rejected more promises than those promises have handlers.
 */
export function trackRejections(watchName: string): Rejections {
  const NativePromise = Promise;
  const prototype = Promise.prototype;
  const then = prototype.then;
  const handlers = new WeakMap<object, number>();
  const rejected = new Map<unknown, object[]>();
  const groups = new WeakMap<object, object[]>();
  let members: object[] | undefined;
  let counting = true;

  function count(promise: object): void {
    handlers.set(promise, (handlers.get(promise) ?? 0) + 1);
  }

  function uncounted<T>(work: () => T): T {
    const before = counting;
    counting = false;
    try {
      return work();
    } finally {
      counting = before;
    }
  }

  function watch<T>(promise: Promise<T>): Promise<T> {
    const record = (reason: unknown): void => {
      if (!rejected.get(reason)?.push(promise)) rejected.set(reason, [promise]);
    };
    uncounted(() => then.call(promise, undefined, record));
    return promise;
  }

  // `await` bypasses `then`, but it does read the promise's constructor.
  Object.defineProperty(prototype, "constructor", {
    get(this: object): unknown {
      if (counting) count(this);
      return NativePromise;
    },
  });

  type Method = (this: object, ...args: unknown[]) => Promise<unknown>;
  function wrap(owner: object, name: string, around: (run: () => Promise<unknown>, self: object) => unknown): void {
    const methods = owner as Record<string, Method>;
    const native = methods[name] as Method;
    methods[name] = function (...args) {
      return around(() => native.apply(this, args), this) as Promise<unknown>;
    };
  }
  wrap(prototype, "then", (run, self) => {
    count(self);
    members?.push(self);
    return watch(uncounted(run));
  });
  wrap(Promise, "all", (run) => {
    const outer = members;
    members = [];
    const all = run();
    groups.set(all, members);
    members = outer;
    return watch(all);
  });
  for (const name of ["any", "race", "reject", "try"]) wrap(Promise, name, (run) => watch(run()));
  // These two read the constructor without adding a handler of their own.
  wrap(prototype, "finally", uncounted);
  wrap(Promise, "resolve", uncounted);
  Object.defineProperty(globalThis, watchName, { value: watch });

  function unhandled(): unknown[] {
    const lost = [...rejected].filter(
      ([, promises]) => promises.reduce((sum, each) => sum + (handlers.get(each) ?? 0), 0) < promises.length,
    );
    // A `Promise.all` takes its later failures only on behalf of whoever handles its first.
    let changed = false;
    for (const promise of lost.flatMap(([, promises]) => promises)) {
      for (const member of groups.get(promise) ?? []) handlers.set(member, (handlers.get(member) ?? 1) - 1);
      changed = groups.delete(promise) || changed;
    }
    return changed ? unhandled() : lost.map(([reason]) => reason);
  }

  return { watch, unhandled };
}
