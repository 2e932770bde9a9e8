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

export default {
  ...startUpLibrary(entries, ["src/index.ts"]),
  // TypeBox is over 600 modules, which take longer to load than all the rest. It stays a dependency for its types.
  noExternal: ["typebox"],
  onSuccess: () => copyFile(new URL("../license", import.meta.resolve("typebox")), "dist/typebox-license"),
} satisfies Options;
