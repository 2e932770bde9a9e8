/** Runs in the guest. Takes away whatever could differ between two runs of one script. */
export function enforceDeterminism(): void {
  const refuse = (what: string): never => {
    throw new Error(
      `${what} is not available, because a script must make the same calls each time it runs; get the value from a call or an argument`,
    );
  };
  const globals = globalThis as Record<string, unknown>;
  const PureDate = new Proxy(Date, {
    apply: () => refuse("Date()"),
    construct: (target, args, subclass) =>
      args.length ? Reflect.construct(target, args, subclass) : refuse("new Date()"),
  });
  Date.now = () => refuse("Date.now()");
  Date.prototype.constructor = PureDate;
  globals.Date = PureDate;
  Math.random = () => refuse("Math.random()");
  for (const name of ["WeakRef", "FinalizationRegistry", "SharedArrayBuffer", "Atomics", "performance"]) {
    delete globals[name];
  }
}
