import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";
import { lazyAfter, library, type Plugin } from "../../tsup.base.ts";

/** The dev dependencies are bundled, so their licences have to travel with the build. */
function licences(folder: string): Plugin {
  const textOf = (root: string): string => {
    const file = readdirSync(root).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${root} has no licence file`);
    return `${root.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(root, file), "utf8").trim()}\n`;
  };
  return {
    name: "licences",
    setup(build) {
      build.onEnd(({ metafile }) => {
        const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
        const roots = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, "LICENSES.txt"), [...roots].sort().map(textOf).join("\n\n"));
      });
    },
  };
}

export default [
  {
    ...library({ bin: "src/bin.ts" }),
    clean: ["!browser/**"],
    esbuildPlugins: [licences("dist"), lazyAfter("src/commands/run.ts")],
  },
  {
    entry: { report: "src/browser/report.ts", app: "src/browser/app.ts" },
    outDir: "dist/browser",
    outExtension: () => ({ js: ".js" }),
    format: "iife",
    platform: "browser",
    target: "es2022",
    minify: true,
    clean: true,
    esbuildPlugins: [licences("dist/browser")],
  },
] satisfies Options[];
