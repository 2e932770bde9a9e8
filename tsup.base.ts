import { join, relative, resolve } from "node:path";
import type { Options } from "tsup";

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/**
 * esbuild makes a chunk for each set of lazy imports that reach a file, and Node finds and links each chunk at every
 * start. So this tells it that whatever is imported lazily may rely on `loaded`, which is there by then.
 */
export function lazyAfter(loaded: string): Plugin {
  return {
    name: "lazy-after",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { path: relative(".", join(resolveDir, path)), namespace: "lazy" } : undefined,
      );
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import "./${loaded}"; export * from "./${path}";`,
        resolveDir: resolve("."),
      }));
    },
  };
}

/** tsup writes the JavaScript only. Its `dts` step crashes on TypeScript 7, so `tsc` writes the declarations. */
export function library(entry: Record<string, string>): Options {
  return { entry, format: "esm", target: "node22", platform: "node", clean: true, removeNodeProtocol: false };
}
