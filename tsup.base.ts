import { globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/**
 * Importing one of Node's modules as ESM loads it and everything behind its lazy exports, which was a third of the
 * command's start-up. This makes each import a getter, so that a module loads when it is first used.
 */
const lazyBuiltins: Plugin = {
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

/**
 * esbuild makes a chunk for each set of entries that share code, and Node takes a millisecond to load each. When every
 * entry and every lazily imported file also imports `roots`, all that those need is one chunk.
 */
function oneChunk(roots: readonly string[]): Plugin {
  const files = roots.map((root) => resolve(root));
  const imports = files.map((file) => `import ${JSON.stringify(file)};`).join("");
  return {
    name: "one-chunk",
    setup(build) {
      const sources = globSync("src/**/*.ts").map((file) => resolve(file));
      const lazy = sources.flatMap((file) =>
        [...readFileSync(file, "utf8").matchAll(/import\("(\.[^"]+)"\)/g)].map(([, path]) =>
          join(file, "..", path as string),
        ),
      );
      const entries = Object.values(build.initialOptions.entryPoints as Record<string, string>).map((file) =>
        resolve(file),
      );
      const starts = new Set([...entries, ...lazy]);
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!starts.has(path)) return undefined;
        const text = readFileSync(path, "utf8");
        // A program checks Node's version before it imports anything.
        return text.startsWith("#!") ? undefined : { contents: `${text}\n${imports}`, loader: "ts" };
      });
    },
  };
}

/** tsup writes the JavaScript only. Its `dts` step crashes on TypeScript 7, so `tsc` writes the declarations. */
export function library(entry: Record<string, string>): Options {
  return { entry, format: "esm", target: "node22", platform: "node", clean: true, removeNodeProtocol: false };
}

/** A library that the command loads on every start. `roots` are the files that it always needs then. */
export function startUpLibrary(entry: Record<string, string>, roots: readonly string[] = []): Options {
  return { ...library(entry), esbuildPlugins: [lazyBuiltins, oneChunk(roots)] };
}
