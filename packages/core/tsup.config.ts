import { copyFile } from "node:fs/promises";
import type { Options } from "tsup";
import { startUpLibrary } from "../../tsup.base.ts";

const entries = {
  index: "src/index.ts",
  flow: "src/flow/index.ts",
  queue: "src/queue/index.ts",
  testing: "src/testing/index.ts",
  "launcher-program": "src/shell/launcher-program.ts",
};

/** The registry of formats must be the one that a user's own import of TypeBox fills. */
const sharedFormats: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "shared-formats",
  setup(build) {
    const external = { path: "typebox/format", external: true };
    build.onResolve({ filter: /^typebox\/format$|\.\.\/format\/index\.mjs$/ }, () => external);
  },
};

const base = startUpLibrary(entries, ["src/index.ts"]);

export default {
  ...base,
  esbuildPlugins: [sharedFormats, ...(base.esbuildPlugins ?? [])],
  // TypeBox is over 600 modules, which take longer to load than all the rest.
  noExternal: [/^typebox(?!\/format)/],
  onSuccess: () => copyFile(new URL("../license", import.meta.resolve("typebox")), "dist/typebox-license"),
} satisfies Options;
