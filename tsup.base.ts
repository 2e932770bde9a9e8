import type { Options } from "tsup";

/**
 * Importing one of Node's modules as ESM loads it and everything behind its lazy exports, which was a third of the
 * command's start-up. This makes each import a getter, so that a module loads when it is first used.
 */
const lazyBuiltins: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "lazy" }));
    build.onLoad({ filter: /^node:/, namespace: "lazy" }, ({ path }) => ({
      contents: `let loaded;
        for (const name of ${JSON.stringify(Object.keys(process.getBuiltinModule(path) ?? {}).join())}.split(",")) {
          Object.defineProperty(exports, name, {
            enumerable: true,
            get: () => (loaded ??= process.getBuiltinModule("${path}"))[name],
          });
        }`,
    }));
  },
};

/** tsup writes the JavaScript only. Its `dts` step crashes on TypeScript 7, so `tsc` writes the declarations. */
export function library(entry: Record<string, string>): Options {
  return { entry, format: "esm", target: "node22", platform: "node", clean: true, removeNodeProtocol: false };
}

/** A library that the command loads on every start. */
export function startUpLibrary(entry: Record<string, string>): Options {
  return { ...library(entry), esbuildPlugins: [lazyBuiltins] };
}
