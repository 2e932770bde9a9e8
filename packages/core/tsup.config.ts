import { copyFile } from "node:fs/promises";
import type { Options } from "tsup";
import { lazyAfter, library, type Plugin } from "../../tsup.base.ts";

const entries = {
  index: "src/index.ts",
  "confine-server": "src/shell/confine/server.ts",
  flow: "src/flow/index.ts",
  form: "src/journal/form.ts",
  queue: "src/queue/index.ts",
  render: "src/flow/load/render.ts",
  testing: "src/testing/index.ts",
  tool: "src/base/tool.ts",
};

/** The registry of formats must be the one that a user's own import of TypeBox fills. */
const sharedFormats: Plugin = {
  name: "shared-formats",
  setup(build) {
    const external = { path: "typebox/format", external: true };
    build.onResolve({ filter: /^typebox\/format$|\.\.\/format\/index\.mjs$/ }, () => external);
  },
};

export default {
  ...library(entries),
  esbuildPlugins: [sharedFormats, lazyAfter(entries.index)],
  // TypeBox is over 600 modules, and loading them one by one is a third of a typed workflow's start.
  noExternal: [/^typebox(?!\/format)/],
  onSuccess: () => copyFile(new URL("../license", import.meta.resolve("typebox")), "dist/typebox-license"),
} satisfies Options;
