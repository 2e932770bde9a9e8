import type { FileLinks, Link } from "../base/protocol.ts";

export interface Linker {
  /** Runs the imported files in order, and then the script. Each is a function as `toFunction` writes it. */
  run(files: (() => unknown)[], libraryGlobals: object): Promise<unknown>;
  /** The stack of the author's call into a library that `error` came out of. */
  callSite(error: Error): string | undefined;
}

/** Runs in the guest, for a script that has imports. */
export function guestLinker(links: FileLinks[]): Linker {
  type Getters = Record<string, () => unknown>;
  const variables: Getters[] = [];
  const namespaces: object[] = [];
  const traced = new Map<unknown, unknown>();
  const sites = new WeakMap<object, Error>();

  /** After an `await` the stack no longer holds the caller, so it is taken as the call begins. */
  function trace(value: unknown): unknown {
    if (typeof value !== "function") return value;
    const apply = (target: typeof value, self: unknown, args: unknown[]): unknown => {
      const site = new Error();
      const result = Reflect.apply(target, self, args);
      if (!(result instanceof Promise)) return result;
      return result.then(undefined, (error) => {
        if (error instanceof Error && !sites.has(error)) sites.set(error, site);
        throw error;
      });
    };
    if (!traced.has(value)) traced.set(value, new Proxy(value, { apply }));
    return traced.get(value);
  }

  function define(target: object, names: Link[], traces: boolean): object {
    for (const [name, file, variable] of names) {
      const read = variable === null ? () => namespaces[file] : (variables[file]?.[variable] as () => unknown);
      Object.defineProperty(target, name, {
        enumerable: true,
        get: traces && links[file]?.library ? () => trace(read()) : read,
        set() {
          throw new TypeError(`${name} is imported, so it cannot be assigned to`);
        },
      });
    }
    return target;
  }

  return {
    async run(files, libraryGlobals) {
      for (const [index, { library, imports, exports }] of links.entries()) {
        const scope = Object.assign(Object.create(null), library ? libraryGlobals : {});
        const body = files[index]?.call(define(scope, imports, !library)) as () => Promise<[Getters]>;
        if (index === links.length - 1) return await body();
        // In an array, since an export named `then` would make a promise of the getters.
        [variables[index]] = await body();
        namespaces[index] = Object.freeze(define(Object.create(null), exports, true));
      }
    },
    callSite: (error) => sites.get(error)?.stack,
  };
}
